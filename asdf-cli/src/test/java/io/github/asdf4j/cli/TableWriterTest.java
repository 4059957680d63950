package io.github.asdf4j.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.MismatchException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.convert.Export;
import io.github.asdf4j.convert.Import;
import io.github.asdf4j.convert.TableWriter;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Batches of any size make the file that the whole table would, or none. */
class TableWriterTest {
  private static final Export EXPORT = Export.defaults();

  private Path folder;

  @BeforeEach
  void takeFolder(@TempDir Path temporary) {
    folder = temporary;
  }

  private static Table table(Column... columns) {
    return Table.of(List.of(columns), Node.of(Map.of()));
  }

  private static Table numbers(int from, int to) {
    long[] id = LongStream.range(from, to).toArray();
    double[] pair = LongStream.range(2L * from, 2L * to).mapToDouble(Math::sqrt).toArray();
    boolean[] missing = new boolean[id.length];
    for (int i = 0; i < id.length; i++) {
      missing[i] = id[i] % 1000 == 7;
    }
    return table(
        Column.of("id", NdArray.of(id).withMask(NdArray.of(missing))),
        Column.of("pair", NdArray.of(pair, id.length, 2)));
  }

  private static Column text(String... values) {
    return Column.of("name", NdArray.of(values));
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> all = Files.list(folder)) {
      return all.toList();
    }
  }

  private Path written(Export export, String name, Table... batches) {
    Path file = folder.resolve(name);
    try (TableWriter out = export.open(file)) {
      Arrays.stream(batches).forEach(out::write);
      assertFalse(Files.exists(file));
      out.finish();
    }
    return file;
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "csv", "fits", "npy", "npz", "asdf"})
  void anyBatchesThreadsOrStreamGiveTheBytesOfTheWholeTable(String format) throws IOException {
    Export export = EXPORT.withAcceptLoss(true);
    int rows = format.equals("parquet") ? 1_100_000 : 40_000;
    Path whole = folder.resolve("whole." + format);
    export.withThreads(1).write(numbers(0, rows), whole);
    Path parts =
        written(
            export.withThreads(4),
            "parts." + format,
            numbers(0, 0),
            numbers(0, 1),
            numbers(1, 513),
            numbers(513, 513),
            numbers(513, rows - 3).select(List.of("pair", "id")),
            numbers(rows - 3, rows));
    assertEquals(-1, Files.mismatch(whole, parts));
    ByteArrayOutputStream stream = new ByteArrayOutputStream();
    export.write(numbers(0, rows), stream, format);
    assertArrayEquals(Files.readAllBytes(whole), stream.toByteArray());
    assertEquals(2, files().size());
  }

  @ParameterizedTest
  @ValueSource(strings = {"fits", "npy", "asdf"})
  void textMayGrowAndShrink(String format) {
    Table[] batches = {table(text("a", "b")), table(text("Andromeda")), table(text("M31", "c"))};
    try (Import back = Import.open(written(EXPORT, "out." + format, batches))) {
      assertArrayEquals(
          new String[] {"a", "b", "Andromeda", "M31", "c"},
          back.table().column("name").values().readStrings());
    }
  }

  @Test
  void aMaskMayComeAndGoExceptInParquet() throws IOException {
    NdArray masked = NdArray.of(new int[] {3, 4}).withMask(NdArray.of(new boolean[] {true, false}));
    Table[] batches = {
      table(Column.of("n", NdArray.of(new int[] {1, 2})), text("a", "b")),
      table(Column.of("n", masked), text("c", "wider")),
      table(Column.of("n", NdArray.of(new int[] {5})), text("e"))
    };
    String refusal =
        assertThrows(MismatchException.class, () -> written(EXPORT, "out.parquet", batches))
            .getMessage();
    assertTrue(refusal.contains("the column n has a mask"), refusal);
    assertEquals(List.of(), files());
    assertEquals(
        List.of("\"n\",\"name\"", "1,\"a\"", "2,\"b\"", ",\"c\"", "4,\"wider\"", "5,\"e\""),
        Files.readAllLines(written(EXPORT, "out.csv", batches)));
    try (Import back = Import.open(written(EXPORT, "out.asdf", batches))) {
      assertArrayEquals(
          new int[] {1, 2, -1, 4, 5}, back.table().column("n").values().filled(-1).readInts());
    }
  }

  @Test
  void aBatchWithOtherColumnsIsRefusedByNameAndEndsTheWriter() throws IOException {
    Column mass = Column.of("mass", NdArray.of(new double[] {1}));
    for (Table other :
        List.of(
            table(text("a")),
            table(text("a"), mass.withUnit("kg")),
            table(text("a"), Column.of("mass", NdArray.of(new float[] {1}))),
            table(text("a"), Column.of("mass", NdArray.of(new double[2], 1, 2))),
            table(text("a"), mass, mass.withName("mass2")))) {
      try (TableWriter out = EXPORT.open(folder.resolve("out.csv"))) {
        out.write(table(text("a"), mass));
        String refusal = assertThrows(MismatchException.class, () -> out.write(other)).getMessage();
        assertTrue(refusal.contains("batch 2") && refusal.contains("column mass"), refusal);
        assertThrows(IllegalStateException.class, out::finish);
      }
    }
    assertEquals(List.of(), files());
  }

  @Test
  void metadataInWhichBatchesDifferIsLeftOutAndNamed() {
    Path file = folder.resolve("out.asdf");
    try (TableWriter out = EXPORT.open(file)) {
      for (int z = 0; z < 3; z++) {
        out.write(Table.of(List.of(text("a")), Node.of(Map.of("z", z, "box", 32))));
      }
      assertEquals(List.of("left out the metadata in which the sources differ: z"), out.finish());
    }
    try (Import back = Import.open(file)) {
      assertEquals(Set.of("box"), back.table().metadata().asMap().keySet());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "asdf"})
  void aWrongCodecIsRefusedBeforeAnyRow(String format) {
    Path file = folder.resolve("out." + format);
    assertThrows(IllegalArgumentException.class, () -> EXPORT.withCodec("nothing").open(file));
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "csv", "fits", "asdf"})
  void closedUnfinishedItLeavesTheOldFile(String format) throws IOException {
    Path file = Files.writeString(folder.resolve("out." + format), "old");
    try (TableWriter out = EXPORT.open(file)) {
      out.write(numbers(0, 100));
    }
    assertEquals("old", Files.readString(file));
    assertEquals(List.of(file), files());
  }

  /** Writes some rows, says so, and waits for its input to end. */
  static final class Stalled {
    private Stalled() {}

    public static void main(String[] args) throws IOException {
      try (TableWriter out = EXPORT.open(Path.of(args[0]))) {
        out.write(numbers(0, 50_000));
        System.out.println("midway");
        System.in.readAllBytes();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"asdf", "parquet"})
  void killedMidwayItLeavesNoOutput(String format) throws IOException, InterruptedException {
    Path file = folder.resolve("out." + format);
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classes =
        System.getProperty("java.class.path")
            + File.pathSeparator
            + System.getProperty("jdk.module.path", "");
    Process writer =
        new ProcessBuilder(java, "-cp", classes, Stalled.class.getName(), file.toString()).start();
    try {
      assertEquals("midway", writer.inputReader(StandardCharsets.UTF_8).readLine());
    } finally {
      writer.toHandle().destroyForcibly();
      writer.waitFor();
    }
    assertFalse(Files.exists(file));
    if (format.equals("asdf")) {
      assertEquals(List.of(), files(), "the spool is gone too");
    }
  }
}
