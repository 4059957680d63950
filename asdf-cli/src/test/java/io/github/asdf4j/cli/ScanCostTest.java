package io.github.asdf4j.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.Datatype.Field;
import io.github.asdf4j.Datatype.Kind;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.WriteOptions;
import io.github.asdf4j.astro.Scan;
import io.github.asdf4j.astro.Table;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each decoding of a piece reads its stored bytes, so counting those counts the decodings. */
class ScanCostTest {
  private static final int FIELDS = 25;

  private static double passes(
      Object data, WriteOptions options, boolean verify, Consumer<Table> use) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Asdf.write(Node.of(Map.of("data", data)), out, options);
    CheckCostTest.Counted source =
        new CheckCostTest.Counted(CheckedFile.source(out.toByteArray()), new AtomicLong());
    try (AsdfFile file =
        Asdf.open(source, ReadOptions.defaults().withThreads(3).withVerify(verify))) {
      Table table = Table.of(file.tree().at("/data"));
      source.bytes().set(0);
      use.accept(table);
    }
    return (double) source.bytes().get() / out.size();
  }

  private static long rows(Scan scan) {
    long rows = 0;
    for (Table batch : scan) {
      rows += batch.rows();
    }
    return rows;
  }

  private static int[] noise(int count) {
    return new Random(count).ints(count, 0, 1 << 12).toArray();
  }

  @ParameterizedTest
  @ValueSource(strings = {"none", "zlib:level=1", "lz4", "zstd:level=1", "blosc"})
  void theFieldsOfARecordComeFromOneDecoding(String codec) {
    int rows = 400_000;
    ByteBuffer bytes = ByteBuffer.allocate(4 * FIELDS * rows);
    bytes.asIntBuffer().put(noise(FIELDS * rows));
    Datatype record =
        Datatype.record(
            IntStream.range(0, FIELDS)
                .mapToObj(i -> new Field("f" + i, Datatype.of(Kind.INT32)))
                .toList());
    // A scan's batches leave early, so an MD5 of a block of several batches would be a pass of its
    // own.
    double passes =
        passes(
            NdArray.of(record, bytes, rows),
            WriteOptions.defaults().withCodec(codec),
            codec.equals("blosc"),
            table -> assertEquals(rows, rows(table.scan().where("f3 != f3 + 1"))));
    assertEquals(1, passes, 0.01);
  }

  @Test
  void aPieceThatSeveralBatchesShareIsDecodedOnce() {
    int rows = 1_200_000;
    Map<String, NdArray> columns =
        Map.of(
            "a",
            NdArray.of(noise(rows)),
            "b",
            NdArray.of(noise(rows + 1)).slice("1:"),
            "wide",
            NdArray.of(noise(9 * rows), rows, 9));
    double passes =
        passes(
            columns,
            WriteOptions.defaults().withCodec("blosc"),
            true,
            table -> assertEquals(rows, rows(table.scan())));
    assertEquals(1, passes, 0.01);
  }

  @Test
  void otherColumnsAreDecodedOnlyWhereARowSurvives() {
    int rows = 100_000;
    Map<String, NdArray> columns =
        Map.of(
            "id",
            NdArray.of(IntStream.range(0, rows).toArray()),
            "x",
            NdArray.of(noise(10 * rows), rows, 10));
    WriteOptions tiles = WriteOptions.defaults().withCodec("blosc").withTile(500, 10);
    double passes =
        passes(
            columns,
            tiles,
            true,
            table -> assertEquals(3, rows(table.scan().where("id in (7, 50000, 99999)"))));
    assertTrue(passes < 0.04, passes + " passes");
  }

  @ParameterizedTest
  @ValueSource(strings = {"zlib:level=1", "lz4", "blosc"})
  void adjacentSlicesShareADecoding(String codec) {
    int[] values = noise(200_000);
    Consumer<Table> slices =
        table -> {
          for (int row = 0; row < 20_000; row += 20) {
            assertEquals(
                values[row], table.slice(row, row + 20).column("a").values().readInts()[0]);
          }
        };
    double passes =
        passes(
            Map.of("a", NdArray.of(values)),
            WriteOptions.defaults().withCodec(codec),
            true,
            slices);
    assertTrue(passes < 2.1, passes + " passes");
  }
}
