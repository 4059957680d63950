package io.github.asdf4j.api;

import static io.github.asdf4j.api.Refusals.assertRefused;
import static io.github.asdf4j.api.Refusals.assertUnsupported;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfException;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code $ref} nodes and external array data. */
class ReferenceTest {
  private static final Sample PART =
      Sample.tree("n: 7\nalias: {$ref: '#/n'}\na: " + source("0")).block(Sample.ints(1, 2));

  @TempDir Path folder;

  private static String source(String source) {
    return Sample.NDARRAY
        + "{source: "
        + source
        + ", datatype: int32, byteorder: little, shape: [2]}";
  }

  private AsdfFile open(String yaml, ReadOptions options) throws IOException {
    return Asdf.open(Sample.tree(yaml).writeTo(folder.resolve("home/main.asdf")), options);
  }

  private AsdfFile open(String yaml) throws IOException {
    return open(yaml, ReadOptions.defaults());
  }

  @Test
  void aPointerFollowsReferencesForwardAndThroughEscapes() {
    Node root =
        Sample.tree("a: {$ref: '#/b'}\nb: {$ref: '#/c%20d/e~1f+'}\nc d: {e/f+: [5]}").root();
    assertEquals(5, root.at("/a/0").asLong());
    assertEquals("#/b", root.at("/a/$ref").asString());
    assertSame(root.at("/c d/e~1f+"), root.asMap().get("a").resolve());
  }

  @Test
  void aMappingWithFurtherKeysIsNoReference() {
    assertEquals(2, Sample.node("{$ref: '#/nowhere', other: 1}").asMap().size());
  }

  @Test
  void loopsAndDanglingReferencesAreRefused() {
    Node root = Sample.tree("a: {$ref: '#/b'}\nb: {$ref: '#/a/x'}\nc: {$ref: '#/gone'}").root();
    assertRefused(AsdfException.class, () -> root.at("/a"), Sample.NAME, "reference");
    assertRefused(AsdfException.class, () -> root.at("/c"), Sample.NAME, "gone");
  }

  @Test
  void otherFilesAreReachedBelowTheFolder() throws IOException {
    PART.writeTo(folder.resolve("home/sub/a part.asdf"));
    try (AsdfFile file =
        open(
            "whole: {$ref: sub/a%20part.asdf}\nn: {$ref: 'sub/a%20part.asdf#/alias'}\na: "
                + source("sub/a%20part.asdf"))) {
      assertEquals(7, file.tree().at("/n").asLong());
      assertArrayEquals(new int[] {1, 2}, file.tree().at("/whole/a").asArray().readInts());
      assertArrayEquals(new int[] {1, 2}, file.tree().at("/a").asArray().readInts());
    }
  }

  @Test
  void aLoopThroughTwoFilesIsRefused() throws IOException {
    Sample.tree("a: {$ref: 'main.asdf#/a'}").writeTo(folder.resolve("home/other.asdf"));
    try (AsdfFile file = open("a: {$ref: 'other.asdf#/a'}")) {
      assertRefused(AsdfException.class, () -> file.tree().at("/a"), "reference");
    }
  }

  @Test
  void filesOutsideTheFolderAreReachedOnlyWhenAllowed() throws IOException {
    Path outside = PART.writeTo(folder.resolve("home2/part.asdf"));
    Files.createSymbolicLink(
        Files.createDirectory(folder.resolve("home")).resolve("link.asdf"), outside);
    for (String uri :
        List.of(
            "../home2/part.asdf",
            "%2E%2E/home2/part.asdf",
            outside.toUri().toString(),
            "link.asdf")) {
      String yaml = "n: {$ref: '" + uri + "#/n'}\na: " + source("'" + uri + "'");
      try (AsdfFile file = open(yaml)) {
        assertUnsupported(() -> file.tree().at("/n"), "main.asdf", "outside");
        assertUnsupported(() -> file.tree().at("/a").asArray().readInts(), "main.asdf", "outside");
      }
      try (AsdfFile file =
          open(yaml, ReadOptions.defaults().withAllowedFolder(outside.getParent()))) {
        assertEquals(7, file.tree().at("/n").asLong());
        assertArrayEquals(new int[] {1, 2}, file.tree().at("/a").asArray().readInts());
      }
    }
  }

  @Test
  void aMissingPartIsNamed() throws IOException {
    try (AsdfFile file = open("a: " + source("gone.asdf"))) {
      assertRefused(
          AsdfException.class,
          () -> file.tree().at("/a").asArray().readInts(),
          "main.asdf",
          "gone.asdf");
    }
  }

  @Test
  void bytesInMemoryHaveNoNeighbours() {
    assertUnsupported(() -> Sample.tree("a: " + source("part.asdf")).a().readInts(), "part.asdf");
  }
}
