package io.github.asdf4j.convert.internal.parquet;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * The encoding DELTA_BINARY_PACKED: a header with the first value, then blocks of differences. A
 * block has its least difference, a bit width for each miniblock, and the packed excesses.
 */
final class Deltas {
  private static final int BLOCK = 256;
  private static final int MINIBLOCKS = 4;
  private static final int MINIBLOCK = BLOCK / MINIBLOCKS;

  // fastparquet reads wider miniblocks wrongly, and without an error.
  private static final int MAX_WIDTH = 28;

  private Deltas() {}

  /** The room for values whose plain form takes a size. */
  static long bound(long plainSize) {
    return plainSize + plainSize / 64 + 1024;
  }

  /**
   * Encodes one or more values. Differences wrap around at {@code bits}, which is 32 or 64. If they
   * are too wide, this appends nothing and returns false.
   */
  static boolean encode(long[] values, int count, int bits, ByteBuffer into) {
    int origin = into.position();
    int spare = Long.SIZE - bits;
    Bits.putVarint(BLOCK, into);
    Bits.putVarint(MINIBLOCKS, into);
    Bits.putVarint(count, into);
    Bits.putZigzag(values[0] << spare >> spare, into);
    long[] block = new long[BLOCK];
    for (int from = 1; from < count; from += BLOCK) {
      int size = Math.min(BLOCK, count - from);
      long least = subtract(values, from, size, spare, block);
      Arrays.fill(block, size, BLOCK, least);
      Bits.putZigzag(least, into);
      int widths = into.position();
      into.putInt(0);
      for (int start = 0; start < size; start += MINIBLOCK) {
        int width = lower(block, start, least);
        if (width > MAX_WIDTH) {
          into.position(origin);
          return false;
        }
        into.put(widths++, (byte) width);
        Bits.pack(block, start, start + MINIBLOCK, width, into);
      }
    }
    return true;
  }

  /** Fills a block with differences, and returns the least. */
  private static long subtract(long[] values, int from, int size, int spare, long[] block) {
    long least = Long.MAX_VALUE;
    for (int i = 0; i < size; i++) {
      long delta = (values[from + i] - values[from + i - 1]) << spare >> spare;
      block[i] = delta;
      least = Math.min(least, delta);
    }
    return least;
  }

  /** Takes the least difference off a miniblock, and returns the width of what is left. */
  private static int lower(long[] block, int start, long least) {
    long all = 0;
    for (int i = start; i < start + MINIBLOCK; i++) {
      block[i] -= least;
      all |= block[i];
    }
    return Bits.width(all);
  }
}
