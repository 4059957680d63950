package io.github.asdf4j.convert.internal.fits;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Random;
import nom.tam.fits.HeaderCard;
import org.junit.jupiter.api.Test;

/** nom-tam-fits reads our cards back. */
class FitsCardTest {
  @Test
  void everyFiniteDoubleSurvives() {
    Random random = new Random(14);
    List.of(0.0, -0.0, Double.MIN_VALUE, -Double.MIN_NORMAL, -Double.MAX_VALUE)
        .forEach(FitsCardTest::survives);
    for (int i = 0; i < 5000; i++) {
      double any = Double.longBitsToDouble(random.nextLong());
      survives(Double.isFinite(any) ? any : 1);
      survives(random.nextDouble() - 0.5);
    }
  }

  private static void survives(double value) {
    for (String key : List.of("CRVAL2", "A LONGER KEYWORD")) {
      String card = FitsCard.of(key, value).orElseThrow();
      assertEquals(80, card.length());
      assertEquals(value, Double.parseDouble(HeaderCard.create(card).getValue()), card);
    }
  }

  @Test
  void textOfAnyLengthSurvives() {
    Random random = new Random(14);
    for (int length = 0; length < 300; length++) {
      StringBuilder text = new StringBuilder("x");
      random.ints(length, 0, 5).forEach(i -> text.append("a'/\\=".charAt(i)));
      String cards = FitsCard.of("KEY", text.toString()).orElseThrow();
      assertEquals(text.toString(), HeaderCard.create(cards).getValue());
    }
  }

  @Test
  void noCardHoldsWhatWouldChange() {
    for (Object value : List.of(Double.NaN, Double.POSITIVE_INFINITY, "a\nb", "a ")) {
      assertTrue(FitsCard.of("KEY", value).isEmpty(), value.toString());
    }
  }
}
