package io.github.asdf4j.cli;

import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TitlesTest {
  @Test
  void inspectShowsTitlesSafely(@TempDir Path folder) throws IOException {
    Files.writeString(
        folder.resolve("root.yaml"),
        """
        id: http://stsci.edu/schemas/asdf/core/asdf-1.1.0
        properties: {t: {title: "Exposure\\n time\\e"}}
        """);
    Path file = folder.resolve("a.asdf");
    Asdf.write(Node.of(Map.of("t", 3)), file);
    String text = Run.output("inspect", file, "--schemas", folder);
    assertTrue(text.contains("3  # Exposure time") && !text.contains("\033"), text);
    String json = Run.output("inspect", file, "--schemas", folder, "--json");
    assertTrue(json.matches("(?s).*\"title\": ?\"Exposure time.*"), json);
  }
}
