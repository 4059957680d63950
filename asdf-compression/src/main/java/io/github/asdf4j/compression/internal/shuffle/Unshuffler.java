package io.github.asdf4j.compression.internal.shuffle;

import static io.github.asdf4j.compression.internal.shuffle.Workspace.RUN_BYTES;

import io.github.asdf4j.spi.Pieces;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;

/**
 * Undoes byte and bit shuffle, and hands the result on in cache-sized runs. A block is the bytes of
 * a buffer from 0 to its limit. Only the part from {@code from} up to {@code to} is worked on and
 * handed on. For one thread at a time.
 */
public final class Unshuffler {
  private final Workspace space = new Workspace();

  private Unshuffler() {}

  /** The unshuffler that a scratch keeps. */
  public static Unshuffler of(Scratch scratch) {
    return scratch.state(Unshuffler.class, Unshuffler::new);
  }

  /**
   * Undoes a byte shuffle of elements of 1 to 255 bytes. Bytes after the last element are plain.
   */
  public void bytes(ByteBuffer block, int width, int from, int to, Pieces.Sink sink) {
    int count = width == 1 ? 0 : block.limit() / width;
    int end = Math.min(to, count * width);
    if (from < end && width % 2 == 0) {
      transpose(new RowStrip.Rows(block, count), width, Byte.SIZE, from, end, sink);
    } else if (from < end) {
      scatter(block, width, from, end, sink);
    }
    pass(block, Math.max(from, end), to, sink);
  }

  /**
   * Undoes a bit shuffle of elements of 1 to 255 bytes.
   *
   * @param count how many elements were shuffled, a multiple of 8; the bytes after them are plain
   */
  public void bits(ByteBuffer block, int width, int count, int from, int to, Pieces.Sink sink) {
    int end = Math.min(to, count * width);
    if (from < end) {
      transpose(new RowStrip.Rows(block, count / Byte.SIZE), width * Byte.SIZE, 1, from, end, sink);
    }
    pass(block, Math.max(from, end), to, sink);
  }

  /** Hands on bytes that were not shuffled. */
  public static void pass(ByteBuffer block, int from, int to, Pieces.Sink sink) {
    if (from < to) {
      sink.accept(from, block.slice(from, to - from));
    }
  }

  /** One word of every row is a column, which holds a stretch of the plain data. */
  private void transpose(
      RowStrip.Rows block, int rows, int laneBits, int from, int to, Pieces.Sink sink) {
    RowStrip strip = space.strip(rows, laneBits);
    int columnBytes = rows * Long.BYTES;
    int runColumns = RUN_BYTES / columnBytes;
    int endColumn = (to - 1) / columnBytes + 1;
    for (int first = from / columnBytes; first < endColumn; first += strip.capacity()) {
      int columns = Math.min(strip.capacity(), endColumn - first);
      strip.load(block, first, columns);
      for (int column = 0; column < columns; column += runColumns) {
        int count = Math.min(runColumns, columns - column);
        strip.plain(column, column + count, space.words);
        space.runWords.put(0, space.words, 0, count * rows);
        handOn((first + column) * columnBytes, count * columnBytes, from, to, sink);
      }
    }
  }

  /** An odd number of rows cannot be paired. */
  private void scatter(ByteBuffer block, int width, int from, int to, Pieces.Sink sink) {
    int rowBytes = block.limit() / width;
    int end = (to - 1) / width + 1;
    for (int first = from / width; first < end; first += RUN_BYTES / width) {
      int count = Math.min(RUN_BYTES / width, end - first);
      for (int row = 0; row < width; row++) {
        block.get(row * rowBytes + first, space.oddRow, 0, count);
        Kernels.scatter(space.oddRow, count, space.runBytes, row, width);
      }
      handOn(first * width, count * width, from, to, sink);
    }
  }

  private void handOn(int start, int length, int from, int to, Pieces.Sink sink) {
    int skipped = Math.max(0, from - start);
    sink.accept(
        (long) start + skipped, space.run.limit(Math.min(length, to - start)).position(skipped));
  }
}
