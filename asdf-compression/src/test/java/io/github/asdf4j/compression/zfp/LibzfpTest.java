package io.github.asdf4j.compression.zfp;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.asdf4j.Datatype.Kind;
import io.github.asdf4j.compression.zfp.Zfp.Order;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compares with libzfp's own tool, which lies beside Python. */
class LibzfpTest {
  @TempDir Path folder;

  @BeforeEach
  void requireTool() {
    assumeTrue(System.getenv("ASDF_PYTHON") != null, "ASDF_PYTHON is not set");
  }

  @Test
  void writesOurBytesAndReadsOurValues() throws Exception {
    Random random = new Random(1);
    for (int i = 0; i < 240; i++) {
      compare(random, Samples.TYPES.get(i % 4), Samples.mode(random), Samples.shape(random));
    }
  }

  @Test
  void agreesOnArraysThatSeveralThreadsShare() throws Exception {
    Random random = new Random(2);
    long[][] shapes = {{200_001}, {515, 301}, {261, 23, 30}, {13, 21, 22, 23}};
    for (int i = 0; i < shapes.length; i++) {
      compare(random, Samples.TYPES.get(i), ZfpMode.rate(5.3), shapes[i]);
      compare(random, Samples.TYPES.get(3 - i), ZfpMode.precision(19), shapes[i]);
    }
  }

  private void compare(Random random, Kind type, ZfpMode mode, long[] shape) throws Exception {
    Zfp zfp = Zfp.of(type, mode, Order.FORTRAN, shape).withThreads(3);
    ByteBuffer values = Samples.values(random, type, shape);
    byte[] ours = zfp.encode(values);
    Files.write(folder.resolve("input"), Samples.bytes(values));
    Files.write(folder.resolve("ours"), ours);
    String lengths = Arrays.toString(shape).replaceAll("[\\[\\],]", "");
    String typeName = type.name().replace("INT", "i").replace("FLOAT", "f");
    run(
        "-i input -z theirs -t "
            + typeName
            + " -"
            + shape.length
            + " "
            + lengths
            + " "
            + flag(mode));
    run("-z ours -o output");
    assertArrayEquals(Files.readAllBytes(folder.resolve("theirs")), ours, zfp.toString());
    assertArrayEquals(
        Files.readAllBytes(folder.resolve("output")),
        Samples.bytes(zfp.decode(ByteBuffer.wrap(ours))),
        zfp.toString());
  }

  private static String flag(ZfpMode mode) {
    String text = mode.toString();
    if (text.equals("reversible")) {
      return "-R";
    }
    return "-"
        + (text.startsWith("minbits") ? 'c' : text.charAt(0))
        + text.replaceAll(",?[a-z]+=", " ");
  }

  private void run(String arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getenv("ASDF_PYTHON")).resolveSibling("zfp").toString());
    command.addAll(List.of(("-q -h " + arguments).split(" ", -1)));
    Process tool =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    String output = new String(tool.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertEquals(0, tool.waitFor(), command + ": " + output);
  }
}
