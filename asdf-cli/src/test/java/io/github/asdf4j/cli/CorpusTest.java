package io.github.asdf4j.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.asdf4j.Asdf;
import io.github.asdf4j.ReadOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares the command line with what other implementations read from the corpus. */
class CorpusTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  @ParameterizedTest
  @ValueSource(strings = {"standard", "edge", "abacus", "real", "labels-julia", "labels", "zarr"})
  void readsEveryFile(String name) throws IOException {
    assumeTrue(System.getenv("ASDF_CORPUS") != null, "ASDF_CORPUS is not set");
    Path folder = Path.of(System.getenv("ASDF_CORPUS"), name);
    JsonNode cases = JSON.readTree(folder.resolve("expected.json").toFile());
    assertFalse(cases.isEmpty());
    List<String> faults = new ArrayList<>();
    for (Map.Entry<String, JsonNode> entry : cases.properties()) {
      Path file = folder.resolve(entry.getKey());
      try {
        if (entry.getValue().has("cause")) {
          Run.of("arrays", "--sha256", file).failed(1, "checksum mismatch");
          continue;
        }
        checkArrays(file, entry.getValue().path("arrays"));
        checkScalars(file, entry.getValue().path("scalars"));
        Run.output("inspect", file, "--blocks");
        JSON.readTree(Run.output("inspect", file, "--blocks", "--json"));
      } catch (AssertionError e) {
        faults.add(entry.getKey() + ": " + e.getMessage());
      }
    }
    assertEquals("", String.join("\n", faults));
  }

  @Test
  void readsValidatesAndConvertsAsdfInsideFits(@TempDir Path copies) throws IOException {
    assumeTrue(System.getenv("ASDF_CORPUS") != null, "ASDF_CORPUS is not set");
    Path folder = Path.of(System.getenv("ASDF_CORPUS"), "real");
    JsonNode cases = JSON.readTree(folder.resolve("expected-fits.json").toFile());
    assertFalse(cases.isEmpty());
    for (Map.Entry<String, JsonNode> entry : cases.properties()) {
      Path file = folder.resolve(entry.getKey());
      checkArrays(file, entry.getValue().path("arrays"));
      assertEquals(0, Run.of("inspect", file, "--blocks").status());
      assertEquals(List.of(), Asdf.validate(file, ReadOptions.defaults()).problems());
      Path copy = copies.resolve(file.getFileName() + ".asdf");
      Run converted = Run.of("convert", file, copy);
      assertEquals(0, converted.status(), converted.err());
      checkArrays(copy, entry.getValue().path("arrays"));
      Run diff = Run.of("diff", file, copy);
      assertEquals("", diff.out());
      assertEquals(converted.err().contains("primary image") ? 2 : 0, diff.status(), diff.err());
    }
  }

  private static void checkArrays(Path file, JsonNode expected) throws IOException {
    JsonNode report = JSON.readTree(Run.of("arrays", "--json", "--sha256", file).out());
    assertEquals("", report.path("error").asText());
    if (!expected.isMissingNode()) {
      assertEquals(expected.size(), report.get("arrays").size(), "number of arrays");
      for (Map.Entry<String, JsonNode> array : expected.properties()) {
        for (Map.Entry<String, JsonNode> fact : array.getValue().properties()) {
          JsonNode found = report.get("arrays").path(array.getKey()).get(fact.getKey());
          assertEquals(fact.getValue(), found, array.getKey());
        }
      }
    }
  }

  private static void checkScalars(Path file, JsonNode expected) throws IOException {
    for (Map.Entry<String, JsonNode> scalar : expected.properties()) {
      JsonNode found = JSON.readTree(Run.output("get", "--json", file, scalar.getKey()));
      assertEquals(scalar.getValue(), found, scalar.getKey());
    }
  }
}
