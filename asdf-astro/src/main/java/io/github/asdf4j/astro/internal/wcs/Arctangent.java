package io.github.asdf4j.astro.internal.wcs;

import java.util.stream.IntStream;

/** {@link Math#atan2} to a few units in the last place. The JDK's is most of a pipeline's time. */
final class Arctangent {
  private static final int STEPS = 64;
  private static final double[] TABLE =
      IntStream.rangeClosed(0, STEPS).mapToDouble(i -> Math.atan((double) i / STEPS)).toArray();

  private Arctangent() {}

  static double of(double y, double x) {
    double across = Math.abs(x);
    double up = Math.abs(y);
    boolean steep = up > across;
    double ratio = steep ? across / up : up / across;
    if (Double.isNaN(ratio)) {
      return Math.atan2(y, x);
    }
    int step = (int) (ratio * STEPS + 0.5);
    double nearest = (double) step / STEPS;
    // The tangent of the remaining angle is at most 1/128, so four terms of the series suffice.
    double rest = (ratio - nearest) / (1 + ratio * nearest);
    double square = rest * rest;
    double series = 1.0 / 3 - square * (1.0 / 5 - square * (1.0 / 7));
    double angle = TABLE[step] + (rest - rest * square * series);
    double acute = steep ? Math.PI / 2 - angle : angle;
    return Math.copySign(x < 0 ? Math.PI - acute : acute, y);
  }
}
