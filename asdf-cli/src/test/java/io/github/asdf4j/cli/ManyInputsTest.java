package io.github.asdf4j.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.ArrayStorage;
import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.Block;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.WriteOptions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Many files, blocks or fields need no more descriptors or decoders than few. */
class ManyInputsTest {
  private static final int MANY = 200;

  @TempDir Path folder;

  /** Runs a command with few descriptors and a small heap, and returns its output. */
  private byte[] runConfined(List<Object> arguments) throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                "sh",
                "-c",
                "ulimit -n 128 && exec \"$@\"",
                "sh",
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx96m",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
    arguments.forEach(argument -> command.add(argument.toString()));
    Path err = folder.resolve("err.txt");
    Process process = new ProcessBuilder(command).redirectError(err.toFile()).start();
    byte[] out = process.getInputStream().readAllBytes();
    assertEquals(0, process.waitFor(), Files.readString(err));
    return out;
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void externalPartsAndPipedFilesHoldFewDescriptors() throws IOException, InterruptedException {
    Map<String, NdArray> arrays = new TreeMap<>();
    List<Object> pipe = new ArrayList<>(List.of("pipe", "-f", "n"));
    for (int i = 0; i < MANY; i++) {
      NdArray one = NdArray.of(new int[] {i}, 1);
      arrays.put("a" + i, one);
      Path path = folder.resolve("slab-" + i + ".asdf");
      Asdf.write(Node.of(Map.of("data", Map.of("n", one))), path);
      pipe.add(path);
    }
    ByteBuffer sent = ByteBuffer.wrap(runConfined(pipe)).order(ByteOrder.LITTLE_ENDIAN);
    assertEquals(MANY, sent.getLong());
    assertEquals(4, sent.getInt());
    IntStream.range(0, MANY).forEach(i -> assertEquals(i, sent.getInt()));

    Path parts = folder.resolve("parts.asdf");
    Path whole = folder.resolve("whole.asdf");
    Asdf.write(Node.of(arrays), parts, WriteOptions.defaults().withStorage(ArrayStorage.EXTERNAL));
    runConfined(List.of("convert", parts, whole, "--storage", "internal"));
    Run.output("diff", parts, whole);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void manyUnfinishedDecodersFitASmallHeap() throws IOException, InterruptedException {
    int rows = 300_000;
    Map<String, NdArray> columns = new TreeMap<>();
    for (int i = 0; i < 40; i++) {
      int[] values = new int[rows];
      values[5] = i;
      columns.put("c%02d".formatted(i), NdArray.of(values, rows));
    }
    Path table = folder.resolve("table.asdf");
    Asdf.write(Node.of(Map.of("data", columns)), table, WriteOptions.defaults().withCodec("bzip2"));
    Path csv = folder.resolve("row.csv");
    runConfined(List.of("convert", table, csv, "--slice", "5:6", "--no-verify"));
    assertEquals(
        IntStream.range(0, 40).mapToObj(Integer::toString).toList(),
        List.of(Files.readAllLines(csv).get(1).split(",")));
  }

  @Test
  void streamsThatOutnumberTheDecodersAreNotStartedAgainForEachBatch() {
    int rows = 1 << 20;
    NdArray zeros =
        NdArray.produced(
            Datatype.of(Datatype.Kind.INT32),
            new long[] {rows},
            (first, into) -> into.putInt(0, 7));
    Map<String, NdArray> columns = new TreeMap<>();
    IntStream.range(0, 150).forEach(i -> columns.put("c" + i, zeros.slice(i + ":")));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Asdf.write(Node.of(columns), out, WriteOptions.defaults().withCodec("zstd:level=1"));
    CheckCostTest.Counted source =
        new CheckCostTest.Counted(CheckedFile.source(out.toByteArray()), new AtomicLong());
    try (AsdfFile file = Asdf.open(source, ReadOptions.defaults().withVerify(false))) {
      Map<String, NdArray> arrays = file.arrays();
      source.bytes().set(0);
      int[] value = new int[1];
      for (int row = 0; row < rows / 2; row += 1 << 13) {
        for (NdArray column : arrays.values()) {
          column.read(row, value);
        }
      }
      // Each start of a decoder reads its small block whole, and there are 64 batches.
      double starts =
          (double) source.bytes().get() / file.blocks().stream().mapToLong(Block::storedSize).sum();
      assertTrue(starts < 24, starts + " starts");
      arrays.get("/c0").read(1 << 16, value);
      assertEquals(7, value[0]);
    }
  }

  @Test
  void theFieldsOfAWideRecordAreFoundByName() {
    List<Datatype.Field> fields =
        IntStream.range(0, 100_000)
            .mapToObj(i -> new Datatype.Field("f" + i, Datatype.of(Datatype.Kind.INT32)))
            .toList();
    NdArray record =
        NdArray.produced(
            Datatype.record(fields), new long[] {1}, (first, into) -> into.putInt(4 * 99_999, 7));
    assertEquals(
        100_000,
        fields.stream()
            .map(field -> record.field(field.name()))
            .filter(view -> view.size() == 1)
            .count());
    assertEquals(7, record.field("f99999").readInts()[0]);
  }
}
