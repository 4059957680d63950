package io.github.asdf4j.cli.values;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class MomentsTest {
  private static Moments of(double[]... chunks) {
    Moments moments = new Moments();
    for (double[] chunk : chunks) {
      moments.add(chunk, chunk.length);
    }
    return moments;
  }

  @Test
  void keepsPrecisionAtAnyOffsetAndScale() {
    double[][] offsetsAndUnits = {{0, 1}, {1e12, 1}, {0, 1.9e307}, {0, 1e-300}};
    for (double[] pair : offsetsAndUnits) {
      double[] values =
          Arrays.stream(new double[] {2, 4, 4, 4, 5, 5, 7, 9})
              .map(v -> pair[0] + v * pair[1])
              .toArray();
      Moments moments = of(Arrays.copyOfRange(values, 0, 4), Arrays.copyOfRange(values, 4, 8));
      assertEquals(1, moments.mean() / (pair[0] + 5 * pair[1]), 1e-14);
      assertEquals(2, moments.deviation() / pair[1], 1e-13);
    }
  }

  @Test
  void skipsNanButNotInfinity() {
    Moments moments = of(new double[] {Double.NaN, 3, Double.POSITIVE_INFINITY});
    assertEquals(1, moments.nans());
    assertEquals(3, moments.minimum());
    assertEquals(Double.POSITIVE_INFINITY, moments.maximum());
    assertEquals(Double.POSITIVE_INFINITY, moments.mean());
    assertEquals(Double.NaN, moments.deviation());
    assertFalse(of(new double[] {Double.NaN}).hasValues());
  }
}
