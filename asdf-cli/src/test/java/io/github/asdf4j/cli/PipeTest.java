package io.github.asdf4j.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PipeTest {
  @TempDir Path folder;

  private static Path abacus() {
    assumeTrue(System.getenv("ASDF_CORPUS") != null, "ASDF_CORPUS is not set");
    return Path.of(System.getenv("ASDF_CORPUS"), "abacus");
  }

  private static byte[] pipe(Path halos, String... flags) throws IOException {
    List<String> arguments = new ArrayList<>(List.of("pipe"));
    try (Stream<Path> files = Files.list(halos.resolve("halo_info"))) {
      files
          .map(Path::toString)
          .filter(name -> name.endsWith(".asdf"))
          .sorted()
          .forEach(arguments::add);
    }
    arguments.addAll(List.of(flags));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    assertEquals(0, Main.run(arguments, out, new ByteArrayOutputStream()));
    return out.toByteArray();
  }

  @Test
  void sendsTheBytesOfPipeAsdfForTheMadeCatalogue() throws IOException {
    assertArrayEquals(
        Files.readAllBytes(abacus().resolve("made/ref_data/pipe_N_x_com.bin")),
        pipe(abacus().resolve("made/Made_N6912_L2000/halos/z0.500"), "-f", "N", "-f", "x_com"));
  }

  @Test
  void sendsTheBytesOfPipeAsdfForTheRealCatalogue() throws Exception {
    byte[] sent =
        pipe(
            abacus().resolve("abacusutils/Mini_N64_L32/halos/z0.000"),
            "--field",
            "N",
            "-fx_com",
            "--nthread",
            "4");
    assertEquals(
        "071bf87ca096828ae38d468e0d8d518edcbd1214bdb46319f3dd640b24a783ce",
        HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(sent)));
  }

  private Path file(String name, NdArray b) {
    Path path = folder.resolve(name);
    Asdf.write(Node.of(Map.of("data", Map.of("a", NdArray.of(new int[] {1}), "b", b))), path);
    return path;
  }

  @Test
  void checksEveryFileAndFieldBeforeTheFirstByte() {
    NdArray ints = NdArray.of(new int[] {2});
    Path good = file("good.asdf", ints);
    Map<String, Path> bad =
        Map.of(
            "float32", file("floats.asdf", NdArray.of(new float[] {2})),
            "has a mask", file("masked.asdf", ints.withMask(NdArray.of(new boolean[] {true}))),
            "absent.asdf", folder.resolve("absent.asdf"));
    bad.forEach(
        (cause, path) ->
            assertEquals(
                "", Run.of("pipe", good, path, "-f", "a", "-f", "b").failed(1, cause).out()));
    assertEquals("", Run.of("pipe", good, "-f", "a", "-f", "mass").failed(1, "mass").out());
    Run.of("pipe", good).failed(2, "-f FIELD");
  }
}
