package io.github.asdf4j.fuzz;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FuzzReplayTest {
  private static final Path TESTDATA = Path.of(System.getProperty("project.root"), "testdata");

  /** In a JVM of its own, since some inputs once exhausted a small heap. */
  @Test
  void keptInputsAreReadOrRefused() throws IOException, InterruptedException {
    List<String> inputs;
    try (Stream<Path> paths = Files.walk(TESTDATA.resolve("fuzz"))) {
      inputs = paths.filter(Files::isRegularFile).map(Path::toString).sorted().toList();
    }
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-Xmx256m", "-cp", System.getProperty("java.class.path")));
    command.add(Fuzzer.class.getName());
    command.addAll(inputs);
    Process replay = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(replay.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertEquals(0, replay.waitFor(), output);
    assertTrue(output.contains(inputs.get(inputs.size() - 1)), output);
  }

  /** A target that refused everything would never find anything. */
  @Test
  void everyTargetReadsItsSeeds(@TempDir Path folder) throws IOException {
    Seeds seeds = new Seeds();
    seeds.make(folder);
    seeds.collect(TESTDATA.resolve("blosc"));
    for (Target target : Target.values()) {
      assertFalse(seeds.of(target).isEmpty(), target.folder());
      for (byte[] input : seeds.of(target)) {
        assertDoesNotThrow(() -> target.read(input), target.folder());
      }
    }
  }
}
