package io.github.asdf4j.convert.internal.values;

import java.math.BigDecimal;

/** How far a number may be from the one that it is compared with, by NumPy's rule. */
public record Tolerance(double relative, double absolute) {
  public Tolerance {
    if (!(relative >= 0 && absolute >= 0 && Double.isFinite(relative + absolute))) {
      throw new IllegalArgumentException("a tolerance must be a finite number, 0 or more");
    }
  }

  /** Zero for two NaNs or like infinities, and infinite where only one is a NaN. */
  public static double error(double first, double second) {
    if (first == second || (Double.isNaN(first) && Double.isNaN(second))) {
      return 0;
    }
    double error = Math.abs(first - second);
    return Double.isNaN(error) ? Double.POSITIVE_INFINITY : error;
  }

  /** The distance of two longs, big integers or doubles. Only the result is rounded. */
  public static double error(Number first, Number second) {
    return isFinite(first) && isFinite(second)
        ? exact(first).subtract(exact(second)).abs().doubleValue()
        : error(
            isFinite(first) ? 0 : first.doubleValue(), isFinite(second) ? 0 : second.doubleValue());
  }

  private static boolean isFinite(Number number) {
    return !(number instanceof Double real) || Double.isFinite(real);
  }

  private static BigDecimal exact(Number number) {
    return number instanceof Double real ? new BigDecimal(real) : new BigDecimal(number.toString());
  }

  public boolean allows(double error, double reference) {
    double scale = Double.isFinite(reference) ? Math.abs(reference) : 0;
    return Double.isFinite(error) && error <= absolute + relative * scale;
  }
}
