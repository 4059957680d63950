package io.github.asdf4j.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TreeCommandsTest {
  private static final String TREE =
      """
      meta: &meta {name: Märchen, z: 0.5, flags: [1, 2], self: *meta}
      when: !time/time-1.4.0 '2020'
      data:
        pixels: !array {source: 0, datatype: uint8, byteorder: little, shape: [2, 2]}
        n: !array {data: [1, 2, 3], datatype: int16}
      """;
  private static final String FAULTY =
      "bad: !array {data: [1], datatype: int7}\ngood: !array {data: [5], datatype: int8}";

  @TempDir Path folder;

  private Path sample() throws IOException {
    return Samples.file(folder, TREE, new byte[] {'a', 'b', 'c', 'd'});
  }

  @Test
  void inspectDrawsTheTree() throws IOException {
    Path file = sample();
    assertEquals(
        file
            + """
            : ASDF 1.6.0
            4 B of data in 1 block

            /  3 keys
            ├─ meta  4 keys
            │  ├─ name   "Märchen"
            │  ├─ z      0.5
            │  ├─ flags  [1, 2]
            │  └─ self   same as /meta
            ├─ when  "2020"  !time-1.4.0
            └─ data  2 keys
               ├─ pixels  uint8  [2, 2]  4 B  uncompressed
               └─ n       int16  [3]     6 B  inline
            """,
        Run.output("info", file));
    assertTrue(
        Run.output("inspect", file, "--depth", 1).contains("data  {pixels: array, n: array}"));
    assertTrue(Run.output("inspect", file, "--blocks").contains("stored  decoded"));
  }

  @Test
  void inspectShowsEveryColumnButOnlyASampleOfLongMetadata() throws IOException {
    StringBuilder header = new StringBuilder("header:\n");
    StringBuilder table = new StringBuilder("table:\n  columns:\n");
    for (int i = 0; i < 70; i++) {
      header.append("  key" + i + ": 1\n");
      table.append("  - !table/column-1.2.0 {name: c" + i + ", unit: m, data: !array [1]}\n");
    }
    Path file = Samples.file(folder, header.toString() + table);
    String outline = Run.output("inspect", file);
    assertTrue(outline.contains("└─ 69/data  c69  int64  [1]  8 B  inline  unit: m\n"), outline);
    assertTrue(outline.contains("└─ … 46 more\n"), outline);
    assertTrue(Run.output("inspect", file, "/header").contains("key69"));
  }

  @Test
  void inspectPrintsJson() throws IOException {
    assertTrue(
        Run.output("inspect", sample(), "/meta/flags", "--json")
            .endsWith(
                """
                "pointer": "/meta/flags", "tree": {"type": "sequence", "length": 2, "children": \
                [{"type": "scalar", "value": 1}, {"type": "scalar", "value": 2}]}}
                """));
  }

  @Test
  void inspectShowsTheCodecOfACatalogue() {
    assertTrue(Run.output("inspect", Samples.testdata("halos.asdf")).contains("zstd"));
  }

  @Test
  void aFaultyArrayHidesNoOther() throws IOException {
    Path file = Samples.file(folder, FAULTY);
    for (String command : List.of("inspect", "arrays", "stats")) {
      assertTrue(
          Run.of(command, file).failed(1, "int7").out().matches("(?s).*good +int8.*"), command);
    }
  }

  @Test
  void aBadFileStopsNoOther() throws IOException {
    Path good = Samples.file(folder, "a: !array {data: [97, 98, 99], datatype: uint8, mask: 98}");
    List<String> lines =
        Run.of("arrays", "--json", "--sha256", "absent", good)
            .failed(1, "absent")
            .out()
            .lines()
            .toList();
    assertTrue(lines.get(0).startsWith("{\"file\": \"absent\", \"error\": \"absent: "));
    assertEquals(
        "{\"file\": \""
            + good
            + "\", \"arrays\": {\"/a\": {\"shape\": [3], \"datatype\": \"uint8\", \"sha256\": "
            + "\"ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad\"}}}",
        lines.get(1));
  }

  @Test
  void getPrintsScalarsAndSubtrees() throws IOException {
    Path file = sample();
    assertEquals("Märchen\n0.5\n", Run.output("get", file, "/meta/name", "meta/z"));
    assertEquals(
        "name: \"Märchen\"\nz: 0.5\nflags: [1, 2]\nself: {$ref: \"#/meta\"}\n",
        Run.output("get", file, "/meta"));
    assertEquals(
        """
        {"name": "Märchen", "z": 0.5, "flags": [1, 2], "self": {"$ref": "#/meta"}}
        {"pixels": [[97, 98], [99, 100]], "n": [1, 2, 3]}
        """,
        Run.output("get", file, "/meta", "/data", "--json"));
    assertEquals("", Run.of("get", file, "/meta/z", "/nope").failed(1, "nope").out());
  }

  @Test
  void getPrintsArrays() throws IOException {
    Path file = sample();
    assertEquals("97 98\n99 100\n", Run.output("get", file, "/data/pixels"));
    assertEquals("3\n", Run.output("get", file, "/data/n", "--slice", "-1:"));
    assertEquals("cdab", Run.output("get", file, "/data/pixels", "--slice", "::-1", "--raw"));
    Run.of("get", file, "/meta", "--raw").failed(1, "needs an array");
  }

  @Test
  void searchFindsKeysValuesAndTags() throws IOException {
    Path file = sample();
    assertEquals("/data/pixels  uint8 [2, 2]\n", Run.output("search", file, "^PIX"));
    assertEquals("/meta/name  \"Märchen\"\n", Run.output("search", file, "MÄR", "--values"));
    assertEquals("/when  \"2020\"  !time-1.4.0\n", Run.output("search", file, "time/", "--tags"));
    assertEquals("", Run.of("search", file, "time", "--keys").failed(0, "nothing matches").out());
  }
}
