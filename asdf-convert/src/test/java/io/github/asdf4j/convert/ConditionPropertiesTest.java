package io.github.asdf4j.convert;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.asdf4j.NdArray;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Table;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Random conditions on random tables keep the rows that DuckDB keeps. NaN and float32 differ. */
class ConditionPropertiesTest {
  private static final int ROWS = 60;
  private static final int CONDITIONS = 40;
  private static final String[] WORDS = {
    "", "a", "ab", "B", "it's", "\u00e9", "\uff21", "\ud83d\udd2d"
  };
  private static final long[] EXTREMES = {Long.MIN_VALUE, -1, 0, 1, (1L << 53) + 1, Long.MAX_VALUE};

  /** DuckDB's own integers overflow, so it is given wide ones. Its lists count from 1. */
  private static final String WIDENED =
      "select row, i::hugeint i, big::hugeint big, u::hugeint u, x, flag, s, \"odd name\", v[2]::hugeint as v1"
          + " from read_parquet(?)";

  @Property(seed = "15", tries = 25, shrinking = ShrinkingMode.OFF)
  void agreesWithDuckDb(@ForAll long seed) throws IOException, SQLException {
    Random random = new Random(seed);
    Table table = table(random);
    List<String> conditions =
        IntStream.range(0, CONDITIONS).mapToObj(i -> condition(random, 3)).toList();
    Path file = Files.createTempFile("conditions", ".parquet");
    try {
      Export.defaults().write(table, file);
      String lists =
          conditions.stream()
              .map(
                  one ->
                      "coalesce(string_agg(row, ' ' order by row) filter (where "
                          + one.replace("v[1]", "v1")
                          + "), '')")
              .collect(Collectors.joining(", "));
      List<Object> theirs = DuckDb.query("select " + lists + " from (" + WIDENED + ")", file);
      for (int i = 0; i < CONDITIONS; i++) {
        List<String> rows = new ArrayList<>();
        for (Table batch : table.scan().where(conditions.get(i)).select(List.of("row"))) {
          LongStream.of(batch.column("row").values().readLongs())
              .forEach(row -> rows.add("" + row));
        }
        assertEquals(theirs.get(i), String.join(" ", rows), conditions.get(i));
      }
    } finally {
      Files.delete(file);
    }
  }

  private static Table table(Random random) {
    boolean[] flags = flags(random, 2);
    return Sample.table(
        Column.of("row", NdArray.of(LongStream.range(0, ROWS).toArray())),
        masked("i", NdArray.of(random.ints(ROWS, -5, 6).toArray()), random),
        masked("big", NdArray.of(extremes(random)), random),
        masked("u", NdArray.of(extremes(random)).asUnsigned(), random),
        masked(
            "x",
            NdArray.of(random.ints(ROWS, -20, 21).mapToDouble(n -> n / 4.0).toArray()),
            random),
        masked("flag", NdArray.of(flags), random),
        masked(
            "s",
            NdArray.of(
                random.ints(ROWS, 0, WORDS.length).mapToObj(i -> WORDS[i]).toArray(String[]::new)),
            random),
        masked("odd name", NdArray.of(random.doubles(ROWS).toArray()), random),
        Column.of("v", NdArray.of(random.ints(3 * ROWS, 0, 8).toArray(), ROWS, 3)));
  }

  private static long[] extremes(Random random) {
    return random.ints(ROWS, 0, EXTREMES.length).mapToLong(i -> EXTREMES[i]).toArray();
  }

  private static boolean[] flags(Random random, int oneIn) {
    boolean[] flags = new boolean[ROWS];
    IntStream.range(0, ROWS).forEach(row -> flags[row] = random.nextInt(oneIn) == 0);
    return flags;
  }

  private static Column masked(String name, NdArray values, Random random) {
    return Column.of(
        name, random.nextBoolean() ? values.withMask(NdArray.of(flags(random, 5))) : values);
  }

  private static String any(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private static String condition(Random random, int depth) {
    String sign = any(random, " = ", " == ", " != ", " <> ", " < ", " <= ", " > ", " >= ");
    String not = any(random, "", " not", " NOT");
    return switch (random.nextInt(depth == 0 ? 8 : 13)) {
      case 0 -> small(random, 2) + sign + small(random, 1);
      case 1 -> large(random) + sign + large(random);
      case 2 -> real(random, 2) + sign + any(random, real(random, 1), small(random, 1));
      case 3 -> "s" + sign + text(random);
      case 4 -> real(random, 1) + not + " between " + real(random, 0) + " and " + small(random, 1);
      case 5 ->
          any(
              random,
              small(random, 1) + not + " in (1, -2, " + small(random, 0) + ")",
              "s" + not + " IN (" + text(random) + ", " + text(random) + ")");
      case 6 -> any(random, "s", "flag", small(random, 2), real(random, 1)) + " is" + not + " null";
      case 7 -> any(random, "flag", "true", "flag" + sign + "FALSE");
      case 8 -> "not " + condition(random, depth - 1);
      case 9 -> "(" + condition(random, depth - 1) + ")";
      case 10 -> "(" + condition(random, depth - 1) + ") is" + not + " null";
      default ->
          condition(random, depth - 1)
              + any(random, " and ", " Or ")
              + condition(random, depth - 1);
    };
  }

  private static String text(Random random) {
    return "'" + any(random, WORDS).replace("'", "''") + "'";
  }

  private static String small(Random random, int depth) {
    return switch (random.nextInt(depth == 0 ? 2 : 7)) {
      case 0 -> any(random, "i", "v[1]", "row");
      case 1 -> Integer.toString(random.nextInt(11) - 3);
      case 2 -> "abs(" + small(random, depth - 1) + ")";
      case 3 -> "(" + small(random, depth - 1) + " & " + small(random, depth - 1) + ")";
      case 4 -> "-(" + small(random, depth - 1) + ")";
      default ->
          small(random, depth - 1)
              + any(random, " + ", " - ", " * ", " % ")
              + small(random, depth - 1);
    };
  }

  private static String large(Random random) {
    BigInteger literal = BigInteger.valueOf(EXTREMES[random.nextInt(EXTREMES.length)]);
    return switch (random.nextInt(3)) {
      case 0 -> any(random, "big", "u");
      case 1 -> literal.add(BigInteger.valueOf(random.nextInt(3) - 1L)).toString();
      default ->
          any(random, "big", "u") + any(random, " + ", " - ", " * ", " % ") + any(random, "i", "3");
    };
  }

  private static String real(Random random, int depth) {
    return switch (random.nextInt(depth == 0 ? 2 : 7)) {
      case 0 -> any(random, "x", "\"odd name\"");
      // Without an exponent DuckDB would take it for a decimal.
      case 1 -> (random.nextInt(41) - 20) * 25 + "e-2";
      case 2 -> "sqrt(abs(" + real(random, depth - 1) + "))";
      case 3 -> "(" + small(random, depth - 1) + ") / " + any(random, "2", "3", "-7");
      case 4 -> "pow(" + real(random, 0) + ", 2)";
      default ->
          real(random, depth - 1) + any(random, " + ", " - ", " * ") + real(random, depth - 1);
    };
  }
}
