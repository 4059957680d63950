package io.github.asdf4j.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ReferencePageTest {
  private static final Path ROOT = Path.of(System.getProperty("project.root"));

  @Test
  void thePageSaysWhatTheHelpSays() throws IOException {
    String page = ReferencePage.markdown();
    Path current = Files.createDirectories(ROOT.resolve("asdf-cli/target")).resolve("cli.md");
    Files.writeString(current, page);
    assertEquals(
        page,
        Files.readString(ROOT.resolve("docs/cli.md")).replace("\r\n", "\n"),
        "docs/cli.md is out of date; copy " + current + " over it");
  }

  @Test
  void whatAUserTypesIsMarkedAsCode() {
    assertEquals(
        "Put `'N * 2'` at `/a/b` of a `.csv`, with `--no-clean` or `k=1`; the halos' `x_com` stays.",
        ReferencePage.prose(
            "Put 'N * 2' at /a/b of a .csv, with --no-clean or k=1; the halos' x_com stays."));
  }
}
