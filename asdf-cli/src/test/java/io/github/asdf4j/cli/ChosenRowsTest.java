package io.github.asdf4j.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.WriteOptions;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Conditions and columns in {@code get} and {@code stats}. */
class ChosenRowsTest {
  private static final String HALOS =
      """
      header: {Mass: 10}
      data:
        id: !array [1, 2, 3, 4]
        N: !array [50, 200, null, 400]
        when: !time/time-1.4.0 [2020-01-01, 2020-01-02, 2020-01-03, 2020-01-04]
      """;

  @TempDir Path folder;

  @Test
  void aConditionMayNameOtherColumnsAndTheHeader() throws IOException {
    Path file = Samples.file(folder, HALOS);
    assertEquals(
        "id\n--\n 2\n 4\n", Run.output("get", file, "--columns=id", "--where", "N * @Mass > 600"));
    assertEquals(
        "{\"id\": [2, 4]}\n",
        Run.output("get", file, "/data", "--columns=id", "--json", "--where", "N * @Mass > 600"));
    assertEquals(
        "{\"id\": []}\n", Run.output("get", file, "--columns=id", "--json", "--where=N < 0"));
    assertEquals("id\n--\n", Run.output("get", file, "--columns=id", "--where=N < 0"));
    Run.of("get", file, "--where=NN > 1").failed(1, "no column 'NN'");
    Run.of("get", file, "--where=N > 1", "--raw").failed(2, "--raw or --where");
  }

  @Test
  void theSliceComesFirstAndTheFillLast() throws IOException {
    Path file = Samples.file(folder, HALOS);
    assertEquals(
        "{\"id\": [2]}\n",
        Run.output("get", file, "--columns=id", "--json", "--where=N > 100", "--slice=:3"));
    assertEquals(
        "{\"id\": [4, 3]}\n",
        Run.output(
            "get", file, "--columns=id", "--json", "--where=when > '2020-01-02'", "--slice=::-1"));
    assertEquals(
        "{\"N\": [7]}\n",
        Run.output("get", file, "--columns=N", "--json", "--where=N is null", "--fill=7"));
  }

  @Test
  void statisticsAreByColumn() throws IOException {
    Path file = Samples.file(folder, HALOS);
    List<String> lines =
        Run.output("stats", file, "--where=id > 1")
            .lines()
            .map(line -> line.replaceAll(" +", " "))
            .toList();
    assertEquals("column type count missing NaN minimum maximum mean deviation", lines.get(0));
    assertEquals("N int64 3 1 0 200 400 300.0 100.0", lines.get(2));
    assertTrue(
        lines
            .get(3)
            .matches("when time 3 0 0 2020-01-02\\S* 2020-01-04\\S* 2020-01-03\\S* 70545.3046"),
        lines.get(3));
    assertEquals(
        "{\"pointer\": \"/data\", \"column\": \"id\", \"datatype\": \"int64\", \"count\": 2, \"missing\": 0,"
            + " \"nan\": 0, \"minimum\": 2, \"maximum\": 4, \"mean\": 3.0, \"deviation\": 1.0}\n",
        Run.output("stats", file, "--columns=id", "--where=N > 100", "--json"));
  }

  @Test
  void severalTablesNeedAPointer() throws IOException {
    Path file = Samples.file(folder, "a: {x: !array [1]}\nb: {x: !array [2]}");
    Run.of("stats", file, "--columns=x").failed(1, "such as /a or /b");
    assertTrue(Run.output("stats", file, "/a", "/b", "--columns=x").contains("/b x"));
  }

