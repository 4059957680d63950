package io.github.asdf4j.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.Node;
import io.github.asdf4j.spi.ByteSource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code --skip-existing} keeps no output of a file that has since changed on its server. */
class SkipRemoteTest {
  @TempDir Path folder;
  private final FileServer server = new FileServer();

  SkipRemoteTest() throws IOException {}

  @AfterEach
  void stop() {
    server.close();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void noticesANewTag(boolean ranges) {
    server.ranges = ranges;
    assertEquals("1", servedAndConverted(1));
    // Other content under the same tag shows that the output is passed over.
    assertEquals("1", servedAndConverted(2));
    server.tag = "\"2\"";
    assertEquals("3", servedAndConverted(3));
  }

  @Test
  void noticesANewDate() {
    server.tag = null;
    assertEquals("1", servedAndConverted(1));
    assertEquals("1", servedAndConverted(2));
    server.modified = "Tue, 02 Jan 2024 00:00:00 GMT";
    assertEquals("3", servedAndConverted(3));
  }

  @Test
  void passesOverNothingIfTheServerTellsNoVersion() {
    server.tag = null;
    server.modified = null;
    assertEquals("1", servedAndConverted(1));
    assertEquals("2", servedAndConverted(2));
  }

  private String servedAndConverted(int value) {
    Path input = folder.resolve(value + ".asdf");
    Asdf.write(Node.of(Map.of("value", value)), input);
    server.serve(ByteSource.of(input));
    Path output = folder.resolve("out.asdf");
    Run run = Run.of("convert", server.url("a.asdf"), output, "--skip-existing", "--force");
    assertEquals(0, run.status(), run.err());
    return Run.output("get", output, "/value").strip();
  }
}
