package io.github.asdf4j.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What Zarr, Blosc2 and zfp files mean is kept, named or refused. */
class ChunkedMeaningTest {
  @TempDir Path folder;
  private int outputs;

  private static Path fault(String name) {
    assumeTrue(System.getenv("ASDF_CORPUS") != null, "ASDF_CORPUS is not set");
    return Path.of(System.getenv("ASDF_CORPUS"), "faults", name);
  }

  private static JsonNode json(Path store, String name) throws IOException {
    return new ObjectMapper().readTree(store.resolve(name).toFile());
  }

  private Path convert(Path source, String extension, String... options) {
    Path target = folder.resolve("out" + outputs++ + extension);
    Run run =
        Run.of(Stream.concat(Stream.of("convert", source, target), Stream.of(options)).toArray());
    assertEquals(0, run.status(), run.err());
    return target;
  }

  private String notes(Path source, String extension) {
    Run run = Run.of("convert", source, folder.resolve("out" + outputs++ + extension));
    assertEquals(0, run.status(), run.err());
    return run.err();
  }

  private static String get(Path file, String pointer) {
    return Run.output("get", "--json", file, pointer).replaceAll("\\s", "");
  }

  /** A store of format 2 with one chunk of 64-bit values. */
  private Path store(String dtype, String shape, String key, long... values) throws IOException {
    Path store = folder.resolve("in.zarr");
    Files.createDirectories(store.resolve(key).getParent());
    Files.writeString(
        store.resolve(".zarray"),
        """
        {"zarr_format": 2, "shape": SHAPE, "chunks": SHAPE, "dtype": "TYPE", "fill_value": null,
         "order": "C", "filters": null, "compressor": null}"""
            .replace("SHAPE", shape)
            .replace("TYPE", dtype));
    ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES * values.length);
    bytes.order(ByteOrder.LITTLE_ENDIAN).asLongBuffer().put(values);
    Files.write(store.resolve(key), bytes.array());
    return store;
  }

  @Test
  void nestedChunksAreFoundWithoutASeparator() throws IOException {
    assertEquals("[[1,2]]", get(store("<i8", "[1, 2]", "0/0", 1, 2), "/data"));
  }

  @Test
  void datesKeepTheirTypeAndNaTIsMissing() throws IOException {
    Path dates = store("<M8[10ms]", "[3]", "0", 5, Long.MIN_VALUE, 7);
    Path three = convert(dates, ".zarr");
    assertEquals(
        "{\"name\":\"numpy.datetime64\",\"configuration\":{\"unit\":\"ms\",\"scale_factor\":10}}",
        json(three, "zarr.json").get("data_type").toString());
    Path embedded = convert(three, ".asdf", "--storage", "zarr");
    Path two =
        convert(convert(embedded, ".asdf", "--codec", "zlib"), ".zarr", "--zarr-format", "2");
    assertEquals("<M8[10ms]", json(two, ".zarray").get("dtype").asText());
    Path plain = convert(embedded, ".asdf", "--storage", "internal");
    for (Path file : new Path[] {dates, three, embedded, two, plain, convert(dates, ".asdf")}) {
      assertEquals("[5,null,7]", get(file, "/data"), file.toString());
    }
    assertTrue(notes(dates, ".asdf").contains("/data (<M8[10ms])"));
    assertFalse(notes(embedded, ".asdf").contains("M8"));
    Run.of("convert", dates, folder.resolve("a.npy")).failed(1, "--fill");
    assertEquals("[5]", get(convert(dates, ".npy", "--slice", ":1"), "/data"));
  }

  @Test
  void formatTwoInventsNoFillValue() throws IOException {
    Path out = convert(store("<i8", "[2]", "0", 0, 0), ".zarr", "--zarr-format", "2");
    assertTrue(json(out, ".zarray").get("fill_value").isNull());
    assertTrue(Files.exists(out.resolve("0")));
  }

  @Test
  void dimensionNamesCrossFormats() throws IOException {
    Path source = store("<i8", "[1, 2]", "0.0", 1, 2);
    Files.writeString(source.resolve(".zattrs"), "{\"_ARRAY_DIMENSIONS\": [\"y\", \"x\"]}");
    Path three = convert(convert(source, ".zarr"), ".zarr");
    assertEquals("[\"y\",\"x\"]", json(three, "zarr.json").get("dimension_names").toString());
    assertEquals(
        json(source, ".zattrs"), json(convert(three, ".zarr", "--zarr-format", "2"), ".zattrs"));
    assertFalse(json(convert(three, ".zarr", "--slice", "0"), "zarr.json").has("dimension_names"));
  }

  @Test
  void groupsKeepTheirAttributes() throws IOException {
    for (String name :
        new String[] {
          "codec-reports/history-attribute.zarr",
          "codec-reports/one-array-group.zarr",
          "specifications/name-clash.zarr"
        }) {
      assertEquals(
          json(fault(name), "zarr.json"), json(convert(fault(name), ".zarr"), "zarr.json"));
    }
  }

  @Test
  void aReservedKeyMovesAside() throws IOException {
    Path text =
        Files.writeString(
            folder.resolve("in.yaml"), "{\"history\": \"made\", \"asdf_library\": 1}");
    Path out = convert(text, ".asdf");
    assertEquals("\"made\"", get(out, "/history_"));
    assertEquals("1", get(out, "/asdf_library_"));
    assertEquals(0, Run.of("validate", out).status());
    assertEquals(
        0,
        Run.of("validate", convert(fault("codec-reports/history-attribute.zarr"), ".asdf"))
            .status());
  }

  @Test
  void whatAStoreLacksIsNamed() {
    Path file = folder.resolve("in.asdf");
    NdArray array = NdArray.of(new int[] {1});
    Node tree = Node.of(Map.of("a", array, "unit", Node.of("m").withTag("tag:example.org:unit")));
    Asdf.write(tree, file);
    assertTrue(notes(file, ".zarr").contains("left out /unit"));
    Asdf.write(tree.with("/b", array), folder.resolve("two.asdf"));
    assertTrue(notes(folder.resolve("two.asdf"), ".zarr").contains("left out the tags of /unit"));
  }

  @Test
  void formatThreeIsReadAsSpecified() {
    assertEquals(
        "[{\"f0\":1,\"f1\":2.0}]", get(fault("specifications/struct-format3.zarr"), "/data"));
    assertTrue(notes(fault("specifications/datetime-format3.zarr"), ".asdf").contains("<M8[s]"));
    Path strings = fault("specifications/strings-in-group.zarr");
    Run.output("get", strings, "/x");
    assertTrue(Run.of("get", strings, "/names").err().contains("'string'"));
    assertTrue(
        Run.of("get", fault("specifications/group-extension.zarr"), "/x")
            .err()
            .contains("example_extension"));
    assertTrue(
        Run.of("get", fault("specifications/no-endian.zarr"), "/data").err().contains("no endian"));
  }

  @Test
  void blosc2FormulasAreRefusedAndAttributesNamed() {
    Run run =
        Run.of("convert", fault("codec-reports/lazy-expression.b2nd"), folder.resolve("a.npy"));
    assertTrue(run.status() != 0 && run.err().contains("formula"), run.err());
    assertTrue(notes(fault("codec-reports/with-attributes.b2nd"), ".b2nd").contains("unit, scale"));
  }

  @Test
  void aZfpFileMeetsItsAccuracy() {
    float[] peaks = {1e9f, 0.1f, 0.2f, 0.3f};
    Path file = folder.resolve("in.asdf");
    Asdf.write(Node.of(Map.of("data", NdArray.of(peaks))), file);
    Path back = convert(convert(file, ".zfp", "--codec", "zfp:accuracy=0.001"), ".asdf");
    try (AsdfFile read = Asdf.open(back)) {
      assertArrayEquals(peaks, read.tree().at("/data").asArray().readFloats(), 0.001f);
    }
  }
}
