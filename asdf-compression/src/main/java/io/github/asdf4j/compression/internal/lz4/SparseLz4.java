package io.github.asdf4j.compression.internal.lz4;

import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.compression.internal.common.Damage;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Pieces;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;

/**
 * Decodes a raw LZ4 block that has few matches, as noisy images do, through two cache-sized
 * windows. The native decoder needs the whole block in memory on both sides; here long runs of
 * literals go straight from the file to the sink, or are skipped. Dense blocks are slower this way.
 */
final class SparseLz4 {
  private static final String FORMAT = "lz4";
  private static final int HISTORY_BYTES = Lz4Block.WINDOW_BYTES;
  private static final int INPUT_BYTES = 64 << 10;
  private static final int OUTPUT_BYTES = HISTORY_BYTES + (192 << 10);
  private static final int RUN_BYTES = 256 << 10;
  private static final int MORE = 15;
  private static final int MIN_MATCH = 4;

  private enum Keys {
    INPUT,
    OUTPUT
  }

  private final ByteSource block;
  private final int size;
  private final int from;
  private final int to;
  private final Pieces.Sink sink;
  private final Scratch scratch;
  private final byte[] input;
  private final byte[] output;
  private long fetched;
  private int read;
  private int readEnd;
  private int written;
  private int handedOn;

  /** Where the output window starts in the decoded bytes. */
  private int base;

  private SparseLz4(
      ByteSource block, int size, int from, int to, Scratch scratch, Pieces.Sink sink) {
    this.block = block;
    this.size = size;
    this.from = from;
    this.to = to;
    this.sink = sink;
    this.scratch = scratch;
    this.input = scratch.heap(Keys.INPUT, INPUT_BYTES).array();
    this.output = scratch.heap(Keys.OUTPUT, OUTPUT_BYTES).array();
  }

  /** Whether a block saves so little that it can have few matches. */
  static boolean suits(long storedSize, int size) {
    return storedSize >= size - size / 100;
  }

  /** Gives a sink a range of a block's decoded bytes. The whole block's structure is checked. */
  static void decode(
      ByteSource block, int size, int from, int to, Scratch scratch, Pieces.Sink sink) {
    Damage.checkSize(FORMAT, new SparseLz4(block, size, from, to, scratch, sink).run(), size);
  }

  private int run() {
    while (true) {
      int token = next();
      literals(length(token >>> 4));
      if (read == readEnd && fetched == block.size()) {
        handOn();
        return base + written;
      }
      int distance = next() | (next() << Byte.SIZE);
      match(distance, length(token & MORE) + MIN_MATCH);
    }
  }

  private int next() {
    if (read == readEnd) {
      fetch();
    }
    return input[read++] & 0xFF;
  }

  private long length(int nibble) {
    long length = nibble;
    for (int more = nibble == MORE ? 255 : 0; more == 255; length += more) {
      length += 255L * skipFullBytes();
      more = next();
    }
    return length;
  }

  /** A loop without calls: inlining the reading of the file into it keeps a new JVM busy. */
  private int skipFullBytes() {
    int first = read;
    while (read < readEnd && input[read] == -1) {
      read++;
    }
    return read - first;
  }

  private void literals(long length) {
    int left = fitting(length);
    while (left > 0) {
      if (read == readEnd && left > 2 * HISTORY_BYTES) {
        passThrough(left - HISTORY_BYTES);
        left = HISTORY_BYTES;
      }
      if (read == readEnd) {
        fetch();
      }
      int count = Math.min(Math.min(left, readEnd - read), room());
      System.arraycopy(input, read, output, written, count);
      read += count;
      written += count;
      left -= count;
    }
  }

  /** Literals that no match can reach go straight to the sink, and only those that it wants. */
  private void passThrough(int count) {
    if (count > block.size() - fetched) {
      throw endsTooSoon();
    }
    handOn();
    int start = base + written;
    int end = Math.min(to, start + count);
    for (int at = Math.max(from, start); at < end; ) {
      ByteBuffer run = scratch.direct(Keys.INPUT, Math.min(RUN_BYTES, end - at));
      int length = run.remaining();
      block.read(fetched + (at - start), run);
      sink.accept(at, run.flip());
      at += length;
    }
    fetched += count;
    base = start + count;
    written = 0;
    handedOn = 0;
  }

  private void match(int distance, long length) {
    if (distance == 0 || distance > written) {
      throw Damage.in(FORMAT, "a match has distance " + distance + ", at byte " + (base + written));
    }
    int reach = distance;
    for (int left = fitting(length); left > 0; ) {
      int count = Math.min(Math.min(left, reach), room());
      System.arraycopy(output, written - reach, output, written, count);
      written += count;
      left -= count;
      // A pattern that has been repeated whole can be copied twice as much at a time.
      if (count == reach && reach <= HISTORY_BYTES / 2) {
        reach *= 2;
      }
    }
  }

  private int fitting(long length) {
    if (length > size - (base + written)) {
      throw Damage.in(FORMAT, "a block is malformed, or decodes to more than " + size + " bytes");
    }
    return (int) length;
  }

  private void fetch() {
    int count = (int) Math.min(INPUT_BYTES, block.size() - fetched);
    if (count == 0) {
      throw endsTooSoon();
    }
    block.read(fetched, ByteBuffer.wrap(input, 0, count));
    fetched += count;
    read = 0;
    readEnd = count;
  }

  /** The free bytes of the output window, which moves on when it is full. */
  private int room() {
    if (written == OUTPUT_BYTES) {
      handOn();
      System.arraycopy(output, OUTPUT_BYTES - HISTORY_BYTES, output, 0, HISTORY_BYTES);
      base += OUTPUT_BYTES - HISTORY_BYTES;
      written = HISTORY_BYTES;
      handedOn = written;
    }
    return OUTPUT_BYTES - written;
  }

  private void handOn() {
    int start = Math.max(from, base + handedOn);
    int end = Math.min(to, base + written);
    if (start < end) {
      sink.accept(start, ByteBuffer.wrap(output, start - base, end - start));
    }
    handedOn = written;
  }

  private static DamagedFileException endsTooSoon() {
    return Damage.in(FORMAT, "it ends too soon");
  }
}
