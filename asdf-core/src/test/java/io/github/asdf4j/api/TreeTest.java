package io.github.asdf4j.api;

import static io.github.asdf4j.api.Refusals.assertMismatch;
import static io.github.asdf4j.api.Refusals.assertOverLimit;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.Limit;
import io.github.asdf4j.MappingNode;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class TreeTest {
  private static List<String> pointers(Node root) {
    List<String> pointers = new ArrayList<>();
    root.walk((pointer, node) -> pointers.add(pointer));
    return pointers;
  }

  private static Map<String, Long> numbers(Node mapping) {
    Map<String, Long> numbers = new HashMap<>();
    mapping.asMap().forEach((key, value) -> numbers.put(key, value.asLong()));
    return numbers;
  }

  @Test
  void pointersEscapeSlashesAndTildes() {
    Node root = Sample.tree("a/b: {'~1': [x, {'': y}]}").root();
    assertEquals(
        List.of("", "/a~1b", "/a~1b/~01", "/a~1b/~01/0", "/a~1b/~01/1", "/a~1b/~01/1/"),
        pointers(root));
    assertEquals("y", root.at("/a~1b/~01/1/").asString());
    assertSame(root, root.at(""));
  }

  @Test
  void aMissingNodeIsEmptyOrNamedWithItsNearestKey() {
    Node root = Sample.tree("header: {BoxSize: 1, list: [1]}").root();
    for (String pointer : List.of("/x", "/header/list/1", "/header/list/-1", "/header/BoxSize/x")) {
      assertEquals(Optional.empty(), root.find(pointer), pointer);
    }
    String message =
        assertThrows(MismatchException.class, () -> root.at("/header/boxsize")).getMessage();
    assertTrue(message.contains(Sample.NAME) && message.contains("BoxSize"), message);
  }

  @Test
  void keysKeepTheirOrderAndType() {
    Node mapping = Sample.node("{z: 1, 0x10: 2, yes: 3}");
    assertEquals(List.of("z", "16", "true"), List.copyOf(mapping.asMap().keySet()));
    assertEquals(2, mapping.at("/16").asLong());

    MappingNode alike = (MappingNode) Sample.node("{1: a, '1': b, true: c}");
    assertEquals(
        List.of(1L, "1", true), alike.entries().stream().map(e -> e.getKey().value()).toList());
    assertMismatch(alike::asMap);
  }

  @Test
  void theLastOfTwoEqualKeysWins() {
    assertEquals(Map.of("k", 2L), numbers(Sample.node("{k: 1, k: 2}")));
  }

  @Test
  void anAliasIsTheLatestNodeWithItsAnchor() {
    Node root = Sample.tree("a: &x [1]\nb: *x\nc: &x [2]\nd: *x").root();
    assertSame(root.at("/a"), root.at("/b"));
    assertSame(root.at("/c"), root.at("/d"));
  }

  @Test
  void aCycleIsKeptAndAWalkEnds() {
    AsdfFile file = Sample.tree("a: &x {self: *x, data: " + Sample.NDARRAY + "[1]}").open();
    assertSame(file.tree().at("/a"), file.tree().at("/a/self/self"));
    assertEquals(Set.of("/a/data"), file.arrays().keySet());
  }

  @Test
  void aWalkSkipsWhatItsVisitorDeclines() {
    List<String> seen = new ArrayList<>();
    Sample.tree("a: [1]\nb: [2]")
        .root()
        .walk((pointer, node) -> seen.add(pointer) && !pointer.equals("/a"));
    assertEquals(List.of("", "/a", "/b", "/b/0"), seen);
  }

  @Test
  void ownKeysBeatMergedOnesAndEarlierMergesBeatLater() {
    Node root =
        Sample.tree(
                "a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {x: 0, <<: [*a, *b]}\nd: {<<: *b, y: 3}")
            .root();
    assertEquals(Map.of("x", 0L, "y", 1L, "z", 2L), numbers(root.at("/c")));
    assertEquals(Map.of("y", 3L, "z", 2L), numbers(root.at("/d")));
  }

  @Test
  void aQuotedMergeKeyIsAnOrdinaryKey() {
    assertEquals(Map.of("<<", 1L), numbers(Sample.node("{'<<': 1}")));
  }

  @Test
  void orderedMapsAndSetsAreMappings() {
    Node ordered = Sample.node("!!omap [!!omap {b: 1}, !!omap {a: 2}]");
    assertEquals(List.of("b", "a"), List.copyOf(ordered.asMap().keySet()));
    assertEquals(Set.of("x", "y"), Sample.node("!!set {x: null, y: null}").asMap().keySet());
  }

  @Test
  void anUnknownTagIsKeptAndHidesNoArray() {
    AsdfFile file =
        Sample.tree(
                "a: !<asdf://example.org/box-1.0.0> [&d !<tag:stsci.edu:asdf/core/ndarray-1.0.0> [7]]\nb: *d")
            .open();
    assertEquals(Optional.of("asdf://example.org/box-1.0.0"), file.tree().at("/a").tag());
    assertEquals(List.of("/a/0", "/b"), List.copyOf(file.arrays().keySet()));
    assertArrayEquals(new long[] {7}, file.arrays().get("/b").readLongs());
  }

  @Test
  void historyIsAListOrAMappingWithEntries() {
    String entries = "[!core/history_entry-1.0.0 {description: one}, {description: two}]";
    for (String history : List.of(entries, "{extensions: [], entries: " + entries + "}")) {
      List<Node> read = Sample.tree("history: " + history).open().history();
      assertEquals(
          List.of("one", "two"), read.stream().map(e -> e.at("/description").asString()).toList());
    }
    assertEquals(List.of(), Sample.tree("history: {extensions: []}").open().history());
  }

  @Test
  void aTreeOfTwentyMegabytesOpens() {
    String line = "x".repeat(190);
    StringBuilder yaml = new StringBuilder("long: " + "y".repeat(3_000_000));
    for (int i = 0; i < 90_000; i++) {
      yaml.append("\nk").append(i).append(": ").append(line);
    }
    Sample sample = Sample.tree(yaml.toString());
    assertTrue(sample.length() > 20_000_000);
    Node root = sample.root();
    assertEquals(line, root.at("/k89999").asString());
    assertEquals(3_000_000, root.at("/long").asString().length());
  }

  @Test
  void explodingAliasesOpenButAreNotWalked() {
    StringBuilder yaml = new StringBuilder("n0: &n0 [1, 1]");
    for (int i = 1; i < 60; i++) {
      yaml.append("\nn%d: &n%d [*n%d, *n%d]".formatted(i, i, i - 1, i - 1));
    }
    ReadOptions options = ReadOptions.defaults().withLimit(Limit.ALIAS_EXPANSION, 10_000);
    AsdfFile file = Sample.tree(yaml + "\na: " + Sample.NDARRAY + "{data: *n59}").open(options);
    assertEquals(1, file.tree().at("/n59" + "/1".repeat(60)).asLong());
    assertOverLimit(
        () -> file.tree().walk((pointer, node) -> true), Sample.NAME, "ALIAS_EXPANSION");
    assertOverLimit(() -> file.tree().at("/a").asArray().readLongs(), Sample.NAME);
  }

  @Test
  void limitsOnTheTreeNameThemselves() {
    assertOverLimit(() -> Sample.node("[".repeat(5000) + "]".repeat(5000)), Sample.NAME, "NESTING");
    ReadOptions small = ReadOptions.defaults().withLimit(Limit.TREE_BYTES, 1000);
    assertOverLimit(
        () -> Sample.tree("a: " + "x".repeat(2000)).open(small), Sample.NAME, "TREE_BYTES");
  }
}
