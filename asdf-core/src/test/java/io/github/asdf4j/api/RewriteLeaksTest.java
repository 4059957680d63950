package io.github.asdf4j.api;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.ArrayStorage;
import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.Block;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.WriteOptions;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A rewrite carries what its tree shows, and nothing of what was removed or lies elsewhere. */
class RewriteLeaksTest {
  private static final String TEXT = "openSECRET!!";
  private static final String OPEN = view("open", "shape: [4]");
  private static final String WHOLE = view("whole", "shape: [12]");

  @TempDir Path folder;

  private static String view(String name, String layout) {
    return name
        + ": "
        + Sample.NDARRAY
        + "{source: 0, datatype: int8, byteorder: big, "
        + layout
        + "}\n";
  }

  private static Node tree(String yaml) {
    return Sample.tree(yaml).block(TEXT.getBytes(StandardCharsets.US_ASCII)).root();
  }

  private static List<Long> sizes(AsdfFile file) {
    return file.blocks().stream().map(Block::decodedSize).toList();
  }

  private static String text(AsdfFile file, String pointer) {
    return new String(Written.array(file, pointer).readBytes(), StandardCharsets.US_ASCII);
  }

  @Test
  void aViewLeavesTheRestOfItsBlockBehind() {
    Node root = tree(OPEN + WHOLE);
    for (Object edited :
        List.of(
            root.without("/whole"),
            root.with("/whole", "gone"),
            root.with("/whole", root.at("/open")),
            Map.of("open", root.at("/open")))) {
      for (WriteOptions options : List.of(Written.DEFAULTS, Written.DEFAULTS.withCodec("zlib"))) {
        AsdfFile file = Written.again(edited, options);
        assertEquals(List.of(4L), sizes(file));
        assertEquals("open", text(file, "/open"));
      }
    }
  }

  @Test
  void anArrayThatIsCutShortLosesItsEnd() {
    AsdfFile file = Written.again(tree(WHOLE).with("/whole/shape", List.of(4)));
    assertEquals(List.of(4L), sizes(file));
    assertEquals("open", text(file, "/whole"));
  }

  @Test
  void viewsThatSpanTheBlockStillDropTheirGaps() {
    Node root =
        tree(
            WHOLE
                + view("ends", "shape: [2], strides: [11]")
                + view("twice", "shape: [2, 6], strides: [0, 1]")
                + view("last", "shape: [2], offset: 10"));
    AsdfFile file = Written.again(root.without("/whole"));
    assertEquals(List.of(2L, 12L, 2L), sizes(file));
    assertEquals("o!", text(file, "/ends"));
    assertEquals("openSEopenSE", text(file, "/twice"));
    assertEquals("!!", text(file, "/last"));
  }

  @Test
  void viewsThatShowEveryByteGoOnSharing() {
    Node root = tree(OPEN + WHOLE + view("rest", "shape: [2, 4], offset: 11, strides: [-1, -2]"));
    AsdfFile file = Written.again(root.without("/whole"));
    assertEquals(List.of(12L), sizes(file));
    assertEquals("!TRE!ECS", text(file, "/rest"));
  }

  @Test
  void aBlockThatLosesNoArrayIsKeptWhole() {
    AsdfFile file = Written.again(tree(OPEN).with("/open/note", "checked"));
    assertEquals(List.of(12L), sizes(file));
  }

  private Path referrer(String uri) throws IOException {
    Sample.tree("seed: 7\npart: {next: {$ref: '#/seed'}, a: " + OPEN.substring(6) + "}")
        .block(TEXT.getBytes(StandardCharsets.US_ASCII))
        .writeTo(folder.resolve("private/other.asdf"));
    return Sample.tree("link: {$ref: '" + uri + "'}").writeTo(folder.resolve("private/main.asdf"));
  }

  private static Path copy(Path source, Path target) {
    try (AsdfFile file = Asdf.open(source)) {
      Asdf.write(file.tree(), target);
    }
    return target;
  }

  @Test
  void aReferenceIsTakenInWhenTheOutputGoesElsewhere() throws IOException {
    Path source = referrer("other.asdf#/part");
    byte[] moved = Files.readAllBytes(copy(source, folder.resolve("copy.asdf")));
    byte[] streamed;
    try (AsdfFile file = Asdf.open(source)) {
      streamed = Written.bytes(file.tree(), Written.DEFAULTS);
    }
    for (byte[] bytes : List.of(moved, streamed)) {
      String all = new String(bytes, StandardCharsets.ISO_8859_1);
      assertFalse(all.contains("private") || all.contains("$ref") || all.contains("SECRET"), all);
      assertEquals(7, Written.open(bytes).tree().at("/link/next").asLong());
      assertEquals("open", text(Written.open(bytes), "/link/a"));
    }
  }

  @Test
  void aReferenceStaysBesideItsTargetUnlessThatIsReplaced() throws IOException {
    Path source = referrer("other.asdf#/seed");
    try (AsdfFile file = Asdf.open(copy(source, source.resolveSibling("copy.asdf")))) {
      assertEquals("other.asdf#/seed", file.tree().at("/link/$ref").asString());
    }
    try (AsdfFile file = Asdf.open(copy(source, source.resolveSibling("other.asdf")))) {
      assertEquals(7, file.tree().at("/link").asLong());
    }
  }

  @Test
  void aReferenceThatCannotBeFollowedNeverGainsTheSourcesFolder() throws IOException {
    Path target = folder.resolve("copy.asdf");
    try (AsdfFile file = Asdf.open(copy(referrer("absent.asdf#/seed"), target))) {
      assertEquals("absent.asdf#/seed", file.tree().at("/link/$ref").asString());
    }
    Path outside = referrer("../copy.asdf");
    String message =
        assertThrows(
                UnsupportedFeatureException.class, () -> copy(outside, folder.resolve("b.asdf")))
            .getMessage();
    assertTrue(message.contains("allow its folder"), message);
  }

  @Test
  void aStreamedArrayRefusesACodec() {
    Map<String, NdArray> tree =
        Map.of("a", NdArray.of(new int[] {1}), "b", NdArray.of(new int[] {2}));
    WriteOptions options =
        Written.DEFAULTS.withStorage("/a", ArrayStorage.STREAMED).withCodec("zlib");
    Refusals.assertMismatch(() -> Written.bytes(tree, options), "/a", "cannot be compressed");
    AsdfFile file = Written.again(tree, options.withCodec("/a", "none"));
    assertEquals(List.of("zlib", ""), file.blocks().stream().map(Block::label).toList());
    assertArrayEquals(new int[] {1}, Written.array(file, "/a").readInts());
  }
}
