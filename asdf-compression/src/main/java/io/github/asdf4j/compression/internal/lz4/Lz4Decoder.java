package io.github.asdf4j.compression.internal.lz4;

import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.compression.internal.common.Damage;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Pieces;
import io.github.asdf4j.spi.Scratch;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Decodes one raw LZ4 block of any size through two cache-sized windows. A block is sequences of a
 * token, more literal length, literals, a distance of 2 bytes, and more match length.
 *
 * <p>The native decoder needs both sides whole in memory, and makes up bytes for a match at
 * distance 0, so that its input has to be walked a second time. This is faster than the two.
 */
final class Lz4Decoder {
  private static final String FORMAT = "lz4";
  private static final int HISTORY_BYTES = Lz4Block.WINDOW_BYTES;
  private static final int INPUT_BYTES = 64 << 10;
  private static final int OUTPUT_BYTES = HISTORY_BYTES + (192 << 10);
  private static final int MORE = 15;
  private static final int MIN_MATCH = 4;
  private static final int MAX_PATTERN_BYTES = 1 << 10;
  // A sequence without extra length bytes is copied by whole words, within this many bytes.
  private static final int MARGIN = 48;
  private static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle DISTANCE =
      MethodHandles.byteArrayViewVarHandle(char[].class, ByteOrder.LITTLE_ENDIAN);

  private final ByteSource block;
  private final int most;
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

  private Lz4Decoder(
      ByteSource block, int most, int from, int to, Scratch scratch, Pieces.Sink sink) {
    this.block = block;
    this.most = most;
    this.from = from;
    this.to = to;
    this.sink = sink;
    this.scratch = scratch;
    this.input = scratch.heap(DISTANCE, INPUT_BYTES).array();
    this.output = scratch.heap(WORD, OUTPUT_BYTES).array();
  }

  /** Gives a sink a range of a block's decoded bytes. The whole block's structure is checked. */
  static void decode(
      ByteSource block, int size, int from, int to, Scratch scratch, Pieces.Sink sink) {
    Damage.checkSize(FORMAT, new Lz4Decoder(block, size, from, to, scratch, sink).run(), size);
  }

  private int run() {
    while (true) {
      shortSequences();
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

  /** The hot loop. It stops before a sequence that is long, overlaps itself or nears an end. */
  private void shortSequences() {
    byte[] in = input;
    byte[] out = output;
    int inLimit = readEnd - MARGIN;
    int outLimit = (int) Math.min(OUTPUT_BYTES, (long) most - base) - MARGIN;
    int inAt = read;
    int outAt = written;
    while (inAt < inLimit && outAt < outLimit) {
      int token = in[inAt] & 0xFF;
      int literals = token >>> 4;
      int length = token & MORE;
      int distance = (char) DISTANCE.get(in, inAt + 1 + literals);
      int target = outAt + literals;
      int source = target - distance;
      if (literals == MORE || length == MORE || distance < Long.BYTES || source < 0) {
        break;
      }
      WORD.set(out, outAt, (long) WORD.get(in, inAt + 1));
      if (literals > Long.BYTES) {
        WORD.set(out, outAt + 8, (long) WORD.get(in, inAt + 9));
      }
      WORD.set(out, target, (long) WORD.get(out, source));
      if (length > Long.BYTES - MIN_MATCH) {
        WORD.set(out, target + 8, (long) WORD.get(out, source + 8));
        WORD.set(out, target + 16, (long) WORD.get(out, source + 16));
      }
      inAt += 3 + literals;
      outAt = target + length + MIN_MATCH;
    }
    read = inAt;
    written = outAt;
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
      more = next();
    }
    return length;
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
      ByteBuffer run = scratch.direct(WORD, Math.min(INPUT_BYTES, end - at));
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
    int left = fitting(length);
    if (distance < Long.BYTES
        && left <= MAX_PATTERN_BYTES
        && written + left < OUTPUT_BYTES - MARGIN) {
      repeat(distance, left);
      return;
    }
    for (int reach = distance; left > 0; ) {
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

  /** Repeats a pattern that is shorter than a word, such as a run of one value. */
  private void repeat(int distance, int length) {
    long pattern =
        (long) WORD.get(output, written - distance) & ((1L << (Byte.SIZE * distance)) - 1);
    for (int bits = Byte.SIZE * distance; bits < Long.SIZE; bits *= 2) {
      pattern |= pattern << bits;
    }
    int step = Long.BYTES - Long.BYTES % distance;
    int end = written + length;
    for (int at = written; at < end; at += step) {
      WORD.set(output, at, pattern);
    }
    written = end;
  }

  private int fitting(long length) {
    if (length > most - (base + written)) {
      throw Damage.in(FORMAT, "a block is malformed, or decodes to more than " + most + " bytes");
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
