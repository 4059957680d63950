package io.github.asdf4j.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.convert.Export;
import io.github.asdf4j.convert.internal.format.Input;
import io.github.asdf4j.convert.internal.registry.Formats;
import io.github.asdf4j.spi.Location;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** HEASARC's fitsverify finds no error in our FITS of the tables in the corpus. */
class FitsVerifyTest {
  private static final long MAX_ROWS = 1000;
  private static final List<String> FOLDERS =
      List.of(
          "real", "faults/defaults", "faults/libraries", "faults/reports", "faults/specifications");

  @TempDir Path folder;
  private final List<String> written = new ArrayList<>();

  @Test
  void everyTableIsValidFits() throws IOException, InterruptedException {
    String corpus = System.getenv("ASDF_CORPUS");
    assumeTrue(corpus != null, "ASDF_CORPUS is not set");
    assumeTrue(
        Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
            .anyMatch(bin -> Files.isExecutable(Path.of(bin, "fitsverify"))),
        "fitsverify is not on the PATH");
    for (String name : FOLDERS) {
      try (Stream<Path> files = Files.walk(Path.of(corpus, name))) {
        files
            .filter(path -> path.toString().matches(".*\\.(asdf|fits)"))
            .sorted()
            .forEach(this::export);
      }
    }
    assertTrue(written.size() > 100, "only " + written.size() + " tables were written");
    List<String> command = new ArrayList<>(List.of("fitsverify", "-q", "-e"));
    command.addAll(written);
    Process process =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    String report = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertEquals(
        List.of(), report.lines().filter(line -> !line.startsWith("verification OK")).toList());
    assertEquals(written.size(), report.lines().count());
    assertEquals(0, process.waitFor());
  }

  private void export(Path source) {
    try (Input input = Formats.open(Location.of(source), ReadOptions.defaults())) {
      Table.in(input.root().node()).values().forEach(table -> export(source, table));
    } catch (AsdfException refused) {
      // The corpus holds files that are damaged on purpose.
    }
  }

  private void export(Path source, Table table) {
    String name =
        written.size() + "-" + source.getFileName().toString().replaceAll("\\W", "_") + ".fits";
    try {
      Export.defaults()
          .withAcceptLoss(true)
          .write(table.slice(0, Math.min(MAX_ROWS, table.rows())), folder.resolve(name));
      written.add(name);
    } catch (AsdfException refused) {
      // A refusal leaves no file to verify.
    }
  }
}