  @Test
  void batchesAreJoined() {
    int[] counts = IntStream.range(0, 2_200_000).toArray();
    Path file = folder.resolve("long.asdf");
    Asdf.write(
        Node.of(Map.of("t", Map.of("a", NdArray.of(counts), "b", NdArray.of(counts.clone())))),
        file);
    String where = "--where=a % 100 = 0";
    String list =
        IntStream.range(0, 22_000)
            .mapToObj(i -> "" + 100 * i)
            .collect(Collectors.joining(", ", "[", "]"));
    assertEquals(
        "{\"b\": " + list + ", \"a\": " + list + "}\n",
        Run.output("get", file, where, "--columns=b,a", "--json"));
    List<String> lines = Run.output("get", file, where, "--columns=b").lines().toList();
    assertEquals(
        List.of(22_002, "      0", "2199900"),
        List.of(lines.size(), lines.get(2), lines.get(22_001)));
    assertTrue(
        Run.output("stats", file, where, "--columns=b")
            .matches("(?s).*b +int32 +22000 +0 +0 +0 +2199900 +1099950.0 .*"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"get", "get --json", "stats"})
  void recordsAreFetchedOnce(String command) throws IOException {
    int rows = 20_000;
    Datatype type =
        Datatype.record(
            List.of("a", "b", "c").stream()
                .map(name -> new Datatype.Field(name, Datatype.of(Datatype.Kind.INT64)))
                .toList());
    byte[] noise = new byte[rows * type.size()];
    new Random(1).nextBytes(noise);
    Path file = folder.resolve("records.asdf");
    Asdf.write(
        Node.of(Map.of("t", NdArray.of(type, ByteBuffer.wrap(noise), rows))),
        file,
        WriteOptions.defaults().withCodec("zlib"));
    try (FileServer server = new FileServer()) {
      server.serve(CheckedFile.source(Files.readAllBytes(file)));
      Run.output((Object[]) (command + " " + server.url("a.asdf") + " --where=a>0").split(" ", -1));
      assertTrue(server.fraction() < 1.3, server.fraction() + " of the file was sent");
    }
  }

  @Test
  void columnsInOneBlockAreFetchedOnce() throws IOException {
    int rows = 100_000;
    ByteBuffer block = ByteBuffer.allocate(rows * 12);
    IntStream.range(0, rows).forEach(row -> block.putInt(row).putInt(-row).putInt(7));
    String view =
        "!array {source: 0, datatype: int32, byteorder: big, shape: [100000], strides: [12], offset: %d}";
    Path file =
        Samples.file(
            folder,
            "t:\n  a: "
                + view.formatted(0)
                + "\n  b: "
                + view.formatted(4)
                + "\n  c: "
                + view.formatted(8),
            block.array());
    try (FileServer server = new FileServer()) {
      server.serve(CheckedFile.source(Files.readAllBytes(file)));
      assertEquals(
          List.of(
              "/t/a int32 100000 0 0 0 99999 49999.5 28867.5135",
              "/t/b int32 100000 0 0 -99999 0 -49999.5 28867.5135",
              "/t/c int32 100000 0 0 7 7 7.0 0.0"),
          Run.output("stats", server.url("a.asdf")).replaceAll(" +", " ").lines().skip(1).toList());
      assertTrue(server.fraction() < 1.3, server.fraction() + " of the file was sent");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "t: {id: !array [1, 2], rag: !array [[1, 2], [3]]}",
        "t: !core/table-1.0.0 {columns: [!core/column-1.0.0 {name: rag, data: [[1, 2], [3]]},"
            + " !core/column-1.0.0 {name: id, data: !array [1, 2]}]}",
        "t: !<tag:astropy.org:astropy/table/table-1.1.0> {colnames: [id, rag],"
            + " columns: [!array [1, 2], !core/column-1.0.0 {data: [!array [1, 2], !array [3]]}]}"
      })
  void aRaggedColumnStopsOnlyWhatUsesIt(String tree) throws IOException {
    Path file = Samples.file(folder, tree);
    Path out = folder.resolve("out.csv");
    for (Run run :
        List.of(
            Run.of("get", file, "/t"),
            Run.of("stats", file, "--where=id > 0"),
            Run.of("convert", file, out))) {
      assertEquals("", run.failed(1, "'rag' cannot be read").failed(1, "--columns").out());
    }
    assertFalse(Files.exists(out));
    assertTrue(Run.of("inspect", file).out().contains("table of 2 rows"));
    assertEquals("id\n--\n 2\n", Run.output("get", file, "--columns=id", "--slice=1:"));
    Run.exported("convert", file, out, "--columns=id");
    assertEquals(List.of("\"id\"", "1", "2"), Files.readAllLines(out));
  }
}
