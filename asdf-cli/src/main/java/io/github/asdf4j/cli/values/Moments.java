package io.github.asdf4j.cli.values;

/**
 * The range, mean and deviation of a stream of doubles. Each chunk is summed about its own mean and
 * then merged, so a large offset costs no precision.
 */
final class Moments {
  /** Beyond this binary exponent, either way, squares could overflow or vanish. */
  private static final int SAFE_EXPONENT = 400;

  private long nans;
  private long finite;
  private double minimum = Double.POSITIVE_INFINITY;
  private double maximum = Double.NEGATIVE_INFINITY;

  /** The sum of the infinite values: 0 if there are none, and NaN if their signs differ. */
  private double infinities;

  /** The mean and the squares count units of two to this power. */
  private int scale;

  private double mean;
  private double squares;

  /** Adds the first {@code count} values, and may overwrite them. */
  void add(double[] values, int count) {
    double sum = sum(values, count);
    if (!Double.isFinite(sum)) {
      count = keepFinite(values, count);
      sum = sum(values, count);
    }
    if (count == 0) {
      return;
    }
    widenRange(values, count);
    rescale();
    if (scale != 0) {
      for (int i = 0; i < count; i++) {
        values[i] = Math.scalb(values[i], -scale);
      }
      sum = sum(values, count);
    }
    double chunkMean = minimum == maximum ? values[0] : sum / count;
    double step = chunkMean - mean;
    double share = (double) count / (finite + count);
    squares += squaresAbout(chunkMean, values, count) + step * step * share * (double) finite;
    mean += step * share;
    finite += count;
  }

  private int keepFinite(double[] values, int count) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      double value = values[i];
      if (Double.isFinite(value)) {
        values[kept++] = value;
      } else if (Double.isNaN(value)) {
        nans++;
      } else {
        infinities += value;
      }
    }
    return kept;
  }

  private void widenRange(double[] values, int count) {
    double low = minimum;
    double high = maximum;
    for (int i = 0; i < count; i++) {
      double value = values[i];
      if (value < low) {
        low = value;
      }
      if (value > high) {
        high = value;
      }
    }
    minimum = low;
    maximum = high;
  }

  private void rescale() {
    double magnitude = Math.max(-minimum, maximum);
    int exponent = magnitude == 0 ? 0 : Math.getExponent(magnitude);
    int wanted = Math.abs(exponent) < SAFE_EXPONENT ? 0 : exponent;
    if (wanted != scale) {
      mean = Math.scalb(mean, scale - wanted);
      squares = Math.scalb(squares, 2 * (scale - wanted));
      scale = wanted;
    }
  }

  // The JIT may not reorder additions of doubles, so these two keep four sums in flight.

  private static double sum(double[] values, int count) {
    double a = 0;
    double b = 0;
    double c = 0;
    double d = 0;
    int i = 0;
    for (; i < count - 3; i += 4) {
      a += values[i];
      b += values[i + 1];
      c += values[i + 2];
      d += values[i + 3];
    }
    for (; i < count; i++) {
      a += values[i];
    }
    return (a + b) + (c + d);
  }

  private static double squaresAbout(double centre, double[] values, int count) {
    for (int i = 0; i < count; i++) {
      double distance = values[i] - centre;
      values[i] = distance * distance;
    }
    return sum(values, count);
  }

  long nans() {
    return nans;
  }

  /** Whether any value other than NaN was added. */
  boolean hasValues() {
    return finite > 0 || infinities != 0;
  }

  double minimum() {
    return infinities >= 0 ? minimum : Double.NEGATIVE_INFINITY;
  }

  double maximum() {
    return infinities <= 0 ? maximum : Double.POSITIVE_INFINITY;
  }

  double mean() {
    return Math.scalb(mean, scale) + infinities;
  }

  /** The standard deviation of the population. */
  double deviation() {
    return infinities == 0 ? Math.scalb(Math.sqrt(squares / (double) finite), scale) : Double.NaN;
  }
}
