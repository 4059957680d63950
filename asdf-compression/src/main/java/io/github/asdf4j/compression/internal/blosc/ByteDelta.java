package io.github.asdf4j.compression.internal.blosc;

import java.nio.ByteBuffer;

/**
 * The filter {@code bytedelta}: in each row of a shuffled block, every byte less the one before it.
 * Blocks are little-endian buffers, from 0 to their limits, and are worked on a word at a time.
 */
final class ByteDelta {
  private static final long HIGH_BITS = 0x8080808080808080L;
  private static final long EVEN_BYTES = 0x00FF00FF00FF00FFL;
  private static final long EVERY_LANE = 0x0001000100010001L;
  private static final int VECTOR_BYTES = 16;

  private ByteDelta() {}

  static void encode(ByteBuffer block, int rows, ByteBuffer coded) {
    int rowBytes = block.limit() / rows;
    int end = rows * rowBytes;
    for (int start = 0; start < end; start += rowBytes) {
      subtract(block, start, start + rowBytes, coded);
    }
    coded.put(end, block, end, block.limit() - end);
  }

  /**
   * Works in place.
   *
   * @param restart whether sums start again after a row's last whole vector, as they do in the
   *     filter's first version
   */
  static void decode(ByteBuffer block, int rows, boolean restart) {
    int rowBytes = block.limit() / rows;
    int head = restart ? rowBytes / VECTOR_BYTES * VECTOR_BYTES : rowBytes;
    for (int start = 0; start < rows * rowBytes; start += rowBytes) {
      accumulate(block, start, start + head);
      accumulate(block, start + head, start + rowBytes);
    }
  }

  private static void subtract(ByteBuffer block, int from, int to, ByteBuffer coded) {
    long last = 0;
    int at = from;
    for (; at <= to - Long.BYTES; at += Long.BYTES) {
      long word = block.getLong(at);
      long before = (word << 8) | last;
      // With the high bits set aside, no borrow passes from one byte to the next.
      coded.putLong(
          at, ((word | HIGH_BITS) - (before & ~HIGH_BITS)) ^ ((word ^ ~before) & HIGH_BITS));
      last = word >>> 56;
    }
    for (; at < to; at++) {
      coded.put(at, (byte) (block.get(at) - last));
      last = block.get(at);
    }
  }

  private static void accumulate(ByteBuffer block, int from, int to) {
    long sum = 0;
    int at = from;
    for (; at <= to - Long.BYTES; at += Long.BYTES) {
      // Pairs of bytes are added in lanes of 16 bits, and one product makes their running sums.
      long word = block.getLong(at);
      long odd = (word >>> 8) & EVEN_BYTES;
      long pairs = ((word & EVEN_BYTES) + odd) * EVERY_LANE;
      long sums = pairs + sum * EVERY_LANE;
      block.putLong(at, ((sums - odd) & EVEN_BYTES) | ((sums & EVEN_BYTES) << 8));
      sum = (sum + (pairs >>> 48)) & 0xFF;
    }
    for (; at < to; at++) {
      sum += block.get(at);
      block.put(at, (byte) sum);
    }
  }
}
