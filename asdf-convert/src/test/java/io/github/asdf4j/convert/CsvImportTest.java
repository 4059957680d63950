package io.github.asdf4j.convert;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.Datatype.Kind;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Scan;
import io.github.asdf4j.astro.Table;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** CSV and TSV as input. In the cases a slash ends a line. */
class CsvImportTest {
  private Path folder = Path.of("");

  @BeforeEach
  void useFolder(@TempDir Path temporary) {
    folder = temporary;
  }

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text.replace('/', '\n'));
  }

  private static String rows(Scan scan) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Export.defaults().withGuard(false).write(scan, out, "csv");
    return out.toString(StandardCharsets.UTF_8).replace('\n', '/');
  }

  private static String rows(Path file) {
    try (Import input = Import.open(file)) {
      return rows(input.scan());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          9007199254740993/-1/NA | int64 | 9007199254740993/-1/
          18446744073709551615//1 | uint64 | 18446744073709551615//1
          18446744073709551615/-1 | ucs4[20] | "18446744073709551615"/"-1"
          18446744073709551616/1 | ucs4[20] | "18446744073709551616"/"1"
          9007199254740993/0.5 | ucs4[16] | "9007199254740993"/"0.5"
          9007199254740993.0/1 | ucs4[18] | "9007199254740993.0"/"1"
          007/8 | ucs4[3] | "007"/"8"
          12e345/1 | ucs4[6] | "12e345"/"1"
          1d/0x1 | ucs4[3] | "1d"/"0x1"
          NA/NA | ucs4[2] | "NA"/"NA"
          1/NaN/-Inf/.5/1E3/\u22122 | float64 | 1.0/nan/-inf/0.5/1000.0/-2.0
          TRUE/false/ | bool8 | true/false/
          2024-02-29/1969-12-31 23:59:59.5 | int64 | 2024-02-29T00:00:00.000000/1969-12-31T23:59:59.500000
          2024-01-01T01:00+02:00/NaT | int64 | 2023-12-31T23:00:00.000000/
          2023-02-29 | ucs4[10] | "2023-02-29"
          """)
  void aTypeHoldsEveryCell(String cells, String type, String expected) throws IOException {
    try (Import input = Import.open(file("a.csv", "v,i/" + cells.replace("/", ",0/") + ",0"))) {
      assertEquals(type, input.table().column("v").values().datatype().toString());
      assertEquals("\"v\",\"i\"/" + expected.replace("/", ",0/") + ",0/", rows(input.scan()));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\ufeffn,x,s\r/1,2.5,a\r/2,,b\r/",
        "n;x;s/1;2,5;a/2;;b",
        "n\tx\ts/1\t2.5\ta/2\t\tb/",
        "sep=;/n;x;s/1;2,5;a/2;;b/",
        "# it's \"odd/#/n,x,s/1,2.5,a/# more/2,,b",
        "# n,x,s/1,2.5,a/2,,b",
        "Halos,,/,,/n,x,s/1,2.5,a/,,//2,,b/,,",
        "Halos, all of them//n;x;s/1;2,5;a/2;;b",
        "n,x,s,,/1,2.5,a,,/2,,b,,",
        " n , x , s / 1 , 2.5 , \"a\" / 2 ,  , b ",
        "\"n\",\"x\",\"s\"/\"1\",\"2.5\",\"a\"/\"2\",\"\",\"b\""
      })
  void aFileAsPeopleSaveItGivesTheCleanTable(String text) throws IOException {
    assertEquals("\"n\",\"x\",\"s\"/1,2.5,\"a\"/2,,\"b\"/", rows(file("A.CSV", text)));
  }

  @Test
  void everyColumnGetsANameOfItsOwn() throws IOException {
    assertEquals(
        "\"col1\",\"a\",\"a_3_3\",\"a_3\"/1,2,3,4/", rows(file("a.tsv", "\ta\ta\ta_3/1\t2\t3\t4")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a,b/1,2/3 | line 3: expected 2 cells
          a,b/1,2,3/4,5,6 | line 2: expected 2 cells
          a,b/1,2/3,"x/4,5 | line 3: a quote
          1,2/3,4 | line 1: there are values in place of names
          a,b/1,2/a,b/3,4 | line 3: the header is repeated
          a;b/1;1,234 | line 2: "1,234" in the column "b"
          a;b/0,5;1.234 | line 2: "1.234" in the column "b"
          a,b;c/1,2;3 | sep=
          / | no line of names
          """)
  void doubtfulInputIsRefusedWithItsLine(String text, String cause) throws IOException {
    assertRefused(file("bad.csv", text), cause);
  }

  private static void assertRefused(Path file, String cause) {
    String message = assertThrows(AsdfException.class, () -> rows(file)).getMessage();
    assertTrue(message.contains("bad.csv") && message.contains(cause), message);
  }

  @ParameterizedTest
  @ValueSource(strings = {"ISO-8859-1", "UTF-16", "UTF-16LE"})
  void anotherEncodingIsRefused(String name) throws IOException {
    String text = name.endsWith("LE") ? "a,b\n1,e\n" : "a,b\n1,\u00e9\n";
    assertRefused(Files.write(folder.resolve("bad.csv"), text.getBytes(name)), "UTF-8");
  }

  @Test
  void filesJoinThoughOnlySomeHaveDecimals() throws IOException {
    List<Path> files =
        List.of(file("a.csv", "x,s/1,a"), file("b.tsv", "x\ts/2.5\tbb"), file("c.csv", "x,s/,c"));
    try (Scan scan = Import.scan(files)) {
      assertEquals("\"x\",\"s\"/1.0,\"a\"/2.5,\"bb\"/,\"c\"/", rows(scan));
    }
  }

  @Test
  void aBlankLineInOneColumnIsNamed() throws IOException {
    try (Import input = Import.open(file("a.csv", "inf/1//2"))) {
      assertEquals("\"inf\"/1/2/", rows(input.scan()));
      assertTrue(input.leftOut().get(0).endsWith("at line 3"), input.leftOut().toString());
    }
  }

  @Test
  void absurdSizesAreRefused() throws IOException {
    assertRefused(file("bad.csv", "a,".repeat(100_001)), "line 1: a row of over 100000 cells");
    assertRefused(file("bad.csv", "a,b/1," + "x".repeat(1_100_000)), "line 2: a value of over");
    assertRefused(file("bad.csv", "a/" + "x".repeat(500_000) + "/y".repeat(9999)), "1000 times");
  }

  @Test
  void theLastRowOfALargePackedFileDecidesTheType() throws IOException {
    Path packed = folder.resolve("a.csv.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(packed))) {
      String text =
          IntStream.range(0, 50_000)
              .mapToObj(i -> i + "," + -i + "," + "x".repeat(99) + "\n")
              .collect(Collectors.joining("", "v[0],v[1],s\n", "0.5,,\n"));
      out.write(text.getBytes(StandardCharsets.UTF_8));
    }
    try (Import input = Import.open(packed)) {
      assertArrayEquals(
          IntStream.range(7, 50_000)
              .boxed()
              .flatMap(i -> Stream.of(i, -i))
              .mapToDouble(i -> i)
              .toArray(),
          input.table().column("v").values().unmasked().slice("7:50000").readDoubles());
      assertEquals("\"v[0]\",\"v[1]\",\"s\"/0.5,,/", rows(input.scan().where("v[0] == 0.5")));
    }
  }

  @ParameterizedTest
  @MethodSource(Sample.KINDS)
  void anExportComesBackWithItsValues(Kind kind, boolean masked) throws IOException {
    Sample sample = Sample.of(kind, masked, 40, 2, 3);
    String expected = Files.readString(sample.export(folder.resolve("a.csv"))).replace('\n', '/');
    assertEquals(expected, rows(folder.resolve("a.csv")));
    assertEquals(expected, rows(sample.export(folder.resolve("a.ecsv"))));
    try (Import csv = Import.open(folder.resolve("a.csv"));
        Import ecsv = Import.open(folder.resolve("a.ecsv"))) {
      assertArrayEquals(new long[] {40, 2, 3}, csv.table().column("v").values().shape());
      assertEquals(sample.array().datatype(), ecsv.table().column("v").values().datatype());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"12|1.10|", "=1+1|'=1|''@a|'b| -c", "#a|true|2024-01-01| x |a\r\nb"})
  void exportedTextStaysAsItWas(String cells) {
    String[] texts = cells.split("\\|", -1);
    NdArray values = NdArray.of(texts);
    for (String name : List.of("a.csv", "a.ecsv")) {
      Table table = Sample.table(Column.of("=a", values), Column.of("b", values));
      Export.defaults().withGuard(false).write(table, folder.resolve(name));
      try (Import input = Import.open(folder.resolve(name))) {
        assertArrayEquals(texts, input.table().column("=a").values().readStrings());
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"a|b c", "a|b|c,d", "a|1", "a;b", "1|b |c\"", "\u00e9 (m)", "a|b\nc"})
  void exportedTextStaysTextUnderAnyHeadings(String headings) {
    List<String> names = List.of(headings.split("\\|"));
    String[] texts = {"12", "", "1.10"};
    Path file = folder.resolve("a.csv");
    Column[] columns =
        names.stream().map(name -> Column.of(name, NdArray.of(texts))).toArray(Column[]::new);
    Export.defaults().write(Sample.table(columns), file);
    try (Import input = Import.open(file)) {
      for (String name : names) {
        assertArrayEquals(texts, input.table().column(name).values().readStrings());
      }
    }
  }

  @Test
  void exportedTextStaysTextBesideMissingNumbers() throws IOException {
    assertEquals("\"s\",\"n\"/\"12\",/\"\",/", rows(file("a.csv", "\"s\",\"n\"/\"12\",/\"\",/")));
  }

  @Test
  void anApostropheIsKept() throws IOException {
    assertEquals("\"'=a\",\"n\"/\"'=x\",1/", rows(file("a.csv", "\"'=a\",n/\"'=x\",1")));
    Path file = folder.resolve("b.csv");
    Export.defaults().write(Sample.table(Column.of("a", NdArray.of(new String[] {"'=x"}))), file);
    assertEquals("a/\"'=x\"/", rows(file));
  }

  @Test
  void anExportedRowOfMissingValuesIsKept() {
    NdArray values =
        NdArray.of(new long[] {1, 2}).withMask(NdArray.of(new boolean[] {true, false}));
    Path file = folder.resolve("a.csv");
    Export.defaults().write(Sample.table(Column.of("a", values), Column.of("b", values)), file);
    assertEquals("\"a\",\"b\"/,/2,2/", rows(file));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          datatype: int8}/a/1/300 | line 7: "300" in the column "a" is not int8
          datatype: string, subtype: 'int8[2]'}/a/[1] | line 6: "[1]" in the column "a"
          datatype: int8}/b/1 | line 5: the names differ
          datatype: int8}/a/1 2 | line 6: expected 1 cells
          datatype: string, subtype: 'int8[9999,9999]'}/a | elements in a cell
          datatype: ]}/a | line 4
          """)
  void ecsvIsHeldToItsHeader(String rest, String cause) throws IOException {
    assertRefused(file("bad.csv", "# %ECSV 1.0/# ---/# datatype:/# - {name: a, " + rest), cause);
  }
}
