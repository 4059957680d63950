package io.github.asdf4j.astro.internal.wcs;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Random;
import org.junit.jupiter.api.Test;

class ArctangentTest {
  @Test
  void agreesWithTheJdk() {
    double[] special = {0.0, -0.0, 1, -1, 1e-300, Double.NaN, Double.NEGATIVE_INFINITY};
    for (double y : special) {
      for (double x : special) {
        assertEquals(Math.atan2(y, x), Arctangent.of(y, x), 1e-15);
      }
    }
    Random random = new Random(1);
    for (int i = 0; i < 100_000; i++) {
      double y = random.nextGaussian();
      double x = random.nextGaussian();
      assertEquals(Math.atan2(y, x), Arctangent.of(y, x), 1e-15);
    }
  }
}
