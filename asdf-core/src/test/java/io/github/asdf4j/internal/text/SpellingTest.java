package io.github.asdf4j.internal.text;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.asdf4j.internal.array.Elements;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SpellingTest {
  @Property(seed = "1", tries = 500)
  void doublesReadBack(@ForAll long bits) {
    double value = Double.longBitsToDouble(bits);
    if (Double.isFinite(value)) {
      assertEquals(value, Double.parseDouble(Spelling.json(value)));
    }
  }

  @Test
  void spellsNumbersInPythonsStyle() {
    assertEquals(
        List.of("0.0001", "1.5e-07", "10000000000.0", "1.0e+16", "-0.0", "-inf", "nan", "0.1"),
        Stream.of(1e-4, 1.5e-7, 1e10, 1e16, -0.0, -1 / 0.0, Double.NaN, 0.1f)
            .map(Spelling::spell)
            .toList());
    assertEquals("0.10000000149011612", Spelling.json(0.1f));
  }

  @Test
  void widensHalfFloats() {
    assertEquals(
        List.of(1f, -2f, 65504f, 0x1p-24f, Float.NEGATIVE_INFINITY, Float.NaN),
        IntStream.of(0x3c00, 0xc000, 0x7bff, 1, 0xfc00, 0x7e00)
            .mapToObj(bits -> Elements.halfToFloat((short) bits))
            .toList());
  }
}
