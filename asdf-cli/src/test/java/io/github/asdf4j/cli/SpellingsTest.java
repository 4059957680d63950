package io.github.asdf4j.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Options as people type them. */
class SpellingsTest {
  private static final Path IMAGE =
      Path.of(System.getProperty("project.root"), "testdata", "image.asdf");

  @TempDir Path folder;

  private byte[] converted(String options) throws IOException {
    Path out = folder.resolve("out.asdf");
    Run.converted(
        Stream.concat(Stream.of(IMAGE, out, "--force"), Stream.of(options.split(" "))).toArray());
    return Files.readAllBytes(out);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--codec ZSTD:Level=2 | --codec zstd:level=2",
        "--codec bzp2 | --codec bzip2",
        "--codec NONE --storage Internal | --codec none",
        "--tile 64x64 | --tile 64,64",
        "--codec blsc --dialect Abacus | --codec blosc --dialect abacus",
        "--codec blosc:chunksize=0.5MiB | --codec blosc:chunksize=512k",
        "--limit tree_bytes=1GB | --limit TREE_BYTES=1g"
      })
  void anotherSpellingGivesTheSameFile(String typed, String usual) throws IOException {
    assertArrayEquals(converted(usual), converted(typed));
  }

  @Test
  void aLabelOfSeveralDialectsNamesThem() {
    Run.of("convert", IMAGE, folder.resolve("out.asdf"), "--codec", "blsc")
        .failed(2, "abacus, asdf-compression or asdf-cxx");
  }

  @Test
  void aDashIsNoFolder() {
    Run.of("convert", IMAGE, "-").failed(2, "standard output");
    assertFalse(Files.exists(Path.of("-")));
  }
}
