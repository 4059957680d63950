package io.github.asdf4j.convert;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.Datatype;
import io.github.asdf4j.Datatype.Kind;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Scan;
import io.github.asdf4j.spi.Location;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.zip.CRC32;
import org.apache.parquet.format.PageHeader;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.transport.TMemoryBuffer;

/** DuckDB reads the Parquet files that we write. */
class ParquetReadBackTest {
  private static final String VALUES = "select v from read_parquet(?)";

  private Path file;

  @BeforeEach
  void nameTheFile(@TempDir Path folder) {
    file = folder.resolve("out.parquet");
  }

  private void write(NdArray array, String codec) {
    Export.defaults().withCodec(codec).write(Sample.table(Column.of("v", array)), file);
  }

  private List<Object> footer(String fields) throws SQLException {
    return DuckDb.query(
        "select " + fields + " from parquet_metadata(?) where path_in_schema = 'v'", file);
  }

  @ParameterizedTest
  @MethodSource(Sample.KINDS)
  void everyKindKeepsItsValuesInColumnsAndLists(Kind kind, boolean masked) throws SQLException {
    for (long[] shape : new long[][] {{1000}, {37, 3}, {21, 2, 3}}) {
      Sample sample = Sample.of(kind, masked, shape);
      List<Object> leaves = new ArrayList<>();
      for (Object value : sample.values()) {
        if (value instanceof List<?> parts) {
          leaves.addAll(parts);
        } else {
          leaves.addAll(Collections.nCopies(kind.isComplex() ? 2 : 1, value));
        }
      }
      assertIterableEquals(leaves, DuckDb.query(VALUES, sample.export(file)));
    }
    assertEquals(
        List.of("21 2 3"),
        DuckDb.query(
            "select concat_ws(' ', count(*), min(len(v)), max(len(v[2]))) from read_parquet(?)",
            file));
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = "U?INT.*|FLOAT(32|64)")
  void theFooterHasTheBoundsAndTheNumberOfNulls(Kind kind) throws SQLException {
    Sample sample = Sample.of(kind, true, 5000);
    sample.export(file);
    List<Object> present = sample.values().stream().filter(Objects::nonNull).toList();
    List<Object> sorted = present.stream().sorted().toList();
    String type = kind.isInteger() ? "hugeint" : kind == Kind.FLOAT32 ? "float" : "double";
    assertEquals(
        List.of(sorted.get(0), sorted.get(sorted.size() - 1), Sample.plain(5000 - present.size())),
        footer("stats_min_value::" + type + ", stats_max_value::" + type + ", stats_null_count"));
  }

