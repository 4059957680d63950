package io.github.asdf4j.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.WriteOptions;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ZfpConvertTest {
  private static final long[] SHAPE = {6, 10, 15};
  private static final double[] WAVE = IntStream.range(0, 900).mapToDouble(Math::sin).toArray();
  private static final int[] COUNTS = IntStream.range(0, 900).map(i -> i * i).toArray();

  @TempDir Path folder;
  private Path input;

  @BeforeEach
  void writeInput() {
    input = folder.resolve("in.asdf");
    Asdf.write(
        Node.of(
            Map.of(
                "wave", NdArray.of(WAVE, SHAPE),
                "counts", NdArray.of(COUNTS, SHAPE),
                "bytes", NdArray.of(new byte[3]),
                "gaps", NdArray.of(new float[] {1, Float.NaN}))),
        input,
        WriteOptions.defaults());
  }

  private static byte[] bytes(Path path, String pointer) {
    try (AsdfFile file = Asdf.open(path)) {
      NdArray array = file.tree().at(pointer).asArray();
      ByteBuffer bytes = ByteBuffer.allocate((int) array.size() * array.datatype().size());
      array.read(0, bytes.order(ByteOrder.LITTLE_ENDIAN));
      return bytes.array();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "/wave, accuracy=0.001, -d -a 0.001",
    "/wave, rate=7.5, -d -r 7.5",
    "/wave, reversible, -d -R",
    "/counts, precision=20, -t i32 -p 20",
    "/counts, accuracy=16, -t i32 -a 16"
  })
  void libzfpWritesAndReadsTheSame(String pointer, String mode, String flags)
      throws IOException, InterruptedException {
    assumeTrue(System.getenv("ASDF_PYTHON") != null, "ASDF_PYTHON is not set");
    Files.write(folder.resolve("raw"), bytes(input, pointer));
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getenv("ASDF_PYTHON")).resolveSibling("zfp").toString());
    command.addAll(List.of((flags + " -q -h -3 15 10 6 -i raw -z theirs.zfp -o back").split(" ")));
    assertEquals(0, new ProcessBuilder(command).directory(folder.toFile()).start().waitFor());

    Path ours = folder.resolve("ours.zfp");
    Run run = Run.of("convert", input, ours, "--select", pointer, "--codec", "zfp:" + mode);
    assertEquals(0, run.status(), run.err());
    assertEquals(!mode.equals("reversible"), run.err().contains(pointer + ": ratio "), run.err());
    assertArrayEquals(Files.readAllBytes(folder.resolve("theirs.zfp")), Files.readAllBytes(ours));
    Path back = folder.resolve("back.asdf");
    Run.converted(folder.resolve("theirs.zfp"), back);
    assertArrayEquals(Files.readAllBytes(folder.resolve("back")), bytes(back, "/data"));
  }

  @Test
  void aLossyWriteReportsEachArrayThatItTouched() throws IOException {
    Path output = folder.resolve("out.asdf");
    Run run = Run.of("convert", input, output, "--codec", "zfp:rate=8", "--codec", "/gaps=none");
    List<String> lines = run.err().lines().toList();
    assertEquals(2, lines.size(), run.err());
    assertArrayEquals(bytes(input, "/counts"), bytes(output, "/counts"));
    try (AsdfFile file = Asdf.open(output)) {
      NdArray wave = file.tree().at("/wave").asArray();
      double[] found = wave.readDoubles();
      double error =
          IntStream.range(0, 900)
              .mapToDouble(i -> Math.abs(found[i] - WAVE[i]))
              .max()
              .orElseThrow();
      double ratio = 7200.0 / (double) wave.block().orElseThrow().storedSize();
      String start =
          String.format(Locale.ROOT, "asdf-cli: /wave: ratio %.2f, greatest error ", ratio);
      assertTrue(lines.get(1).startsWith(start), run.err());
      double reported = Double.parseDouble(lines.get(1).substring(start.length()));
      assertTrue(error > 0 && reported >= error && reported <= 1.001 * error, run.err());
    }
  }

  @ParameterizedTest
  @CsvSource({"out.zarr, --force", "out.asdf, --storage=zarr"})
  void zarrOutputsAreReportedToo(String name, String option) {
    Path output = folder.resolve(name);
    Run run = Run.of("convert", input, output, option, "--codec", "/wave=zfp:accuracy=0.01");
    assertTrue(
        run.err().matches("(?s).*/wave: ratio [0-9.]+, greatest error 0.00[0-9]+\\s*"), run.err());
  }

  @Test
  void whatZfpCannotHoldIsRefused() throws IOException {
    Path asdf = folder.resolve("out.asdf");
    Path zfp = folder.resolve("out.zfp");
    Run.of("convert", input, asdf, "--codec", "zfp:rate=8").failed(1, "reversible");
    Run.of("convert", input, zfp, "--select", "/gaps", "--codec", "zfp:rate=8")
        .failed(1, "reversible");
    Run.of("convert", input, zfp, "--select", "/bytes").failed(1, "not int8");
    Run.of("convert", input, zfp, "--select", "/wave", "--codec", "zlib").failed(2, "zfp:MODE");
    assertFalse(Files.exists(asdf) || Files.exists(zfp));

    Run.output("convert", input, zfp, "--select", "/wave");
    Files.write(zfp, Arrays.copyOf(Files.readAllBytes(zfp), 500));
    Run.of("convert", zfp, asdf).failed(1, "out.zfp");
  }
}
