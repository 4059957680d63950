package io.github.asdf4j.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SetTest {
  @TempDir Path folder;

  private Path copy(String name) throws IOException {
    return Files.copy(Samples.testdata(name), folder.resolve(name));
  }

  private static String blocks(Path file) throws IOException {
    String text = Files.readString(file, StandardCharsets.ISO_8859_1);
    return text.substring(text.indexOf("\u00d3BLK"), text.indexOf("#ASDF BLOCK INDEX"));
  }

  @Test
  void changesMetadataAndNoByteOfABlock() throws IOException {
    Path file = copy("halos.asdf");
    String before = blocks(file);
    Run.output("set", file, "/header/H0=70", "new/list=[a=b, '017']", "/new/list/-=017");
    Run.output("set", file, "/note='run #3'", "--history", "Changed: H0");
    assertEquals(
        "70.0\n{\"list\": [\"a=b\", \"017\", \"017\"]}\n\"run #3\"\n\"Changed: H0\"\n",
        Run.output(
            "get",
            file,
            "/header/H0",
            "/new",
            "/note",
            "/history/entries/0/description",
            "--json"));
    assertEquals(before, blocks(file));
  }

  @Test
  void deletionsReferToTheOldTree() throws IOException {
    Path file = Samples.file(folder, "list: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]");
    Run.output("set", file, "--delete", "/list/2", "--delete", "/list/10", "/list/0=-1");
    assertEquals("[-1, 1, 3, 4, 5, 6, 7, 8, 9, 11]\n", Run.output("get", file, "/list"));
  }

  @Test
  void scalarKeepsItsTag() throws IOException {
    Path file = Samples.file(folder, "unit: !unit/unit-1.0.0 m");
    Run.output("set", file, "/unit=km");
    assertTrue(Files.readString(file).contains("unit: !unit/unit-1.0.0 km"));
  }

  @Test
  void explodedFileStaysExploded() throws IOException {
    Path file = copy("external.asdf");
    copy("external0000.asdf");
    String before = Samples.digests(file);
    Run.output("set", file, "/note=1");
    assertTrue(Files.readString(file).contains("source: external0000.asdf"));
    assertEquals(before, Samples.digests(file));
  }

  @Test
  void oneBadChangeStopsThemAll() throws IOException {
    Path file = copy("halos.asdf");
    byte[] before = Files.readAllBytes(file);
    Run.of("set", file).failed(2, "nothing to do");
    Run.of("set", file, "/a=1", "/b").failed(2, "not POINTER=YAML");
    Run.of("set", file, "/a=1", "/b=[1").failed(2, "invalid YAML");
    Run.of("set", file, "/a=1", "/b=run #3").failed(2, "quotes");
    Run.of("set", file, "/a=1", "/b=#ff0000").failed(2, "quotes");
    Run.of("set", file, "/a=1", "/=2").failed(2, "root");
    Run.of("set", file, "/a=1", "/data=3").failed(1, "discard array data");
    Run.of("set", file, "/a=1", "/data/N/datatype=int8").failed(1, "bytes mean");
    Run.of("set", file, "/a=1", "--delete", "/nope").failed(1, "no key 'nope'");
    assertArrayEquals(before, Files.readAllBytes(file));
    assertEquals(List.of("halos.asdf"), Samples.names(folder));
  }
}
