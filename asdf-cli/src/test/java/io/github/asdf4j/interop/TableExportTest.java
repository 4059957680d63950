package io.github.asdf4j.interop;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.Datatype.Kind;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.WriteOptions;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.convert.Export;
import io.github.asdf4j.convert.internal.asdf.AsdfTable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tables of every datatype, which {@code check_table_exports.py} builds again and compares. */
class TableExportTest {
  private static final int ROWS = 40;
  private static final Node NO_METADATA = Node.of(Map.of());
  private static final String[] WORDS = {
    "=1+1", "", "a,\"b\"\nc", "α😀\\x", "end ", "'q", " -2", "plain"
  };

  @TempDir Path folder;

  private static Table table(Column... columns) {
    return Table.of(List.of(columns), NO_METADATA);
  }

  private static Table everyType(byte[] noise, boolean masked) {
    List<Column> columns = new ArrayList<>();
    for (Kind kind : EnumSet.range(Kind.INT8, Kind.COMPLEX128)) {
      Datatype type = Datatype.of(kind);
      columns.add(
          Column.of(
              type.toString(),
              NdArray.of(type, ByteBuffer.wrap(noise, 0, ROWS * type.size()), ROWS)));
    }
    boolean[] flags = new boolean[ROWS];
    String[] words = new String[ROWS];
    long[] times = new long[ROWS];
    for (int i = 0; i < ROWS; i++) {
      flags[i] = i % 2 == 0;
      words[i] = WORDS[i % WORDS.length];
      times[i] = (i - 9) * 86_400_000_000_007L;
    }
    ByteBuffer letters = StandardCharsets.US_ASCII.encode("abc\0".repeat(ROWS));
    columns.add(Column.of("flag", NdArray.of(flags)));
    columns.add(Column.of("words", NdArray.of(words)));
    columns.add(Column.of("letters", NdArray.of(Datatype.string(Kind.ASCII, 2), letters, ROWS, 2)));
    columns.add(Column.of("time", NdArray.of(times)));
    columns.add(
        Column.of("matrix", NdArray.of(IntStream.range(0, 6 * ROWS).toArray(), ROWS, 2, 3)));
    columns.add(Column.of("small", NdArray.of(LongStream.range(0, ROWS).toArray()).asUnsigned()));
    columns.replaceAll(column -> described(masked ? masked(column) : column));
    Node metadata =
        Node.fromYaml(
            "{BoxSize: 2000.0, SimulationName: \"it's\", NAXIS1: 5, TZERO1: 7, ok: true, bad: .nan, who: Ångström,"
                + " list: [1], "
                + "k".repeat(55)
                + ": 0.1234567890123456, long: "
                + "x".repeat(200)
                + "}");
    return Table.of(columns, metadata);
  }

  private static Column described(Column column) {
    return switch (column.name()) {
      case "time" -> column.withTimeScale("tai");
      case "float32" -> column.withUnit("km.s**-1").withDescription("a speed");
      case "float64" -> column.withUnit("km / s");
      default -> column;
    };
  }

  private static Column masked(Column column) {
    boolean[] mask = new boolean[(int) column.values().size()];
    for (int i = 4; i < mask.length; i += 5) {
      mask[i] = true;
    }
    return Column.of(
        column.name(), column.values().withMask(NdArray.of(mask, column.values().shape())));
  }

  /** Every value of the narrow types occurs unmasked, and so do the ends of the wide ones. */
  private static Table crowded() {
    int rows = 5 << 16;
    byte[] bytes = new byte[rows];
    short[] shorts = new short[rows];
    int[] ints = new int[rows];
    for (int i = 0; i < rows; i++) {
      bytes[i] = (byte) i;
      shorts[i] = (short) i;
      ints[i] = i << 16;
    }
    return table(
        masked(Column.of("bytes", NdArray.of(bytes).asUnsigned())),
        masked(Column.of("shorts", NdArray.of(shorts))),
        masked(Column.of("ints", NdArray.of(ints))));
  }

  private void write(Table table, String... names) {
    for (String name : names) {
      Export.defaults().write(table, folder.resolve(name));
    }
  }

  @Test
  void pythonReadsEveryFormat() throws Exception {
    Python.assumePresent();
    byte[] noise = new byte[16 * ROWS];
    new Random(1).nextBytes(noise);
    Arrays.fill(noise, 0, 8, (byte) 0);
    Arrays.fill(noise, 8, 16, (byte) -1);
    Files.write(folder.resolve("noise.bin"), noise);
    Table plain = everyType(noise, false);
    Table masked = everyType(noise, true);
    // The words need escapes in FITS.
    Export.defaults().withAcceptLoss(true).write(plain, folder.resolve("plain.fits"));
    Export.defaults().withAcceptLoss(true).write(masked, folder.resolve("masked.fits"));
    write(plain, "plain.csv", "plain.npy", "plain.npz", "plain.asdf");
    write(plain.slice(0, 0), "empty.csv", "empty.fits", "empty.npy", "empty.npz", "empty.asdf");
    write(masked, "masked.csv");
    write(crowded(), "crowded.fits");
    Export.defaults().withCodec("zlib:level=1").write(masked, folder.resolve("masked.npz"));
    Export.defaults().withCodec("zlib").write(masked, folder.resolve("masked.asdf"));
    Asdf.write(
        AsdfTable.tree(plain.select(List.of("time", "float32")), "1.5.0"),
        folder.resolve("old.asdf"),
        WriteOptions.defaults().withStandard("1.5.0"));
    Python.run("check_table_exports.py", folder);
  }

  @Test
  void csvGuardsHeadingsAndKeepsARowThatIsAllMissing() throws IOException {
    NdArray values =
        NdArray.of(new int[] {-1, 2}).withMask(NdArray.of(new boolean[] {false, true}));
    write(table(Column.of("=1+1", values)), "one.csv");
    assertEquals("\"'=1+1\"\n-1\n\"\"\n", Files.readString(folder.resolve("one.csv")));
  }

  private void refused(Table table, String name, String cause) throws IOException {
    String message = assertThrows(MismatchException.class, () -> write(table, name)).getMessage();
    assertTrue(message.contains(cause), message);
    try (Stream<Path> files = Files.list(folder)) {
      assertEquals(List.of(), files.toList());
    }
  }

  @Test
  void refusesWhatAFormatCannotHoldAndLeavesNoFile() throws IOException {
    NdArray five = NdArray.of(new int[5]);
    Column masked = masked(Column.of("a", five));
    refused(table(masked), "t.npy", ".npz can");
    refused(table(masked, Column.of("a.mask", five)), "t.npz", "a.mask");
    refused(table(Column.of("../a", five)), "t.npz", "not a safe name");
    refused(
        table(Column.of("a", NdArray.of(new int[5], 5, 1)), Column.of("a[0]", five)),
        "t.csv",
        "a[0]");
    refused(table(Column.of("a".repeat(69), five)), "t.fits", "68 characters");
    refused(
        table(
            IntStream.range(0, 1000)
                .mapToObj(i -> Column.of("c" + i, five))
                .toArray(Column[]::new)),
        "t.fits",
        "999");
    Table far = table(Column.of("t", NdArray.of(new long[] {Long.MAX_VALUE})).withTimeScale("utc"));
    refused(far, "t.fits", "9999");
    refused(far, "t.asdf", "9999");
    for (String name : List.of("t.csv", "t.fits", "t.npy", "t.npz")) {
      assertThrows(
          IllegalArgumentException.class,
          () -> Export.defaults().withCodec("lz4").write(far, folder.resolve(name)));
    }
  }
}
