package io.github.asdf4j.api;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.ArrayStorage;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.Block;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.WriteOptions;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RewriteTest {
  private static final WriteOptions DEFAULTS = Written.DEFAULTS;

  private static String ints(String source, int length) {
    return Sample.NDARRAY
        + "{source: "
        + source
        + ", datatype: int32, byteorder: little, shape: ["
        + length
        + "]}";
  }

  private static Sample threeBlocks() {
    return Sample.tree(
            "a: "
                + ints("0", 1)
                + "\nodd: !<tag:example.org:thing> {source: 1}\nc: "
                + ints("-1", 2))
        .zlib(Sample.ints(1))
        .block(Sample.ints(42))
        .block(Sample.ints(3, 4));
  }

  @Test
  void theTreeKeepsEverySpelling() {
    String yaml =
        """
        z: 0x1F
        017: yes
        '1': "text"
        empty:
        time: 2024-02-29 12:30:45
        flow: [1_000, ! '2024-02-29 12:30:45', {a: ~, y: 1e5}, !!str 5]
        base: &base !<asdf://example.org/tags/x-1.0.0>
          k: !unit/unit-1.0.0 km
        merged:
          <<: *base
          own: 1
        poem: |
          one
            ...

          two
        ordered: !!omap
        - b: 1
        - a:
          - - 1
            - x: 2
              y: 3
        self: &self [*self]""";
    Sample sample =
        new Sample().text(Sample.HEADER.replace("%YAML", "# a remark\n%YAML") + yaml + "\n...\n");
    assertEquals(new String(sample.bytes(), StandardCharsets.UTF_8), Written.text(sample.root()));
  }

  @Test
  void blocksKeepTheirNumbersThroughEdits() {
    Node root = threeBlocks().root();
    AsdfFile added = Written.again(root.with("/new", NdArray.of(new int[] {9})));
    assertEquals(List.of("zlib", "", "", ""), added.blocks().stream().map(Block::label).toList());
    assertEquals(2, added.tree().at("/c/source").asLong());
    assertArrayEquals(new int[] {3, 4}, Written.array(added, "/c").readInts());

    AsdfFile removed = Written.again(root.without("/a"));
    assertEquals(List.of(0L, 4L, 8L), removed.blocks().stream().map(Block::decodedSize).toList());
    assertEquals(-1, removed.tree().at("/c/source").asLong());

    AsdfFile inlined = Written.again(root, DEFAULTS.withStorage(ArrayStorage.INLINE));
    assertEquals(List.of(0L, 4L), inlined.blocks().stream().map(Block::decodedSize).toList());
  }

  @Test
  void whatCannotBeDecodedIsStillCopied() {
    Sample sample =
        Sample.tree("a: " + ints("0", 5) + "\nb: " + ints("1", 1).replace("int32", "float128"))
            .block("abcd", new byte[3], 20)
            .block(new byte[16]);
    AsdfFile copy = Written.again(sample.root().with("/note", "x"));
    assertEquals(List.of(3L, 16L), copy.blocks().stream().map(Block::storedSize).toList());
  }

  @Test
  void damageIsCopiedButNeverBlessed() {
    Node root =
        Sample.tree("a: " + ints("0", 2))
            .block(Sample.ints(1, 2))
            .withChecksumOf(Sample.ints(1, 3))
            .root();
    Refusals.assertDamaged(() -> Written.array(Written.again(root), "/a").readInts(), "checksum");
    Refusals.assertDamaged(
        () -> Written.bytes(root, DEFAULTS.withCodec("zlib")), "/a", "block 0", "checksum");
    Refusals.assertDamaged(
        () -> Written.bytes(root, DEFAULTS.withStorage(ArrayStorage.INLINE)), "checksum");
    Refusals.assertDamaged(
        () -> Written.bytes(Map.of("b", root.at("/a").asArray().slice(":1")), DEFAULTS),
        "checksum");
    AsdfFile forced = Written.again(root, DEFAULTS.withCodec("zlib").withVerify(false));
    assertArrayEquals(new int[] {1, 2}, Written.array(forced, "/a").readInts());
  }

  @Test
  void aTruncatedFileIsNotRewritten() {
    Sample whole = threeBlocks();
    Refusals.assertDamaged(
        () -> Written.bytes(whole.cutTo(whole.length() - 1).root(), DEFAULTS), "truncated");
  }

  @Test
  void inlineNullsBecomeAMaskInABlock() {
    Node root = Sample.tree("a: " + Sample.NDARRAY + "[1, null, 3]").root();
    NdArray array =
        Written.array(Written.again(root, DEFAULTS.withStorage(ArrayStorage.INTERNAL)), "/a");
    assertTrue(array.block().isPresent());
    assertArrayEquals(new long[] {1, -1, 3}, array.filled(-1).readLongs());
  }

  @Test
  void nodesTakenFromAFileBringTheirBlocksAndReferences() {
    Node root =
        Sample.tree("a: " + ints("0", 1) + "\nb: " + ints("1", 1) + "\npart: {link: {$ref: '#/b'}}")
            .block(Sample.ints(1))
            .zlib(Sample.ints(2))
            .root();
    AsdfFile file = Written.again(Map.of("part", root.at("/part")));
    assertEquals(List.of("zlib"), file.blocks().stream().map(Block::label).toList());
    assertArrayEquals(new int[] {2}, Written.array(file, "/part/link").readInts());
  }

  @Test
  void editsLeaveTheOriginalAloneAndAreSeenByReferences() {
    Node root = Sample.tree("a: &a {x: 1}\nb: *a\nlink: {$ref: '#/a/x'}\nlist: [1, 2]").root();
    Node edited = root.with("/a/x", 2).without("/list/0").with("/list/-", 3);
    assertEquals(
        List.of(1L, 2L, 1L, 2L, 3L),
        Stream.of(
                root.at("/a/x"),
                edited.at("/a/x"),
                edited.at("/b/x"),
                edited.at("/link"),
                edited.at("/list/1"))
            .map(Node::asLong)
            .toList());
    Refusals.assertMismatch(() -> root.without("/lisst"), "did you mean list");
    Refusals.assertMismatch(() -> root.with("/a/x/y", 1), "/a/x", "'y'");
    Refusals.assertMismatch(() -> root.with("/link/y", 1), "reference");
  }

  @Test
  void historyGrowsInTheFormThatTheFileHas() {
    Instant time = Instant.parse("2024-02-29T12:30:00Z");
    for (String yaml : List.of("a: 1", "history: []", "history: {extensions: []}")) {
      Node edited = Sample.tree(yaml).root().withHistory("first", time).withHistory("second", time);
      List<Node> history = Written.again(edited).history();
      assertEquals(
          List.of("first", "second"),
          history.stream().map(entry -> entry.at("/description").asString()).toList());
      assertEquals(time, history.get(1).at("/time").asInstant());
    }
  }
}
