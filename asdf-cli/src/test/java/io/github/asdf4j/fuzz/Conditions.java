package io.github.asdf4j.fuzz;

import io.github.asdf4j.MismatchException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Table;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;

/** Takes an input for a condition, and for a computed column, on a table of every type. */
final class Conditions {
  static final List<String> SEEDS =
      List.of(
          "n * @a.b[0] > 1e13 or not u % 3 in (1, 0x2)",
          "x between -1.5 and abs(v[1]) and s <> 'it''s'",
          "cone(x, x, 1, 2, 3) and t < '2027-01-31T12:00:00' and \"b\" is not null",
          "isnan(pow(sqrt(x), log10(n / 2))) == (n & u - 1 >= 0)");

  private static final NdArray MASK = NdArray.of(new boolean[] {false, true, false});
  private static final Table TABLE =
      Table.of(
          List.of(
              Column.of("n", NdArray.of(new long[] {Long.MIN_VALUE, 0, 7}).withMask(MASK)),
              Column.of("u", NdArray.of(new long[] {-1, 0, 1}).asUnsigned()),
              Column.of("x", NdArray.of(new float[] {Float.NaN, Float.POSITIVE_INFINITY, 0.1f})),
              Column.of("v", NdArray.of(new int[6], 3, 2)),
              Column.of("s", NdArray.of(new String[] {"", "a", "it's"}).withMask(MASK)),
              Column.of("b", MASK),
              Column.of("t", NdArray.of(new long[] {0, 1, Long.MAX_VALUE})).withTimeScale("utc")),
          Node.of(Map.of("a", Map.of("b", List.of(2.5, "text")))));

  private Conditions() {}

  static void evaluate(byte[] input) {
    String text = new String(input, StandardCharsets.UTF_8);
    try {
      TABLE.scan().add("computed", text).forEach(batch -> {});
      TABLE.scan().where(text).forEach(batch -> {});
    } catch (IllegalArgumentException e) {
      if (!String.valueOf(e.getMessage()).startsWith("at position ")) {
        throw e;
      }
      throw new MismatchException(e.getMessage());
    }
  }
}
