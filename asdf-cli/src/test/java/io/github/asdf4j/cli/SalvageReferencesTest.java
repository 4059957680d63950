package io.github.asdf4j.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SalvageReferencesTest {
  private static Path write(Path file, String yaml) throws IOException {
    return Files.writeString(file, "#ASDF 1.0.0\n%YAML 1.1\n---\n" + yaml + "\n...\n");
  }

  @Test
  void aReferenceThatCannotBeFollowedIsListedAndKept(@TempDir Path folder) throws IOException {
    Path inner = Files.createDirectory(folder.resolve("inner"));
    write(inner.resolve("good.asdf"), "x: 7");
    Files.writeString(inner.resolve("bad.asdf"), "junk");
    Path source =
        write(
            inner.resolve("main.asdf"),
            "a: {$ref: 'good.asdf#/x'}\nb: {$ref: 'bad.asdf#/x'}\nc: {$ref: '../far.asdf'}");
    Path out = folder.resolve("out.asdf");
    String report = Run.of("salvage", source, out).out();
    assertTrue(report.contains("/b: unverified") && report.contains("/c: unverified"), report);
    assertEquals("7\n", Run.output("get", out, "/a"));
    assertEquals("bad.asdf#/x\n", Run.output("get", out, "/b/$ref"));
  }
}
