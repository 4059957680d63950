package io.github.asdf4j.compression.internal.shuffle;

import static io.github.asdf4j.compression.internal.shuffle.Workspace.RUN_BYTES;

import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;

/**
 * Shuffles bytes or bits, by running the steps of {@link Unshuffler} backwards. A block is the
 * bytes of a buffer from 0 to its limit, and goes to the same places in another. No position moves.
 * For one thread at a time.
 */
public final class Shuffler {
  private final Workspace space = new Workspace();

  private Shuffler() {}

  /** The shuffler that a scratch keeps. */
  public static Shuffler of(Scratch scratch) {
    return scratch.state(Shuffler.class, Shuffler::new);
  }

  /** Shuffles the bytes of elements of 1 to 255 bytes. Bytes after the last element are copied. */
  public void bytes(ByteBuffer block, int width, ByteBuffer coded) {
    int count = width == 1 ? 0 : block.limit() / width;
    if (width % 2 == 0) {
      transpose(block, width, Byte.SIZE, count, coded);
    } else {
      gather(block, width, count, coded);
    }
    copyRest(block, count * width, coded);
  }

  /**
   * Shuffles the bits of elements of 1 to 255 bytes.
   *
   * @param count how many elements to shuffle, a multiple of 8; the bytes after them are copied
   */
  public void bits(ByteBuffer block, int width, int count, ByteBuffer coded) {
    transpose(block, width * Byte.SIZE, 1, count / Byte.SIZE, coded);
    copyRest(block, count * width, coded);
  }

  private static void copyRest(ByteBuffer block, int from, ByteBuffer coded) {
    coded.put(from, block, from, block.limit() - from);
  }

  private void transpose(ByteBuffer block, int rows, int laneBits, int rowBytes, ByteBuffer coded) {
    RowStrip strip = space.strip(rows, laneBits);
    RowStrip.Rows target = new RowStrip.Rows(coded, rowBytes);
    LongBuffer plain = block.slice(0, block.limit()).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer();
    int runColumns = RUN_BYTES / (rows * Long.BYTES);
    int endColumn = (rowBytes + Long.BYTES - 1) / Long.BYTES;
    for (int first = 0; first < endColumn; first += strip.capacity()) {
      int columns = Math.min(strip.capacity(), endColumn - first);
      for (int column = 0; column < columns; column += runColumns) {
        int count = Math.min(runColumns, columns - column);
        fetch(block, plain, (first + column) * rows, count * rows);
        strip.fill(column, column + count, space.words);
      }
      strip.store(target, first, columns);
    }
  }

  /**
   * The last column can pass the block's end. What stands in for the rest falls outside the rows.
   */
  private void fetch(ByteBuffer block, LongBuffer plain, int firstWord, int words) {
    if (words <= plain.limit() - firstWord) {
      plain.get(firstWord, space.words, 0, words);
    } else {
      int start = firstWord * Long.BYTES;
      block.get(start, space.runBytes, 0, block.limit() - start);
      space.runWords.get(0, space.words, 0, words);
    }
  }

  /** An odd number of rows cannot be paired. */
  private void gather(ByteBuffer block, int width, int rowBytes, ByteBuffer coded) {
    for (int first = 0; first < rowBytes; first += RUN_BYTES / width) {
      int count = Math.min(RUN_BYTES / width, rowBytes - first);
      block.get(first * width, space.runBytes, 0, count * width);
      for (int row = 0; row < width; row++) {
        Kernels.gather(space.runBytes, row, width, space.oddRow, count);
        coded.put(row * rowBytes + first, space.oddRow, 0, count);
      }
    }
  }
}
