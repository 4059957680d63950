package io.github.asdf4j.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.Block;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.Datatype.Field;
import io.github.asdf4j.Datatype.Kind;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.WriteOptions;
import io.github.asdf4j.astro.Scan;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.convert.Export;
import io.github.asdf4j.convert.Import;
import io.github.asdf4j.convert.TableWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScanExportTest {
  private static final Export EXPORT = Export.defaults();
  private static final int FIELDS = 25;
  private static final Datatype RECORD =
      Datatype.record(
          IntStream.range(0, FIELDS)
              .mapToObj(i -> new Field("f" + i, Datatype.of(Kind.INT32)))
              .toList());

  private Path folder;

  @BeforeEach
  void takeFolder(@TempDir Path temporary) {
    folder = temporary;
  }

  static List<String> formats() {
    return List.of("parquet", "csv", "fits", "npy", "npz", "asdf");
  }

  private static NdArray counting(int rows) {
    ByteBuffer bytes = ByteBuffer.allocate(RECORD.size() * rows).order(ByteOrder.LITTLE_ENDIAN);
    IntStream.range(0, FIELDS * rows).forEach(bytes::putInt);
    return NdArray.of(RECORD, bytes.flip(), rows);
  }

  private static byte[] stored(Object data, WriteOptions options) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Asdf.write(Node.of(Map.of("data", data)), out, options);
    return out.toByteArray();
  }

  private Path halos() {
    Path file = folder.resolve("halos.asdf");
    Map<String, Object> header = Map.of("BoxSize", 32, "cleaned_halos", true);
    Asdf.write(
        Node.of(Map.of("data", Map.of("N", NdArray.of(new int[] {5, 50, 500})), "header", header)),
        file);
    return file;
  }

  @ParameterizedTest
  @MethodSource("formats")
  void aTableOfRecordsIsReadAndCheckedInOnePass(String format) {
    byte[] bytes = stored(counting(200_000), WriteOptions.defaults().withCodec("lz4"));
    CheckCostTest.Counted source =
        new CheckCostTest.Counted(CheckedFile.source(bytes), new AtomicLong());
    try (AsdfFile file = Asdf.open(source, ReadOptions.defaults())) {
      Table table = Table.of(file.tree().at("/data"));
      source.bytes().set(0);
      EXPORT.write(table, folder.resolve("out." + format));
    }
    assertEquals(1, (double) source.bytes().get() / bytes.length, 0.01);
  }

  @ParameterizedTest
  @MethodSource("formats")
  void aStatefulProducerIsAskedOnceForEachRow(String format) throws IOException {
    int rows = 200_000;
    AtomicInteger next = new AtomicInteger();
    NdArray produced =
        NdArray.produced(
            RECORD,
            new long[] {rows},
            (start, into) -> {
              while (into.hasRemaining()) {
                into.putInt(next.getAndIncrement());
              }
            });
    Path expected = folder.resolve("expected." + format);
    Path actual = folder.resolve("actual." + format);
    EXPORT.write(Table.of(Node.of(counting(rows))), expected);
    EXPORT.write(Table.of(Node.of(produced)), actual);
    assertEquals(FIELDS * rows, next.get());
    assertEquals(-1, Files.mismatch(expected, actual));
  }

  @ParameterizedTest
  @MethodSource("formats")
  void noValueOfADamagedBlockReachesAStream(String format) {
    byte[] bytes = stored(counting(200_000), WriteOptions.defaults());
    bytes[bytes.length - 1000] ^= 1;
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (AsdfFile file = Asdf.open(CheckedFile.source(bytes), ReadOptions.defaults())) {
      Table table = Table.of(file.tree().at("/data"));
      assertThrows(DamagedFileException.class, () -> EXPORT.write(table, out, format));
    }
    assertEquals(0, out.size());
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "fits", "asdf"})
  void anExportRecordsItsSourceAndConditionButNoFolder(String format) throws IOException {
    Path file = folder.resolve("out." + format);
    try (Import halos = Import.open(halos())) {
      EXPORT.write(halos.scan().where("N > 10"), file);
    }
    String content = Files.readString(file, StandardCharsets.ISO_8859_1);
    assertTrue(content.contains("halos.asdf") && content.contains("N > 10"));
    assertTrue(content.toLowerCase(Locale.ROOT).contains("cleaned_halos"));
    assertFalse(content.contains(String.valueOf(folder.getFileName())));
  }

  @Test
  void thePlainLayoutIsDataAndHeaderAndMayBeReplaced() {
    Path file = folder.resolve("out.asdf");
    Export plain = EXPORT.withLayout("plain").withCodec("blosc").withDialect("abacus");
    try (Import halos = Import.open(halos())) {
      Table table = halos.table();
      Table withUnit = Table.of(List.of(table.column("N").withUnit("kg")), table.metadata());
      assertEquals(List.of("left out the units of N"), plain.write(withUnit, file));
      plain.write(halos.scan().where("N > 10"), file);
    }
    try (AsdfFile back = Asdf.open(file)) {
      NdArray column = back.tree().at("/data/N").asArray();
      assertArrayEquals(new int[] {50, 500}, column.readInts());
      assertEquals("blsc", column.block().orElseThrow().label());
      assertEquals(32, back.tree().at("/header/BoxSize").asLong());
    }
  }

  @Test
  void storedColumnsKeepTheirCodecBesideTextAndMasks() {
    NdArray masked = NdArray.of(new int[2]).withMask(NdArray.of(new boolean[] {true, false}));
    Map<String, NdArray> columns = Map.of("n", masked, "s", NdArray.of(new String[] {"a", "b"}));
    byte[] bytes = stored(columns, WriteOptions.defaults().withCodec("zlib"));
    Path file = folder.resolve("out.asdf");
    try (AsdfFile source = Asdf.open(CheckedFile.source(bytes), ReadOptions.defaults())) {
      EXPORT.write(Table.of(source.tree().at("/data")), file);
    }
    try (AsdfFile back = Asdf.open(file)) {
      assertEquals(List.of("zlib"), back.blocks().stream().map(Block::label).distinct().toList());
    }
  }

  @Test
  void choicesOfAsdfAreRefusedElsewhere() {
    Path csv = folder.resolve("out.csv");
    assertThrows(IllegalArgumentException.class, () -> EXPORT.withLayout("plain").open(csv));
    assertThrows(IllegalArgumentException.class, () -> EXPORT.withTile(8).open(csv));
    Path asdf = folder.resolve("out.asdf");
    assertThrows(IllegalArgumentException.class, () -> EXPORT.withLayout("flat").open(asdf));
  }

  @Test
  void neitherAScanNorABatchReplacesItsInput() throws IOException {
    Path file = folder.resolve("records.asdf");
    byte[] before = stored(counting(3), WriteOptions.defaults());
    Files.write(file, before);
    try (Import input = Import.open(file);
        TableWriter out = EXPORT.open(file)) {
      Scan cut = input.scan().where("f0 > 0");
      assertThrows(IllegalArgumentException.class, () -> EXPORT.write(cut, file));
      out.write(Table.of(Node.of(counting(1))));
      assertThrows(IllegalArgumentException.class, () -> out.write(input.table()));
    }
    assertArrayEquals(before, Files.readAllBytes(file));
  }
}