  /** A walk that starts at the end of the range, so that it wraps around. */
  @ParameterizedTest
  @ValueSource(strings = {"INT32", "UINT32", "INT64", "UINT64", "INT16", "UINT8"})
  void integersWithSmallStepsAreDeltas(Kind kind) throws SQLException {
    int size = Datatype.of(kind).size();
    int spare = Long.SIZE - Byte.SIZE * size;
    ByteBuffer bytes = ByteBuffer.allocate(3001 * size + Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    List<Object> expected = new ArrayList<>();
    Random random = new Random(1);
    long value = (kind.isUnsigned() ? -1 : Long.MAX_VALUE >> spare) - 50;
    for (int i = 0; i < 3001; i++) {
      value += random.nextInt(2 + i / 500) - i % 2;
      bytes.putLong(i * size, value);
      expected.add(
          kind.isUnsigned()
              ? new BigInteger(Long.toUnsignedString(value << spare >>> spare))
              : BigInteger.valueOf(value << spare >> spare));
    }
    write(NdArray.of(Datatype.of(kind), bytes.limit(3001 * size), 3001), "none");
    assertTrue(footer("encodings").toString().contains("DELTA_BINARY_PACKED"));
    assertIterableEquals(expected, DuckDb.query(VALUES, file));
  }

  @ParameterizedTest
  @CsvSource({"INT32, none", "UINT32, zstd", "INT64, zstd:level=5", "UINT64, none"})
  void scatteredIntegersArePlain(Kind kind, String codec) throws SQLException {
    Sample sample = Sample.of(kind, false, 3001);
    write(sample.array(), codec);
    assertEquals(List.of(false), footer("encodings like '%DELTA%'"));
    assertIterableEquals(sample.values(), DuckDb.query(VALUES, file));
  }

  @Test
  void rowsKeepTheirOrderAcrossPagesAndRowGroups() throws SQLException {
    int rows = (1 << 20) + 70_000;
    write(NdArray.of(LongStream.range(0, rows).map(row -> row * row).toArray()), "zstd");
    assertEquals(
        LongStream.of(0, (1 << 20) - 1, 1 << 20, rows - 1)
            .mapToObj(row -> Long.toString(row * row))
            .toList(),
        footer("stats_min_value, stats_max_value"));
    assertEquals(
        List.of(Sample.plain(rows)),
        DuckDb.query(
            "select count(*) filter (v = file_row_number * file_row_number) from read_parquet(?, file_row_number = true)",
            file));
  }

  /** From the third batch on, pieces and batches lie in memory that earlier ones had. */
  @ParameterizedTest
  @CsvSource({"true, 1, 4500000", "true, 4, 4500000", "v % 2 = 0, 2, 2250000"})
  void laterBatchesShowNothingOfEarlierOnes(String condition, int threads, long kept)
      throws SQLException {
    int rows = 4_500_000;
    boolean[] missing = new boolean[rows];
    for (int row = 0; row < rows; row += 1009) {
      missing[row] = true;
    }
    NdArray falling = NdArray.of(IntStream.range(0, rows).map(row -> -row).toArray());
    Path source = file.resolveSibling("in.asdf");
    Export.defaults()
        .withCodec("lz4")
        .write(
            Sample.table(
                Column.of("v", NdArray.of(IntStream.range(0, rows).toArray())),
                Column.of("w", falling.withMask(NdArray.of(missing)))),
            source);
    ReadOptions options = ReadOptions.defaults().withThreads(threads);
    try (Scan scan = Scan.ofFiles(List.of(Location.of(source)), null, options).where(condition)) {
      Export.defaults().withThreads(threads).write(scan, file);
    }
    assertEquals(
        List.of(Sample.plain(kept), Sample.plain(kept)),
        DuckDb.query(
            "select count(*), count(*) filter (v = file_row_number * "
                + rows / kept
                + " and w is not distinct from if(v % 1009 = 0, null, -v))"
                + " from read_parquet(?, file_row_number = true)",
            file));
  }

  @Test
  void smallBatchesOfWideningTextMakeOneRowGroup() throws SQLException {
    List<Object> names = new ArrayList<>();
    try (TableWriter out = Export.defaults().open(file)) {
      for (int i = 0; i < 200; i++) {
        String name = "x".repeat(i * 7 % 30) + i;
        names.add(name);
        out.write(Sample.table(Column.of("v", NdArray.of(new String[] {name}))));
      }
      out.finish();
    }
    assertEquals(List.of(Sample.plain(200)), footer("row_group_num_rows"));
    assertIterableEquals(names, DuckDb.query(VALUES, file));
  }

  @Test
  void specialFloatsStayAndANanLeavesNoBounds() throws SQLException {
    write(NdArray.of(new double[] {Double.NaN, -0.0, Double.NEGATIVE_INFINITY}), "zstd");
    assertEquals(List.of(Double.NaN, -0.0, Double.NEGATIVE_INFINITY), DuckDb.query(VALUES, file));
    assertEquals(Collections.nCopies(2, null), footer("stats_min_value, stats_max_value"));
  }

  @Test
  void textIsUtf8AndItsBoundsGoByBytes() throws SQLException {
    String[] words = {"α Cen", "", "🔭", "zeta ", "Müller"};
    write(NdArray.of(words), "zstd");
    assertEquals(List.of(words), DuckDb.query(VALUES, file));
    assertEquals(List.of("", "🔭"), footer("stats_min_value, stats_max_value"));
  }

  @Test
  void timesAndUnitsAreDescribed() throws SQLException {
    Column micros = Column.of("t", NdArray.of(new long[] {1_700_000_000_123_456L}));
    Column mass = Column.of("m", NdArray.of(new float[] {1})).withUnit("solMass");
    Export.defaults().write(Sample.table(micros.withTimeScale("tai"), mass), file);
    assertEquals(
        List.of("2023-11-14 22:13:20.123456"),
        DuckDb.query("select t::varchar from read_parquet(?)", file));
    assertEquals(
        List.of("solMass"),
        DuckDb.query(
            "select decode(value)->>'$.m.unit' from parquet_kv_metadata(?) where key = 'asdf.columns'",
            file));
  }

  @ParameterizedTest
  @ValueSource(strings = {"zstd", "none"})
  void everyPageHasTheCrcOfItsStoredBytes(String codec)
      throws IOException, SQLException, TException {
    write(Sample.of(Kind.FLOAT64, true, 100_000).array(), codec);
    int[] chunk =
        footer("data_page_offset, total_compressed_size").stream()
            .mapToInt(number -> ((Number) number).intValue())
            .toArray();
    TMemoryBuffer pages = new TMemoryBuffer(chunk[1]);
    pages.write(Files.readAllBytes(file), chunk[0], chunk[1]);
    int count = 0;
    for (long values = 0; values < 100_000; count++) {
      PageHeader header = new PageHeader();
      header.read(new TCompactProtocol(pages));
      byte[] body = new byte[header.getCompressed_page_size()];
      pages.readAll(body, 0, body.length);
      CRC32 crc = new CRC32();
      crc.update(body);
      assertEquals((int) crc.getValue(), header.getCrc());
      values += header.getData_page_header().getNum_values();
    }
    assertTrue(count > 1);
  }

  @Test
  void aReaderThatIgnoresCrcsStillNoticesAChangedBit() throws IOException {
    write(NdArray.of(new Random(1).longs(1000).toArray()), "zstd");
    byte[] bytes = Files.readAllBytes(file);
    bytes[4000] ^= 1;
    Files.write(file, bytes);
    assertThrows(SQLException.class, () -> DuckDb.query(VALUES, file));
  }
}
