package io.github.asdf4j.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiffTest {
  @TempDir Path folder;

  private Run diff(String first, String second, Object... options) throws IOException {
    Stream<Object> files =
        Stream.of("diff", Samples.file(folder, first), Samples.file(folder, second));
    return Run.of(Stream.concat(files, Stream.of(options)).toArray());
  }

  private static String array(String datatype, String data) {
    return "a: !array {datatype: " + datatype + ", data: " + data + "}";
  }

  @Test
  void storageIsNoDifference() {
    for (String name : List.of("datatypes", "masks", "records", "views", "inline", "external")) {
      Path original = Samples.testdata(name + ".asdf");
      for (String storage : List.of("internal", "external", "zarr")) {
        Path copy = folder.resolve(name + storage + ".asdf");
        Run.converted(original, copy, "--storage", storage, "--codec", "zlib");
        assertEquals("", Run.output("diff", original, copy));
      }
    }
    assertEquals(
        "",
        Run.output(
            "diff",
            Samples.testdata("written/inline.asdf"),
            Samples.testdata("written/ncdx-tiled.asdf")));
  }

  @Test
  void spellingOrderAliasesAndStampsAreNoDifference() throws IOException {
    assertEquals(
        new Run(0, "", ""),
        diff(
            "a: &x [0x10, yes, .nan]\nb: *x\nt: 2020-01-01T01:00:00+01:00\nasdf_library: {name: p}\nhistory: {extensions: [1]}",
            "t: 2020-01-01 00:00:00\nb: [16, true, .NaN]\na: {$ref: '#/b'}"));
    String order = "a: !array {source: 0, datatype: int16, shape: [1], byteorder: ";
    assertEquals(
        "",
        Run.output(
            "diff",
            Samples.file(folder, order + "big}", new byte[] {1, 2}),
            Samples.file(folder, order + "little}", new byte[] {2, 1})));
  }

  @Test
  void listsChangesOfTheTree() throws IOException {
    assertEquals(
        new Run(
            1,
            "/a: 1 -> \"1\"\n/b/1: only in A: 2\n/c: tag !x -> none\n/d: only in B: null\n"
                .replace("!x", "tag:x"),
            ""),
        diff("a: 1\nb: [1, 2]\nc: !<tag:x> {}", "a: '1'\nb: [1]\nc: {}\nd: null"));
  }

  @Test
  void cyclesEndAndIgnoringOnePathHidesNoOther() throws IOException {
    assertEquals(0, diff("a: &x [*x]", "a: &y [[*y]]").status());
    assertEquals(
        "/b/k: 1 -> 2\n",
        diff("a: &x {k: 1}\nb: *x", "a: &x {k: 2}\nb: *x", "--ignore", "/a/k").out());
  }

  @Test
  void countsValuesBeyondTheTolerance() throws IOException {
    String first = array("float64", "[[.nan, 1], [10, 100]]");
    String second = array("float64", "[[.nan, 1], [10.5, 102]]");
    assertEquals(
        "/a: 2 of 4 values differ, first at [1, 0], greatest error 2.0\n",
        diff(first, second).out());
    assertEquals(
        "{\"pointer\": \"/a\", \"kind\": \"elements\", \"count\": 1, \"size\": 4, \"first\": [1, 1], \"greatest_error\": 2.0, \"masked_in_one\": 0}\n",
        diff(first, second, "--atol", 0.5, "--json").out());
    assertEquals(0, diff(first, second, "--rtol", 0.05).status());
    assertEquals(
        1, diff(array("float64", "[1]"), array("float64", "[.inf]"), "--rtol", 9).status());
  }

  @Test
  void wideIntegersAreExactAndMasksCount() throws IOException {
    String one = "/a: 1 of 1 values differ, first at [0], greatest error 1.0\n";
    assertEquals(
        one,
        diff(array("uint64", "[18446744073709551615]"), array("uint64", "[18446744073709551614]"))
            .out());
    assertEquals(
        one,
        diff(array("int64", "[9007199254740993]"), array("int64", "[9007199254740992]")).out());
    assertEquals(
        "/a: 1 of 2 values differ, first at [1], 1 masked in only one\n",
        diff(array("int8", "[1, null]"), array("int8", "[1, 0]")).out());
    assertEquals(0, diff(array("int8", "[1, null]"), array("int8", "[1, 7], mask: 7")).status());
  }

  @Test
  void troubleIsStatusTwo() throws IOException {
    Run.of("diff", folder.resolve("absent.asdf"), Samples.testdata("image.asdf"))
        .failed(2, "absent.asdf");
    diff("a: !array {source: 3, datatype: int8, shape: [1], byteorder: big}", array("int8", "[1]"))
        .failed(2, "block 3");
    diff("a: 1", "a: 1", "--atol=-1").failed(2, "tolerance");
  }
}
