package io.github.asdf4j.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.asdf4j.ArrayStorage;
import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.WriteOptions;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Zarr arrays through edits, links, damage and replacement. */
class ZarrTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int[] PIXELS = IntStream.range(0, 70).map(i -> i * i + 1).toArray();
  private static final float[] SPEEDS = {1.5f, 2.25f, -3, 4, 5};

  @TempDir Path folder;
  private Path file;
  private Path out;
  private Path store;

  @BeforeEach
  void writeFile() {
    file = folder.resolve("in.asdf");
    out = folder.resolve("out.asdf");
    store = folder.resolve("a.zarr");
    Node tree =
        Node.of(
            Map.of(
                "before", NdArray.of(new long[] {7}),
                "image", NdArray.of(PIXELS, 7, 10),
                "speeds", NdArray.of(SPEEDS)));
    Asdf.write(
        tree,
        file,
        WriteOptions.defaults()
            .withCodec("zlib")
            .withTile(4, 4)
            .withStorage("/image", ArrayStorage.ZARR)
            .withStorage("/speeds", ArrayStorage.ZARR));
  }

  private static void assertImage(Path path, String pointer) {
    try (AsdfFile read = Asdf.open(path, ReadOptions.defaults().withVerify(true))) {
      assertArrayEquals(PIXELS, read.tree().at(pointer).asArray().readInts());
    }
  }

  private static JsonNode digests(Path path) throws IOException {
    return JSON.readTree(Run.output("arrays", "--json", "--sha256", "--verify", path))
        .get("arrays");
  }

  private List<String> names() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(path -> path.getFileName().toString()).sorted().toList();
    }
  }

  private Path pointingAt(String path) throws IOException {
    return Files.writeString(
        folder.resolve("pointer.asdf"),
        """
        #ASDF 1.0.0
        #ASDF_STANDARD 1.6.0
        %YAML 1.1
        --- !<tag:stsci.edu:asdf/core/asdf-1.1.0>
        data: !<asdf://asdf-format.org/zarr/tags/zarr-1.0.0>
          store: {type_string: LocalStore, path: PATH}
        ...
        """
            .replace("PATH", path));
  }

  @Test
  void editsKeepTheHiddenBlockNumbersRight() {
    Run.output("set", file, "/note=hello", "--delete", "/before");
    assertImage(file, "/image");
    try (AsdfFile read = Asdf.open(file)) {
      Node tree = read.tree().without("/speeds").with("/a", NdArray.of(SPEEDS));
      Asdf.write(tree.with("/b", NdArray.of(SPEEDS)).with("/c", NdArray.of(SPEEDS)), out);
    }
    assertImage(out, "/image");
    Run.converted(file, out, "--force", "--select", "/image");
    assertImage(out, "/image");
    assertTrue(Run.output("inspect", out).contains("in 7 blocks"));
    Run.of("set", file, "/image/chunk_block_map=0").failed(1, "what the array's bytes mean");
    Run.of("set", file, "/image/.zarray/order=F").failed(1, "what the array's bytes mean");
  }

  @Test
  void everyRewriteOfTheCorpusKeepsItsValues() throws IOException {
    assumeTrue(System.getenv("ASDF_CORPUS") != null, "ASDF_CORPUS is not set");
    Path corpus = Path.of(System.getenv("ASDF_CORPUS"), "zarr");
    JsonNode cases = JSON.readTree(corpus.resolve("expected.json").toFile());
    assertFalse(cases.isEmpty());
    for (Map.Entry<String, JsonNode> entry : cases.properties()) {
      Path source = corpus.resolve(entry.getKey());
      JsonNode expected = digests(source);
      for (String options :
          List.of("", "--codec zstd", "--storage zarr", "--storage internal", "--dialect abacus")) {
        Stream<String> words = Stream.of((options + " --force").strip().split(" "));
        Run run = Run.of(Stream.concat(Stream.of("convert", source, out), words).toArray());
        assertEquals(0, run.status(), run.err());
        assertEquals(
            1, run.err().lines().filter(line -> !line.contains("the attributes of")).count());
        assertEquals(expected, digests(out), entry.getKey() + " " + options);
      }
      for (Map.Entry<String, JsonNode> array : expected.properties()) {
        Run.converted(source, out, "--force", "--select", array.getKey());
        assertEquals(array.getValue(), digests(out).get(array.getKey()), entry.getKey());
      }
    }
    Run.of("get", corpus.resolve("refuse/pickle.asdf"), "/data").failed(1, "'pickle'");
    Run.of("get", corpus.resolve("refuse/vlen-utf8.asdf"), "/data").failed(1, "vlen-utf8");
  }

  @Test
  void slicesAndInlinesWithoutStaleKeys() throws IOException {
    Run.converted(file, out, "--select", "/image", "--slice", "5:,8:");
    assertEquals(
        "[[3365, 3482], [4625, 4762]]", Run.output("get", "--json", out, "/image").strip());
    assertFalse(Files.readString(out, StandardCharsets.ISO_8859_1).contains("chunk_block_map"));
    Path yaml = folder.resolve("out.yaml");
    Run.output("convert", file, yaml);
    assertImage(yaml, "/image");
    assertFalse(Files.readString(yaml).contains("BLK"));
  }

  @Test
  void inspectShowsCodecsAndChunks() throws IOException {
    assertTrue(Run.output("inspect", file).contains("x  zarr zlib, chunks 4x4"));
    JsonNode report = JSON.readTree(Run.output("inspect", file, "/image", "--json"));
    assertEquals(7, report.findValue("chunks").get("blocks").asInt());
  }

  @Test
  void lossyCodecsTouchOnlyFloats() throws IOException {
    Run run = Run.of("convert", file, store, "--codec", "zfp:accuracy=0.5");
    assertEquals(0, run.status(), run.err());
    assertTrue(Files.readString(store.resolve("speeds/zarr.json")).contains("numcodecs.zfpy"));
    Run.converted(store, out);
    assertImage(out, "/image");
    try (AsdfFile read = Asdf.open(out)) {
      assertArrayEquals(SPEEDS, read.tree().at("/speeds").asArray().readFloats(), 0.5f);
    }
  }

  @Test
  void aCopyEmbedsAnExternalStoreAndSetLeavesIt() throws IOException {
    Run.converted(file, store, "--select", "/image", "--zarr-format", 2);
    Path pointer = pointingAt("a.zarr");
    Run.output("set", pointer, "/note=1");
    assertTrue(Run.output("inspect", pointer).contains("chunks 4x4, external"));
    Run.converted(pointer, out);
    Files.move(store, folder.resolve("gone.zarr"));
    assertImage(out, "/data");
    Run.of("get", pointer, "/data").failed(1, "a.zarr is not found");
  }

  @Test
  void linksCannotLeadOutside(@TempDir Path outside) throws IOException {
    Run.converted(file, store, "--select", "/image", "--zarr-format", 2);
    Path pointer = pointingAt("a.zarr");
    for (String name : List.of("0.1", ".zarray")) {
      Path moved = Files.move(store.resolve(name), outside.resolve(name));
      Files.createSymbolicLink(store.resolve(name), moved);
      Run.of("get", pointer, "/data").failed(1, "outside the file's folder");
      Run.of("convert", pointer, out).failed(1, "outside the file's folder");
      Run.of("convert", store, out).failed(1, "outside the store");
    }
    Run.converted(store, out, "--allow-folder", outside);
    assertImage(out, "/data");
    Run.converted(pointer, out, "--force", "--allow-folder", outside);
    assertImage(out, "/data");
    Run.of("get", pointingAt(outside.toString()), "/data").failed(1, "outside the file's folder");
  }

  @Test
  void aBrokenLinkIsNotAMissingChunk() throws IOException {
    Run.converted(file, store, "--select", "/image");
    Files.move(store.resolve("c/1"), folder.resolve("moved"));
    Files.createSymbolicLink(store.resolve("c/1"), Path.of("nowhere"));
    Run.of("convert", store, out).failed(1, "chunk c/1/0");
  }

  @Test
  void aGroupCannotContainItself() throws IOException {
    Run.converted(file, store);
    Files.createSymbolicLink(store.resolve("loop"), Path.of("."));
    Run.of("convert", store, out).failed(1, "contains itself");
  }

  @Test
  void aChunkOfTheWrongSizeIsDamage() throws IOException {
    Run.converted(file, store, "--select", "/image", "--codec", "none", "--zarr-format", "2");
    Files.write(store.resolve("1.2"), new byte[24]);
    Run.of("convert", store, out).failed(1, "24 bytes, but 64 are expected");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "chunks":[4,4]  | "chunks":[4]             | the same number
          "chunks":[4,4]  | "chunks":[4,0]           | the length 0
          "chunks":[4,4]  | "chunks":[99999,99999]   | PIECE_BYTES
          "shape":[7,10]  | "shape":[7,-1]           | shape must be
          "shape":[7,10]  | "shape":[9999999999,9999999999] | no array has the shape
          "dtype":"<i4"   | "dtype":"<f16"           | no ASDF datatype
          "fill_value":0  | "fill_value":2147483648  | fill_value must be
          "order":"C"     | "order":"K"              | order must be C or F
          "id":"zlib"     | "id":"rot13"             | rot13
          "zarr_format":2 | "zarr_format":1          | zarr_format is 1
          "zarr_format":2 | "zarr_format":           | not valid JSON
          """)
  void namesWrongMetadata(String good, String bad, String cause) throws IOException {
    Run.converted(file, store, "--select", "/image", "--zarr-format", 2);
    Path metadata = store.resolve(".zarray");
    Files.writeString(metadata, Files.readString(metadata).replace(good, bad));
    Run.of("convert", store, out).failed(1, cause);
  }

  @Test
  void replacesOnlyAStoreAndOnlyByForce() throws IOException {
    Files.writeString(Files.createDirectory(store).resolve("thesis.txt"), "mine");
    Run.of("convert", file, store, "--force").failed(1, "not a Zarr store");
    assertEquals("mine", Files.readString(store.resolve("thesis.txt")));

    Path other = folder.resolve("b.zarr");
    Run.converted(file, other, "--select", "/image");
    Run.of("convert", file, other).failed(1, "--force");
    Files.createSymbolicLink(other.resolve("link"), store);
    Run.converted(file, other, "--force", "--select", "/image", "--zarr-format", 2);
    assertFalse(Files.exists(other.resolve("zarr.json")));
    assertEquals("mine", Files.readString(store.resolve("thesis.txt")));

    Run.of("convert", file, other, "--force", "--codec", "/speeds=rot13").failed(2, "rot13");
    assertEquals(List.of("a.zarr", "b.zarr", "in.asdf"), names());
    Run.converted(other, out);
    assertImage(out, "/data");
  }

  @Test
  void refusesKeysThatCannotNameAMember() throws IOException {
    for (String key : List.of("..", "a/b", "zarr.json", "")) {
      Asdf.write(Node.of(Map.of(key, NdArray.of(SPEEDS), "z", NdArray.of(PIXELS))), file);
      Run.of("convert", file, store).failed(1, "cannot name a member");
      assertEquals(List.of("in.asdf"), names());
    }
  }

  @Test
  void refusesOptionsThatDoNotApply() {
    Run.of("convert", file, store, "--zarr-format", 4).failed(2, "2 or 3");
    Run.of("convert", file, out, "--zarr-format", 2).failed(2, "means nothing");
    Run.of("convert", file, out, "--storage", "zarr", "--dialect", "abacus")
        .failed(2, "no dialect");
  }
}
