package io.github.asdf4j.compression.zfp;

import java.math.BigDecimal;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * What zfp holds fixed: size, precision or error. Immutable. The factories throw {@link
 * IllegalArgumentException} for a parameter out of range.
 */
public final class ZfpMode {
  private static final int MOST_BITS = 1 << 16;
  private static final int MOST_RATE = MOST_BITS / 256;

  private enum Family {
    RATE,
    PRECISION,
    ACCURACY,
    REVERSIBLE,
    EXPERT
  }

  private final Family family;
  private final double parameter;
  // A rate becomes limits only once the rank is known.
  private final Limits limits;

  private ZfpMode(Family family, double parameter, Limits limits) {
    this.family = family;
    this.parameter = parameter;
    this.limits = limits;
  }

  /** Lossy, with the same number of bits for every block, which gives random access. */
  public static ZfpMode rate(double bitsPerValue) {
    if (!(bitsPerValue > 0 && bitsPerValue <= MOST_RATE)) {
      throw new IllegalArgumentException(
          "a zfp rate is above 0 and at most " + MOST_RATE + ", not " + plain(bitsPerValue));
    }
    return new ZfpMode(Family.RATE, bitsPerValue, Limits.NONE);
  }

  /** Lossy, keeping 1 to 64 bit planes. As in libzfp, 0 and larger numbers mean 64. */
  public static ZfpMode precision(int planes) {
    if (planes < 0) {
      throw new IllegalArgumentException("a zfp precision is 1 to 64, not " + planes);
    }
    int kept = planes == 0 ? Limits.FULL_PRECISION : Math.min(planes, Limits.FULL_PRECISION);
    return new ZfpMode(Family.PRECISION, kept, Limits.open(kept, Limits.LEAST_EXPONENT));
  }

  /**
   * Lossy, aiming at an absolute error. zfp misses a tolerance near the type's own rounding error,
   * and ignores it for integers.
   */
  public static ZfpMode accuracy(double tolerance) {
    if (!(tolerance >= 0 && Double.isFinite(tolerance))) {
      throw new IllegalArgumentException(
          "a zfp accuracy is finite and not negative, not " + plain(tolerance));
    }
    int exponent =
        tolerance >= Double.MIN_NORMAL
            ? Math.getExponent(tolerance)
            : Math.max(Limits.LEAST_EXPONENT, Math.getExponent(tolerance * 0x1p64) - 64);
    return new ZfpMode(Family.ACCURACY, tolerance, Limits.open(Limits.FULL_PRECISION, exponent));
  }

  /** Lossless, also for NaN, infinities and negative zero. */
  public static ZfpMode reversible() {
    return new ZfpMode(
        Family.REVERSIBLE, 0, Limits.open(Limits.FULL_PRECISION, Limits.LEAST_EXPONENT - 1));
  }

  /**
   * libzfp's four limits on each block.
   *
   * @param minBits a shorter block is padded to this length, at most 65,536
   * @param maxBits a longer block is cut off here
   * @param maxPrecision the most bit planes, 1 to 64
   * @param minExponent the lowest plane that matters; below -1074 selects the reversible coder
   */
  public static ZfpMode expert(int minBits, int maxBits, int maxPrecision, int minExponent) {
    if (minBits < 0 || minBits > MOST_BITS || maxBits < Math.max(1, minBits)) {
      throw new IllegalArgumentException(
          "zfp cannot keep a block between " + minBits + " and " + maxBits + " bits");
    }
    if (maxPrecision < 1 || maxPrecision > Limits.FULL_PRECISION) {
      throw new IllegalArgumentException("a zfp precision is 1 to 64, not " + maxPrecision);
    }
    // Numbers beyond these bounds act as the bounds do, and could overflow.
    int exponent = Math.max(-MOST_BITS, Math.min(minExponent, MOST_BITS));
    return new ZfpMode(
        Family.EXPERT,
        0,
        new Limits(minBits, Math.min(maxBits, MOST_BITS), maxPrecision, exponent));
  }

  /** The plainest mode that has these limits. */
  static ZfpMode of(Limits limits, int rank) {
    double rate = (double) limits.maxBits() / (1 << (2 * rank));
    double tolerance = Math.scalb(1.0, limits.minExponent());
    if (limits.equals(Limits.fixed(limits.maxBits())) && rate <= MOST_RATE) {
      return rate(rate);
    } else if (limits.equals(reversible().limits)) {
      return reversible();
    } else if (limits.equals(precision(limits.maxPrecision()).limits)) {
      return precision(limits.maxPrecision());
    } else if (Double.isFinite(tolerance) && limits.equals(accuracy(tolerance).limits)) {
      return accuracy(tolerance);
    }
    return new ZfpMode(Family.EXPERT, 0, limits);
  }

  Limits limits(Scalar type, int rank) {
    if (family != Family.RATE) {
      return limits;
    }
    int bits = (int) Math.floor((1 << (2 * rank)) * parameter + 0.5);
    return Limits.fixed(Math.max(bits, Limits.NONE.leadingBits(type)));
  }

  /** The tolerance of accuracy mode. A header keeps only the power of two at or below it. */
  public OptionalDouble tolerance() {
    return family == Family.ACCURACY ? OptionalDouble.of(parameter) : OptionalDouble.empty();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ZfpMode mode && toString().equals(mode.toString());
  }

  @Override
  public int hashCode() {
    return toString().hashCode();
  }

  /** The mode as in {@code rate=8}, {@code accuracy=0.01} or {@code reversible}. */
  @Override
  public String toString() {
    return switch (family) {
      case RATE -> "rate=" + plain(parameter);
      case PRECISION -> "precision=" + plain(parameter);
      case ACCURACY -> "accuracy=" + plain(parameter);
      case REVERSIBLE -> "reversible";
      case EXPERT ->
          "minbits="
              + limits.minBits()
              + ",maxbits="
              + limits.maxBits()
              + ",maxprec="
              + limits.maxPrecision()
              + ",minexp="
              + limits.minExponent();
    };
  }

  private static String plain(double number) {
    if (!Double.isFinite(number) || Math.abs(number) >= 1e9) {
      return Double.toString(number);
    }
    BigDecimal decimal = BigDecimal.valueOf(number).stripTrailingZeros();
    return decimal.scale() < 0 ? decimal.toPlainString() : decimal.toString();
  }
}
