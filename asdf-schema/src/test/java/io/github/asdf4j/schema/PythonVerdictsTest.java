package io.github.asdf4j.schema;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.Validation;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

@EnabledIfEnvironmentVariable(named = "ASDF_PYTHON", matches = ".+")
@EnabledIfEnvironmentVariable(named = "ASDF_CORPUS", matches = ".+")
class PythonVerdictsTest {
  private static final int MUTATIONS = 200;

  @Test
  void officialAndBuiltInSchemasGiveTheVerdictsOfPython(@TempDir Path folder) throws Exception {
    Path corpus = Path.of(System.getenv("ASDF_CORPUS"));
    Path verdicts = folder.resolve("verdicts.tsv");
    Process python =
        new ProcessBuilder(
                System.getenv("ASDF_PYTHON"),
                "src/test/python/judge.py",
                corpus.toString(),
                folder.toString(),
                Integer.toString(MUTATIONS))
            .redirectOutput(verdicts.toFile())
            .redirectError(folder.resolve("errors").toFile())
            .start();
    assertEquals(0, python.waitFor(), Files.readString(folder.resolve("errors")));

    Schemas official = Schemas.builtIn().withFolder(corpus.resolve("schemas"));
    List<String> differences = new ArrayList<>();
    List<String> lines = Files.readAllLines(verdicts);
    for (String line : lines) {
      String[] fields = line.split("\t", -1);
      compare(official, fields[0], fields[1], "official: " + line, differences);
      // Python's second verdict is by the core schemas alone. Ours know a few more tags, and may
      // find in those what the official schemas do.
      if (fields[1].equals(fields[2]) || !hasFurtherTag(fields[0])) {
        compare(Schemas.builtIn(), fields[0], fields[2], "built in: " + line, differences);
      }
    }
    assertEquals("", String.join("\n", differences));
    assertTrue(lines.stream().filter(line -> line.contains("valid\tunchanged")).count() > 100);
    for (String verdict : List.of("\tvalid\tvalid\ttag:", "\tinvalid\tinvalid\ttag:")) {
      assertTrue(lines.stream().filter(line -> line.contains(verdict)).count() > 20, verdict);
    }
  }

  private static boolean hasFurtherTag(String path) throws IOException {
    return Pattern.compile("(table/table|table/column|time/time|unit/quantity)-1\\.")
        .matcher(Files.readString(Path.of(path), StandardCharsets.ISO_8859_1))
        .find();
  }

  private static void compare(
      Schemas schemas, String path, String expected, String name, List<String> differences) {
    if (!expected.equals("unjudged")) {
      try (AsdfFile file = Asdf.open(Path.of(path))) {
        Validation findings = schemas.validate(file.tree());
        if (findings.isValid() != expected.equals("valid")) {
          differences.add(name + " " + findings);
        }
      }
    }
  }
}
