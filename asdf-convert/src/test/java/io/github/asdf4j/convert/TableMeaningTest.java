package io.github.asdf4j.convert;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Table;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TableMeaningTest {
  private static final String ASDF = "tag:stsci.edu:asdf/";

  @TempDir Path folder;

  private static Node tagged(String tag, Map<String, ?> entries) {
    return Node.of(entries).withTag(ASDF + tag);
  }

  private static Table one(NdArray values) {
    return Table.of(List.of(Column.of("a", values)), Node.of(Map.of()));
  }

  private static NdArray bytes(byte[] text) {
    Datatype type = Datatype.string(Datatype.Kind.ASCII, text.length);
    return NdArray.produced(type, new long[] {1}, (start, into) -> into.put(text));
  }

  private static Table times(String format, String scale, double... values) {
    Map<String, ?> time = Map.of("format", format, "scale", scale, "value", NdArray.of(values));
    return Table.of(Node.of(Map.of("t", tagged("time/time-1.4.0", time))));
  }

  private static void assertSays(String part, String message) {
    assertTrue(message.contains(part), message);
  }

  private List<String> write(Table table, String name) {
    return Export.defaults().write(table, folder.resolve(name));
  }

  private List<String> csvRows() throws IOException {
    return Files.readAllLines(folder.resolve("o.csv")).stream().skip(1).toList();
  }

  @Test
  void aJavaCallerIsAskedForAPointerAndNotForAnOption(@TempDir Path folder) {
    Path path = folder.resolve("two.asdf");
    Map<String, Object> table = Map.of("x", NdArray.of(new int[2]), "y", NdArray.of(new int[2]));
    Map<String, Object> other = Map.of("x", NdArray.of(new int[3]), "y", NdArray.of(new int[3]));
    Asdf.write(Node.of(Map.of("a", table)).with("/b", other), path);
    try (Import file = Import.open(path)) {
      assertEquals(
          path + ": there are 2 tables: /a, /b; give the pointer of one",
          assertThrows(MismatchException.class, file::table).getMessage());
    }
  }

  @Test
  void takesAListOfOneValueForEachRowAsAColumn() {
    Table table =
        Table.of(
            Node.of(
                Map.of(
                    "ra", NdArray.of(new double[] {1, 2}),
                    "name", List.of("x", "y"),
                    "mixed", List.of("x", 1),
                    "bands", List.of("g", "r", "i"))));
    assertEquals(List.of("x", "y"), List.of(table.column("name").values().readStrings()));
    assertEquals(Set.of("mixed", "bands"), table.metadata().asMap().keySet());
  }

  @Test
  void givesARomanCatalogueItsProductsMeta() {
    Node column =
        tagged("table/column-1.2.0", Map.of("name", "id", "data", NdArray.of(new long[] {1})));
    Node table = tagged("table/table-1.2.0", Map.of("columns", List.of(column)));
    Node tree =
        Node.of(Map.of("roman", Map.of("meta", Map.of("telescope", "ROMAN"), "catalog", table)));
    assertEquals(
        "ROMAN",
        Table.in(tree)
            .values()
            .iterator()
            .next()
            .metadata()
            .at("/roman/meta/telescope")
            .asString());
  }

  @Test
  void passesOverACubeBesideAHeader() {
    NdArray cube =
        NdArray.produced(
            Datatype.of(Datatype.Kind.FLOAT32), new long[] {4, 4, 4}, (start, into) -> {});
    assertEquals(
        Map.of(),
        Table.in(Node.of(Map.of("data", Map.of("density", cube), "header", Map.of("BoxSize", 1)))));
  }

  @Test
  void readsBytesAsUtf8() throws IOException {
    NdArray name = bytes("Müller".getBytes(UTF_8));
    assertEquals(List.of("Müller"), List.of(name.readStrings()));
    assertEquals(List.of(), write(one(name), "o.csv"));
    assertEquals(List.of("\"Müller\""), csvRows());
    assertSays(
        "not UTF-8",
        assertThrows(
                MismatchException.class,
                () -> write(one(bytes("Müller".getBytes(ISO_8859_1))), "o.csv"))
            .toString());
  }

  @Test
  void guardsOnlyFormulasAndSaysSo() throws IOException {
    Table table =
        one(NdArray.of(new String[] {"'Oumuamua", "-12:30:00", "-", "+PSF", "-1+2", " =A1"}));
    assertSays("spreadsheet", write(table, "o.csv").toString());
    assertEquals(
        List.of("\"'Oumuamua\"", "\"-12:30:00\"", "\"-\"", "\"'+PSF\"", "\"'-1+2\"", "\"' =A1\""),
        csvRows());
    assertEquals(
        List.of(), Export.defaults().withGuard(false).write(table, folder.resolve("o.csv")));
    assertTrue(csvRows().containsAll(List.of("\"+PSF\"", "\" =A1\"")));
  }

  @Test
  void refusesAMissingValueThatLooksLikeAnEmptyString() {
    NdArray names =
        NdArray.of(new String[] {"", "x"}).withMask(NdArray.of(new boolean[] {false, true}));
    assertSays(
        "empty string",
        assertThrows(MismatchException.class, () -> write(one(names), "o.csv")).toString());
    assertFalse(Files.exists(folder.resolve("o.csv")));
  }

  @Test
  void roundsNoTimeInAnOutput() throws IOException {
    Table fine = times("cxcsec", "tt", 1000.0, 1000.0000002);
    assertEquals(Optional.of("tt"), fine.column("t").timeScale());
    write(fine, "o.csv");
    assertEquals(List.of("1000.0", "1000.0000002"), csvRows());
    write(fine.slice(1, 2), "o.asdf");
    try (AsdfFile file = Asdf.open(folder.resolve("o.asdf"))) {
      Node time = file.tree().at("/data/columns/0");
      assertEquals("cxcsec", time.at("/format").asString());
      assertEquals(1000.0000002, time.at("/value").asArray().readDoubles()[0]);
    }
  }

  @Test
  void keepsLongDurationsThatAreNanosecondsApart() {
    Node delta =
        Node.of(
                Map.of(
                    "jd1",
                    NdArray.of(new double[] {16384, 16384}),
                    "jd2",
                    NdArray.of(new double[] {0, 0x1p-42})))
            .withTag("tag:astropy.org:astropy/time/timedelta-1.0.0");
    Table table = Table.of(Node.of(Map.of("d", delta)));
    assertEquals(16384.0, table.column("d").values().readDoubles()[1]);
    assertEquals(
        List.of("16384", "16384.0000000000002273736754432"),
        List.of(table.unrounded().column("d").values().readStrings()));
  }

  @Test
  void writesWholeMicrosecondsAsTimes() throws IOException {
    write(times("mjd", "utc", 60000.12345678), "o.csv");
    assertEquals(List.of("2023-02-25T02:57:46.665792"), csvRows());
    write(times("unix", "utc", 1700000000.123456), "o.csv");
    assertEquals(List.of("2023-11-14T22:13:20.123456"), csvRows());
  }

  @Test
  void keepsOrNamesAColumnsOwnMetadata() {
    Node column =
        tagged(
            "table/column-1.2.0",
            Map.of(
                "data",
                NdArray.of(new long[] {1}),
                "format",
                "%03d",
                "meta",
                Map.of("ucd", "meta.id")));
    Table table = Table.of(Node.of(Map.of("id", column)));
    assertEquals(
        List.of("left out the format of id", "left out the meta of id"), write(table, "o.csv"));
    assertEquals(List.of(), write(table, "o.asdf"));
    try (AsdfFile file = Asdf.open(folder.resolve("o.asdf"))) {
      assertEquals("meta.id", file.tree().at("/data/columns/0/meta/ucd").asString());
      assertEquals("%03d", file.tree().at("/data/columns/0/meta/__format__").asString());
      assertEquals(
          "%03d",
          Table.of(file.tree().at("/data")).column("id").metadata().at("/format").asString());
    }
  }

  @Test
  void marksAMissingTimeInNpyAndAsksBeforeDroppingOtherMasks() throws IOException {
    NdArray masked = NdArray.of(new long[] {5}).withMask(NdArray.of(new boolean[] {true}));
    write(
        Table.of(List.of(Column.of("t", masked).withTimeScale("utc")), Node.of(Map.of())), "o.npy");
    byte[] npy = Files.readAllBytes(folder.resolve("o.npy"));
    assertEquals(
        Long.MIN_VALUE,
        ByteBuffer.wrap(npy).order(ByteOrder.LITTLE_ENDIAN).getLong(npy.length - 8));
    assertSays(
        "withAcceptLoss(true)",
        assertThrows(MismatchException.class, () -> write(one(masked), "o.npy")).toString());
    assertSays(
        "missing values",
        Export.defaults()
            .withAcceptLoss(true)
            .write(one(masked), folder.resolve("o.npy"))
            .toString());
  }

  @Test
  void describesTheSiteOfAFrameAndSpellsPlainMagnitudes() {
    Node magnitudes =
        Node.of(Map.of("unit", "")).withTag("tag:astropy.org:astropy/units/magunit-1.0.0");
    NdArray values = NdArray.of(new double[] {1});
    Node site =
        Node.of(Map.of("x", tagged("unit/quantity-1.3.0", Map.of("value", 4.5, "unit", "m"))));
    Node sky =
        Node.of(
                Map.of(
                    "alt",
                    tagged("unit/quantity-1.3.0", Map.of("value", values, "unit", "deg")),
                    "location",
                    site))
            .withTag("tag:astropy.org:astropy/coordinates/skycoord-1.0.0");
    Table table =
        Table.of(
            Node.of(
                Map.of(
                    "c",
                    sky,
                    "m",
                    tagged("unit/quantity-1.3.0", Map.of("value", values, "unit", magnitudes)))));
    assertEquals(Optional.of("location (x 4.5 m)"), table.column("c.alt").description());
    assertEquals(Optional.of("mag(1)"), table.column("m").unit());
  }
}
