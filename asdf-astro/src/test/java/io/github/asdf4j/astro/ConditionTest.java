package io.github.asdf4j.astro;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.MismatchException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules in which conditions go beyond SQL, or differ from it. */
class ConditionTest {
  // The times are 2027-01-31T12:00:00, as `date -u +%s` gives it, and a microsecond to each side.
  private static final long NOON = 1_801_396_800_000_000L;

  private static final Table TABLE =
      Table.of(
          List.of(
              Column.of("row", NdArray.of(new int[] {0, 1, 2})),
              Column.of("single", NdArray.of(new float[] {0.1f, Float.NaN, 16_777_216f})),
              Column.of("id", NdArray.of(new long[] {(1L << 53) + 1, 1L << 53, -1}).asUnsigned()),
              Column.of("pos.ra", NdArray.of(new double[] {359.9, 0.1, 180})),
              Column.of("pos.dec", NdArray.of(new double[] {0, 0, 89.9})),
              Column.of("xyz", NdArray.of(new int[] {1, 2, 3, 4, 5, 6}, 3, 2)),
              Column.of("t", NdArray.of(new long[] {NOON - 1, NOON, NOON + 1}))
                  .withTimeScale("utc")),
          Node.of(Map.of("BoxSize", 2, "a", Map.of("b", List.of(0.5, "text")))));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "single = 0.1 | 0",
        "single in (0.1, 16777217) | 0 2",
        "single * 1 = 0.1 | ``",
        "single != single and isnan(single) | 1",
        "not single < 1 | 1 2",
        "single >= 1 | 2",
        "id = 9007199254740992e0 | 1",
        "id > 9007199254740992e0 | 0 2",
        "id = 18446744073709551615 and id * id > id | 2",
        "id & 0xFF = 1 | 0",
        "row / 2 = 0.5 | 1",
        "xyz[1] = 4 or xyz[-2] = 5 | 1 2",
        "row = @BoxSize or row < @a.b[0] | 0 2",
        "log10(pos.ra) < 0 | 1",
        "cone(pos.ra, pos.dec, 0, 0, 0.11) | 0 1",
        "CONE(pos.ra, pos.dec, 0, 89.9, 0.21) | 2",
        "t = '2027-01-31T12:00:00' | 1",
        "t > '2027-01-31 12:00:00.0000005Z' | 2",
        "t between '2027-01-31' and '2027-01-31T12:00' | 0 1"
      })
  void keepsTheseRows(String condition, String rows) {
    StringJoiner kept = new StringJoiner(" ");
    for (Table batch : TABLE.scan().where(condition)) {
      LongStream.of(batch.column("row").values().readLongs()).forEach(row -> kept.add("" + row));
    }
    assertEquals(rows, kept.toString());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "row > 1 and singel < 2 | 13 | single",
        "row > | 6 | expected a value",
        "0 < row < 2 | 9 | between",
        "row > 1 && id > 1 | 9 | and",
        "row = null | 7 | is null",
        "row = 'x | 7 | never closed",
        "row = 'x' | 7 | cannot be compared",
        "xyz > 1 | 1 | xyz[0]",
        "xyz[2] > 1 | 1 | 0 to 1",
        "t > '31/01/2027' | 5 | 2027-01-31T12:00:00",
        "row > @Boxsize | 7 | BoxSize",
        "sqr(row) > 1 | 1 | sqrt",
        "row > 1,5 | 8 | an operator or the end"
      })
  void aMistakeIsRefusedWithItsPosition(String condition, int position, String hint) {
    String message =
        assertThrows(RuntimeException.class, () -> TABLE.scan().where(condition)).getMessage();
    assertTrue(
        message.startsWith("at position " + position + " ") && message.contains(hint), message);
  }

  @Test
  void textThatEndsInNulIsRefusedWithItsPosition() {
    String message =
        assertThrows(RuntimeException.class, () -> TABLE.scan().add("a", "'x\0'")).getMessage();
    assertTrue(message.startsWith("at position 1 ") && message.contains("NUL"), message);
  }

  @Test
  void nestingIsLimitedButLongListsAreNot() {
    for (String deep :
        List.of(
            "(".repeat(100_000),
            "not ".repeat(100_000),
            "1" + "+1".repeat(100_000),
            "- ".repeat(100_000))) {
      String message =
          assertThrows(IllegalArgumentException.class, () -> TABLE.scan().where(deep)).getMessage();
      assertTrue(message.contains("nested more than 100"), message);
    }
    keepsTheseRows("row = 7 or ".repeat(20_000) + "row in (" + "9, ".repeat(100_000) + "2)", "2");
  }

  @Test
  void aComputedIntegerNeverWraps() {
    Scan scan = TABLE.scan().add("next", "id + 1");
    assertEquals(
        (1L << 53) + 2, scan.slice(0, 1).iterator().next().column("next").values().readLongs()[0]);
    assertThrows(MismatchException.class, () -> scan.iterator().next());
  }
}
