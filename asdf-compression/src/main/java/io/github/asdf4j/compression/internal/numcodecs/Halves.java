package io.github.asdf4j.compression.internal.numcodecs;

/** Converts between doubles and the bits of float16. */
final class Halves {
  private static final int SIGN = 0x8000;
  private static final int INFINITY = 0x7C00;
  private static final int NAN = 0x7E00;
  private static final int MANTISSA_BITS = 10;
  private static final int MIN_EXPONENT = -14;

  private Halves() {}

  /** Rounds once, half to even; going by way of a float would round twice. */
  static int bits(double value) {
    int sign = Double.doubleToRawLongBits(value) < 0 ? SIGN : 0;
    if (!Double.isFinite(value)) {
      return sign | (Double.isNaN(value) ? NAN : INFINITY);
    }
    int exponent = Math.max(MIN_EXPONENT, Math.getExponent(value));
    int units = (int) Math.rint(Math.scalb(Math.abs(value), MANTISSA_BITS - exponent));
    return sign | Math.min(INFINITY, ((exponent - MIN_EXPONENT) << MANTISSA_BITS) + units);
  }

  static double value(int bits) {
    int rest = bits & (SIGN - 1);
    int steps = Math.max(0, (rest >> MANTISSA_BITS) - 1);
    double magnitude =
        rest < INFINITY
            ? Math.scalb(
                (double) (rest - (steps << MANTISSA_BITS)), steps + MIN_EXPONENT - MANTISSA_BITS)
            : rest == INFINITY ? Double.POSITIVE_INFINITY : Double.NaN;
    return Math.copySign(magnitude, (bits & SIGN) == 0 ? 1.0 : -1.0);
  }
}
