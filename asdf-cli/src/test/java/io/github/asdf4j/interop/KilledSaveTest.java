package io.github.asdf4j.interop;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.WriteOptions;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kills a process in the middle of a save, so that none of its clean-up runs. */
class KilledSaveTest {
  private static final String SIGNAL = "midway";

  @TempDir Path folder;
  private Path original;

  @BeforeEach
  void copyTheOriginal() throws IOException {
    original = Files.copy(Python.ROOT.resolve("testdata/image.asdf"), folder.resolve("old.asdf"));
  }

  @Test
  void leavesTheOriginalIntact() throws IOException, InterruptedException {
    byte[] before = Files.readAllBytes(original);
    killWhileSaving(original);
    assertArrayEquals(before, Files.readAllBytes(original));
  }

  @Test
  void leavesNothingUnderANewName() throws IOException, InterruptedException {
    Path target = folder.resolve("new.asdf");
    killWhileSaving(target);
    assertFalse(Files.exists(target));
    Asdf.write(Node.of(Map.of("retried", true)), target);
    try (AsdfFile file = Asdf.open(target)) {
      assertTrue(file.tree().at("/retried").asBoolean());
    }
  }

  private void killWhileSaving(Path target) throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                StalledSave.class.getName(),
                original.toString(),
                target.toString())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    try (BufferedReader output = process.inputReader(StandardCharsets.UTF_8)) {
      assertEquals(SIGNAL, output.readLine());
    } finally {
      // Unlike Process.destroyForcibly, this leaves the child's input open until it is dead.
      process.toHandle().destroyForcibly();
      process.waitFor();
    }
    try (Stream<Path> files = Files.walk(folder)) {
      long before = Files.size(original);
      assertTrue(
          files.filter(Files::isRegularFile).anyMatch(file -> file.toFile().length() > before),
          "the save was under way");
    }
  }

  /** Saves a file with one more array, whose producer stops before its last elements. */
  static final class StalledSave {
    private static final long SIZE = 64 << 20;

    private StalledSave() {}

    public static void main(String[] args) {
      NdArray array =
          NdArray.produced(Datatype.of(Datatype.Kind.INT8), new long[] {SIZE}, StalledSave::fill);
      try (AsdfFile file = Asdf.open(Path.of(args[0]))) {
        Asdf.write(
            file.tree().with("/added", array),
            Path.of(args[1]),
            WriteOptions.defaults().withThreads(2));
      }
    }

    private static void fill(long start, ByteBuffer into) {
      if (start + into.remaining() == SIZE) {
        System.out.println(SIGNAL);
        try {
          // The input ends only if the test dies first.
          System.in.readAllBytes();
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
        throw new IllegalStateException("nobody killed this process");
      }
      into.position(into.limit());
    }
  }
}
