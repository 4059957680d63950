package io.github.asdf4j.compression.internal.blosc;

import java.nio.ByteBuffer;

/** The lossy filters {@code trunc_prec} and {@code int_trunc}, which clear the lowest bits. */
final class Truncation {
  private static final int FLOAT_MANTISSA_BITS = 23;
  private static final int DOUBLE_MANTISSA_BITS = 52;

  private Truncation() {}

  /** Whether a filter can work on elements of some size, and leaves them a bit. */
  static boolean fits(Filter filter, int width) {
    int cleared = cleared(filter, width);
    return Integer.bitCount(width) == 1
        && width <= Long.BYTES
        && (filter.id() == Filter.INT_TRUNC || width >= Float.BYTES)
        && cleared >= 0
        && cleared < bits(filter, width);
  }

  private static int bits(Filter filter, int width) {
    return filter.id() == Filter.INT_TRUNC
        ? width * Byte.SIZE
        : width == Float.BYTES ? FLOAT_MANTISSA_BITS : DOUBLE_MANTISSA_BITS;
  }

  /** A positive parameter counts the bits to keep, and a negative one those to clear. */
  private static int cleared(Filter filter, int width) {
    return filter.meta() < 0 ? -filter.meta() : bits(filter, width) - filter.meta();
  }

  /** Takes and fills little-endian buffers of whole elements. */
  static void apply(Filter filter, ByteBuffer block, int width, ByteBuffer coded) {
    long mask = -1L << cleared(filter, width);
    if (filter.id() == Filter.INT_TRUNC) {
      for (int at = 0; at < block.limit(); at++) {
        coded.put(at, (byte) (block.get(at) & (mask >>> (Byte.SIZE * (at & (width - 1))))));
      }
    } else if (width == Float.BYTES) {
      // A NaN is kept whole, as without its lowest bits it could be an infinity.
      for (int at = 0; at < block.limit(); at += Float.BYTES) {
        int bits = block.getInt(at);
        coded.putInt(at, Float.isNaN(Float.intBitsToFloat(bits)) ? bits : bits & (int) mask);
      }
    } else {
      for (int at = 0; at < block.limit(); at += Double.BYTES) {
        long bits = block.getLong(at);
        coded.putLong(at, Double.isNaN(Double.longBitsToDouble(bits)) ? bits : bits & mask);
      }
    }
  }
}
