package io.github.asdf4j.astro.internal.expression;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.LongBinaryOperator;

/** The operators, on whole vectors. A missing value is SQL's null, and NaN follows IEEE 754. */
final class Operations {
  // The outcomes of a comparison, as bits.
  private static final int LESS = 1;
  private static final int EQUAL = 2;
  private static final int GREATER = 4;
  private static final int UNORDERED = 8;

  private Operations() {}

  static Vector real(Vector a, DoubleUnaryOperator function) {
    return Vector.from(Arrays.stream(a.doubles()).map(function).toArray(), a);
  }

  static Vector real(Vector a, Vector b, DoubleBinaryOperator function) {
    double[] left = a.doubles();
    double[] right = b.doubles();
    double[] results = new double[left.length];
    Arrays.setAll(results, row -> function.applyAsDouble(left[row], right[row]));
    return Vector.from(results, a, b);
  }

  /** Integer arithmetic, which moves to big integers if any result overflows. */
  static Vector exact(
      Vector a, Vector b, LongBinaryOperator small, BinaryOperator<BigInteger> big) {
    if (a.values() instanceof long[] left && b.values() instanceof long[] right) {
      try {
        long[] results = new long[left.length];
        Arrays.setAll(results, row -> small.applyAsLong(left[row], right[row]));
        return Vector.from(results, a, b);
      } catch (ArithmeticException overflow) {
        // The big integers below have room.
      }
    }
    BigInteger[] results = new BigInteger[a.size()];
    Arrays.setAll(results, row -> big.apply(a.integer(row), b.integer(row)));
    return Vector.from(results, a, b);
  }

  /** The remainder has the sign of the dividend, and that of a division by zero is null. */
  static Vector remainder(Vector a, Vector b) {
    Vector results =
        exact(a, b, (x, y) -> y == 0 ? 0 : x % y, (x, y) -> y.signum() == 0 ? y : x.remainder(y));
    Vector zeros = compare("=", b, Vector.repeating(BigInteger.ZERO, b.size()));
    return Vector.from(
        results.values(), results, new Vector(b.values(), b.size(), zeros.booleans()));
  }

  static Vector test(IntPredicate test, Vector... operands) {
    boolean[] results = new boolean[operands[0].size()];
    for (int row = 0; row < results.length; row++) {
      results[row] = test.test(row);
    }
    return Vector.from(results, operands);
  }

  static Vector compare(String sign, Vector a, Vector b) {
    int accepted =
        sign.equals("!=")
            ? ~EQUAL
            : (sign.contains("<") ? LESS : 0)
                | (sign.contains("=") ? EQUAL : 0)
                | (sign.contains(">") ? GREATER : 0);
    IntUnaryOperator outcome = outcomes(a, b);
    return test(row -> (outcome.applyAsInt(row) & accepted) != 0, a, b);
  }

  private static IntUnaryOperator outcomes(Vector a, Vector b) {
    if (a.values() instanceof long[] left && b.values() instanceof long[] right) {
      return row -> ofSign(Long.compare(left[row], right[row]));
    } else if (a.values() instanceof String[] left && b.values() instanceof String[] right) {
      return row -> ofSign(compareCodePoints(left[row], right[row]));
    } else if (a.values() instanceof boolean[] left && b.values() instanceof boolean[] right) {
      return row -> ofSign(Boolean.compare(left[row], right[row]));
    }
    double[] left = a.doubles();
    double[] right = b.doubles();
    return row -> {
      double x = left[row];
      double y = right[row];
      if (x != y) {
        return x < y ? LESS : x > y ? GREATER : UNORDERED;
      }
      // Rounding keeps the order, but may make a large integer equal to another number.
      return Math.abs(x) < 0x1p53 ? EQUAL : ofSign(compareExactly(a, b, row));
    };
  }

  private static int compareExactly(Vector a, Vector b, int row) {
    if (a.values() instanceof double[] reals) {
      if (b.values() instanceof double[]) {
        return 0;
      }
      return Double.isInfinite(reals[row])
          ? (int) Math.signum(reals[row])
          : new BigDecimal(reals[row]).toBigInteger().compareTo(b.integer(row));
    }
    return b.values() instanceof double[]
        ? -compareExactly(b, a, row)
        : a.integer(row).compareTo(b.integer(row));
  }

  private static int compareCodePoints(String a, String b) {
    for (int at = 0; at < a.length() && at < b.length(); at++) {
      if (a.charAt(at) != b.charAt(at)) {
        return Integer.compare(a.codePointAt(at), b.codePointAt(at));
      }
    }
    return Integer.compare(a.length(), b.length());
  }

  private static int ofSign(int sign) {
    return sign < 0 ? LESS : sign > 0 ? GREATER : EQUAL;
  }

  /**
   * {@code and} or {@code or}.
   *
   * @param decisive the value of one operand that settles the result, even beside a null
   */
  static Vector join(boolean decisive, Vector a, Vector b) {
    boolean[] left = a.booleans();
    boolean[] right = b.booleans();
    Vector result = Vector.from(new boolean[left.length], a, b);
    boolean[] values = result.booleans();
    boolean[] nulls = result.nulls();
    for (int row = 0; row < left.length; row++) {
      boolean settled =
          (left[row] == decisive && !a.isNull(row)) || (right[row] == decisive && !b.isNull(row));
      values[row] = settled == decisive;
      if (nulls != null) {
        nulls[row] &= !settled;
      }
    }
    return result;
  }

  /** Whether (ra, dec) is within a radius of (RA, DEC), by the haversine, all in degrees. */
  static Vector cone(List<Vector> operands) {
    double[][] angles =
        operands.stream().map(one -> real(one, Math::toRadians).doubles()).toArray(double[][]::new);
    return test(
        row -> {
          double along = Math.sin((angles[0][row] - angles[2][row]) / 2);
          double across = Math.sin((angles[1][row] - angles[3][row]) / 2);
          double cosines = Math.cos(angles[1][row]) * Math.cos(angles[3][row]);
          double haversine = Math.min(1, across * across + cosines * along * along);
          return 2 * Math.asin(Math.sqrt(haversine)) <= angles[4][row];
        },
        operands.toArray(Vector[]::new));
  }
}
