package io.github.asdf4j.api;

import static io.github.asdf4j.api.Refusals.assertMismatch;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.Complex;
import io.github.asdf4j.Node;
import io.github.asdf4j.ScalarNode;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** YAML 1.1 scalars, with the values that PyYAML gives them. */
class ScalarTest {
  private static Object valueOf(String yaml) {
    return ((ScalarNode) Sample.node(yaml)).value();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "~", "null", "Null", "NULL", "!!null ''", "! 'null'"})
  void nullHasSeveralSpellings(String yaml) {
    assertTrue(Sample.node(yaml).isNull());
    assertNull(valueOf(yaml));
  }

  @ParameterizedTest
  @CsvSource({
    "true,false",
    "True,False",
    "TRUE,FALSE",
    "yes,no",
    "Yes,No",
    "YES,NO",
    "on,off",
    "On,Off",
    "ON,OFF"
  })
  void booleansIncludeYesAndOn(String yes, String no) {
    assertEquals(true, valueOf(yes));
    assertEquals(false, valueOf(no));
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '`',
      value = {
        "0,0",
        "-0,0",
        "+12,12",
        "1_000,1000",
        "017,15",
        "-0_17,-15",
        "00,0",
        "0x1F,31",
        "-0x_ff,-255",
        "0b101,5",
        "12:30:45,45045",
        "-1:5,-65",
        "!!int '42',42",
        "! '017',15",
        "999999999999999999,999999999999999999",
        "9223372036854775807,9223372036854775807",
        "-9223372036854775808,-9223372036854775808"
      })
  void integersComeInFiveBases(String yaml, long expected) {
    assertEquals(expected, valueOf(yaml));
  }

  @ParameterizedTest
  @CsvSource({
    "1.5,1.5",
    "1.,1",
    "-0.0,-0.0",
    ".5,0.5",
    "1_0.2_5,10.25",
    "1.0e+5,100000",
    "1.E-2,0.01",
    "017.5,17.5",
    "1:30.5,90.5",
    "-1:30.5,-90.5",
    ".inf,Infinity",
    "+.Inf,Infinity",
    "-.INF,-Infinity",
    ".nan,NaN",
    ".NaN,NaN",
    "!!float 1e5,100000",
    "!!float 3,3",
    "0.1,0.1",
    "4.9e-324,4.9e-324",
    "61234.567890123456,61234.567890123456"
  })
  void floatsNeedADotAndASignedExponent(String yaml, double expected) {
    assertEquals(expected, valueOf(yaml));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "y",
        "n",
        "tRUE",
        "nULL",
        "1e5",
        "1.0e5",
        "-.5",
        "089",
        "0o17",
        "0X1F",
        "05:30:00",
        "1:60",
        "NaN",
        "-.nan",
        "inf",
        "1.5f",
        "0x1p3",
        "_1",
        "+",
        ".",
        "1.2.3",
        "2024-02-29T12:30",
        "2024-2-9",
        "=",
        "١٢"
      })
  void nearMissesAreStrings(String text) {
    assertEquals(text, valueOf(text));
  }

  @ParameterizedTest
  @ValueSource(strings = {"2001-02-30", "2016-12-31 23:59:60", "0000-01-01", "0x_"})
  void aMatchWithoutAValueKeepsItsText(String text) {
    assertEquals(text, valueOf(text));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'017'",
        "\"017\"",
        "!!str 017",
        "|-\n  017",
        "!unit/unit-1.0.0 017",
        "!!python/name:os.system 017"
      })
  void quotesAndUnknownTagsKeepText(String yaml) {
    assertEquals("017", Sample.node(yaml).asString());
  }

  @Test
  void theSpellingIsKeptBesideTheValue() {
    assertEquals("0x10", ((ScalarNode) Sample.node("0x10")).text());
  }

  @Test
  void timestampsKeepWhetherTheyHadATimeAndAZone() {
    assertEquals(LocalDate.of(2024, 2, 29), valueOf("2024-02-29"));
    assertEquals(LocalDateTime.parse("2024-02-09T01:30:45.25"), valueOf("2024-2-9 1:30:45.25"));
    assertEquals(
        OffsetDateTime.parse("2024-02-29T12:30:45-05:00"), valueOf("2024-02-29t12:30:45 -5"));
  }

  @ParameterizedTest
  @CsvSource({
    "2024-02-29,2024-02-29T00:00:00Z",
    "! '2024-02-29 12:30:45',2024-02-29T12:30:45Z",
    "2024-02-29T12:30:45.Z,2024-02-29T12:30:45Z",
    "2024-02-29 12:30:45.123456+05:30,2024-02-29T07:00:45.123456Z",
    "2024-02-29 12:00:00-00:30,2024-02-29T12:30:00Z"
  })
  void timestampsWithoutAZoneAreUtc(String yaml, Instant expected) {
    assertEquals(expected, Sample.node(yaml).asInstant());
  }

  @ParameterizedTest
  @CsvSource({
    "1,1,0",
    "1j,0,1",
    "-2.5I,0,-2.5",
    "1-1i,1,-1",
    "(1e+20+0j),1e20,0",
    "1e-3-2e-3J,0.001,-0.002",
    "(nan+infj),NaN,Infinity",
    "-INF-.5i,-Infinity,-0.5",
    "(-0-0j),-0.0,-0.0"
  })
  void complexNumbersHaveEitherPartOrBoth(String text, double real, double imaginary) {
    assertEquals(new Complex(real, imaginary), valueOf("!core/complex-1.0.0 " + text));
  }

  @Test
  void integersBeyond64BitsAreExact() {
    assertEquals(BigInteger.TWO.pow(63), valueOf("9223372036854775808"));
    assertEquals(
        BigInteger.TWO.pow(64).negate(), Sample.node("-0x10000000000000000").asBigInteger());
    assertMismatch(() -> Sample.node("9223372036854775808").asLong(), "/a");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"+|[]|0", "+|[4294967295]|4294967295", "-|[1, 0, 2]|-36893488147419103233"})
  void theIntegerTagJoinsItsWordsLowestFirst(String sign, String words, BigInteger expected) {
    String array = Sample.NDARRAY + "{data: " + words + ", datatype: uint32}";
    Node node = Sample.node("!core/integer-1.1.0 {sign: '" + sign + "', words: " + array + "}");
    assertEquals(expected, node.asBigInteger());
  }

  @Test
  void anIntegerReadsAsADoubleOnlyWhenExact() {
    assertEquals(0x1p53, Sample.node("9007199254740992").asDouble());
    assertMismatch(() -> Sample.node("9007199254740993").asDouble());
    assertMismatch(() -> Sample.node("9223372036854775807").asDouble());
  }

  @Test
  void askingForTheWrongTypeNamesTheFileAndPlace() {
    assertMismatch(() -> Sample.node("1.5").asLong(), Sample.NAME, "/a", "integer");
    assertMismatch(() -> Sample.node("12").asString(), "/a", "string");
    assertMismatch(() -> Sample.node("1").asBoolean(), "/a", "boolean");
    assertMismatch(() -> Sample.node("[1]").asMap(), "/a", "mapping");
    assertMismatch(() -> Sample.node("{b: 1}").asArray(), "/a", "array");
  }

  @Test
  void binaryIsDecoded() {
    assertArrayEquals(new byte[] {0, 1, 2, -1}, (byte[]) valueOf("!!binary |\n  AAEC\n  /w=="));
  }

  @Test
  void theLineSeparatorsOfYaml11AreRead() {
    assertEquals("a\u2028b\u2029c\\L", valueOf("\"a\\Lb\\Pc\\\\L\""));
    assertEquals("a\\Lb", valueOf("'a\\Lb'"));
    assertEquals("a\u2028b", valueOf("'a\u2028  b'"));
    Refusals.assertUnsupported(() -> valueOf("|2 # why\n\u2028  b"), "U+2028");
  }
}
