package io.github.asdf4j.compression.zfp;

/** Between a block's floating-point bit patterns and integers that share one exponent. */
final class Cast {
  private Cast() {}

  /** The largest exponent field, which is all ones for NaN and infinities. */
  static int largestExponent(Scalar type, long[] block) {
    int even = 0;
    int odd = 0;
    for (int i = 0; i < block.length; i += 2) {
      even = Math.max(even, (int) (block[i] << 1 >>> 33));
      odd = Math.max(odd, (int) (block[i + 1] << 1 >>> 33));
    }
    return Math.max(even, odd) >>> (31 - type.exponentBits);
  }

  static long union(long[] block) {
    long union = 0;
    for (long value : block) {
      union |= value;
    }
    return union;
  }

  /**
   * For tiny values libzfp's scale overflows, with a result that C leaves undefined. Here they are
   * scaled exactly.
   */
  static void toIntegers(Scalar type, long[] block, int exponent) {
    int shift = type.width - 2 - exponent;
    if (type == Scalar.FLOAT32 && shift <= Float.MAX_EXPONENT) {
      float scale = (float) powerOfTwo(shift);
      for (int i = 0; i < block.length; i++) {
        block[i] = (long) (Float.intBitsToFloat((int) (block[i] >> 32)) * scale) << 32;
      }
    } else if (type == Scalar.FLOAT32) {
      for (int i = 0; i < block.length; i++) {
        block[i] = (long) Math.scalb(Float.intBitsToFloat((int) (block[i] >> 32)), shift) << 32;
      }
    } else if (shift <= Double.MAX_EXPONENT) {
      double scale = powerOfTwo(shift);
      for (int i = 0; i < block.length; i++) {
        block[i] = (long) (Double.longBitsToDouble(block[i]) * scale);
      }
    } else {
      for (int i = 0; i < block.length; i++) {
        block[i] = (long) Math.scalb(Double.longBitsToDouble(block[i]), shift);
      }
    }
  }

  /** Whether libzfp's scale is finite, without which its reversible coder never casts. */
  static boolean hasScale(Scalar type, int exponent) {
    return type.width - 2 - exponent <= type.bias();
  }

  static void toFloats(Scalar type, long[] block, int exponent) {
    int shift = exponent - (type.width - 2);
    if (type == Scalar.FLOAT32) {
      float scale = (float) powerOfTwo(shift);
      for (int i = 0; i < block.length; i++) {
        block[i] = (long) Float.floatToRawIntBits((float) (int) (block[i] >> 32) * scale) << 32;
      }
    } else {
      double scale = powerOfTwo(shift);
      for (int i = 0; i < block.length; i++) {
        block[i] = Double.doubleToRawLongBits((double) block[i] * scale);
      }
    }
  }

  private static double powerOfTwo(int exponent) {
    return exponent >= Double.MIN_EXPONENT
        ? Double.longBitsToDouble((long) (exponent + Double.MAX_EXPONENT) << 52)
        : Math.scalb(1.0, exponent);
  }

  /** Between sign and magnitude and two's complement, in either direction. */
  static void flipNegatives(Scalar type, long[] block) {
    long magnitude = type.mask() & Long.MAX_VALUE;
    for (int i = 0; i < block.length; i++) {
      block[i] ^= block[i] >> 63 & magnitude;
    }
  }
}
