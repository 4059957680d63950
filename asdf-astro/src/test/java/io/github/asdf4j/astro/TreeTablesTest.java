package io.github.asdf4j.astro;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TreeTablesTest {
  private static final String FAULTY =
      "bad: !table {columns: [!column {data: !array [1]}, !column {data: !array [1, 2]}]}\n";

  private static Node tree(String yaml) {
    return Node.fromYaml(
        yaml.replace("!array", "!core/ndarray-1.1.0")
            .replace("!table", "!core/table-1.0.0")
            .replace("!column", "!core/column-1.0.0")
            .replace("!time", "!time/time-1.4.0"));
  }

  private static List<String> pointers(String yaml) {
    return List.copyOf(Table.in(tree(yaml)).keySet());
  }

  private static Column times(String node) {
    return Table.of(tree("t: !time " + node)).column("t");
  }

  @Test
  void rootCountsOnlyWithoutAnotherTable() {
    String loose = "a: !array [1, 2]\nb: !array [3, 4]\n";
    assertEquals(List.of(""), pointers(loose));
    assertEquals(
        List.of("/z", "/m"), pointers(loose + "z: !table {columns: []}\nm: {x: !array [1]}"));
  }

  @Test
  void imagesAndUnequalArraysAreNotTables() {
    assertEquals(List.of(), pointers("m: {data: !array [[1]], err: !array [[2]]}"));
    assertEquals(List.of(), pointers("m: {a: !array [1], b: !array [2, 3]}"));
  }

  @Test
  void siblingHeaderIsTheMetadata() {
    Table table = Table.in(tree("header: {z: 2}\ndata: {rv: !array [[1, 2]]}")).get("/data");
    assertEquals(2, table.metadata().at("/z").asLong());
  }

  @Test
  void faultyTableIsListedAndFailsWhenUsed() {
    Map<String, Table> tables = Table.in(tree(FAULTY + "good: {x: !array [1]}"));
    assertEquals(List.of("/bad", "/good"), List.copyOf(tables.keySet()));
    assertEquals("{/bad=a faulty table, /good=1 rows of [x]}", tables.toString());
    assertEquals("x [1]", tables.get("/good").column("x").toString());
    Table bad = tables.get("/bad");
    for (Executable use :
        List.<Executable>of(
            bad::rows,
            bad::columns,
            bad::metadata,
            bad::batches,
            () -> bad.column("col0"),
            () -> bad.select(List.of()),
            () -> bad.slice(0, 0))) {
      String message = assertThrows(MismatchException.class, use).getMessage();
      assertTrue(message.contains("/bad") && message.contains("col1 has 2 rows"), message);
    }
  }

  @Test
  void mappingAroundATablePointsToIt() {
    Node tree = Node.of(Map.of("data", Map.of("N", NdArray.of(new int[] {35, 36}))));
    assertEquals(
        "this mapping is not a table, but holds one at /data",
        assertThrows(MismatchException.class, () -> Table.of(tree)).getMessage());
  }

  @Test
  void mappingOfCutOffArraysIsAFaultyTable(@TempDir Path folder) throws IOException {
    Path path = folder.resolve("cut.asdf");
    Asdf.write(
        Node.of(
            Map.of(
                "a", Map.of("x", NdArray.of(new long[100])),
                "b", Map.of("x", NdArray.of(new long[100])),
                "c", Map.of("image", NdArray.of(new long[100], 10, 10)))),
        path);
    byte[] whole = Files.readAllBytes(path);
    Files.write(path, Arrays.copyOf(whole, whole.length - 1300));
    try (AsdfFile file = Asdf.open(path)) {
      Map<String, Table> tables = Table.in(file.tree());
      assertEquals(List.of("/a", "/b"), List.copyOf(tables.keySet()));
      assertEquals(100, tables.get("/a").rows());
      assertThrows(DamagedFileException.class, tables.get("/b")::rows);
    }
  }

  @Test
  void columnsMayLackTagsAndHoldPlainLists() {
    Table table =
        Table.of(
            tree(
                "!table {columns: [{name: a, data: !array [1], unit: m},"
                    + " !column {name: b, data: [2]}]}"));
    assertEquals(Optional.of("m"), table.column("a").unit());
    assertArrayEquals(new long[] {2}, table.column("b").values().readLongs());
  }

  @Test
  void timesAreReadInEverySpelling() {
    Column column =
        times(
            "[1970-01-02, '1970-01-01T00:00:01.000002000Z', '1970:002:00:01',"
                + " '1969-12-31 23:59:59.5+00:00']");
    assertArrayEquals(
        new long[] {86_400_000_000L, 1_000_002, 86_460_000_000L, -500_000},
        column.values().readLongs());
    assertArrayEquals(
        new long[] {1_500_000}, times("{format: unix, value: ['1.5']}").values().readLongs());
  }

  @Test
  void maskedTimesStayMissing() {
    NdArray values = times("{value: !array [null, '1970-01-01T00:00:01']}").values();
    assertArrayEquals(new long[] {-1, 1_000_000}, values.filled(-1).readLongs());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "['2016-12-31T23:59:60']",
        "['2016-12-31T23:59:59.0000001']",
        "['2015-02-29']",
        "['2015-02-28T00:00:00+01:00']",
        "{format: mjd, value: !array [57753.999995]}",
        "{format: gps, value: !array [1167264017.5]}",
        "{format: gps, value: !array [-4.0e+8]}",
        "{format: jd, value: !array [.nan]}",
        "{format: unix, value: !array [1.0e+30]}",
        "{format: stardate, value: !array [1.0]}"
      })
  void timesThatMicrosecondsCannotHoldStayAsStored(String node) {
    Column column = times(node);
    assertEquals(Optional.empty(), column.timeScale());
    Datatype.Kind kind = node.startsWith("[") ? Datatype.Kind.UCS4 : Datatype.Kind.FLOAT64;
    assertEquals(kind, column.values().datatype().kind());
    assertTrue(column.description().orElseThrow().endsWith("scale utc"));
  }

  @Test
  void timesThatAreNotChosenAreNotRead() {
    NdArray unreadable =
        NdArray.produced(
            Datatype.of(Datatype.Kind.FLOAT64),
            new long[] {2},
            (start, into) -> {
              throw new AssertionError("the times were read");
            });
    Node time =
        Node.of(Map.of("format", "mjd", "value", unreadable))
            .withTag("tag:stsci.edu:asdf/time/time-1.4.0");
    Table table = Table.in(Node.of(Map.of("t", time, "n", NdArray.of(new int[] {4, 5})))).get("");
    assertArrayEquals(
        new int[] {5}, table.slice(1, 2).select(List.of("n")).column("n").values().readInts());
  }
}
