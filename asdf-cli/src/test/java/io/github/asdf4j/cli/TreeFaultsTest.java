package io.github.asdf4j.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.Limit;
import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Trees that PyYAML reads in its own way, that break the standard, or that are costly. */
class TreeFaultsTest {
  @TempDir Path folder;

  private static String lines(int count, IntFunction<String> line) {
    return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n"));
  }

  private static String text(String yaml) {
    return Node.fromYaml(yaml).at("/v").asString();
  }

  @Test
  void readsWhatPyYamlReads() {
    assertEquals("one\n\u2028two", text("v: |-\n  one\n\u2028  two\n"));
    assertEquals("one\u2029 two", text("v: >-\n  one\u2029   two\n"));
    assertEquals("one\u2028two", text("v: 'one\n\u2028  two'\n"));
    assertEquals("one\u2028", text("v: |\n  one\u2028w: 1\n"));
    assertEquals(2, Node.fromYaml("k: &a key\nv:\n  *a: 2\n").at("/v/key").asLong());
    assertEquals(
        List.of("x *a: [-]", "-", "-"),
        Node.fromYaml("['x *a: [-]', -, -]").asList().stream().map(Node::asString).toList());
  }

  @Test
  void arraysThatPythonCannotReadInlineAreRefused() throws IOException {
    byte[] bytes = "\u00e9\u00e9\u00e9\u00e9".getBytes(StandardCharsets.UTF_8);
    for (String type : List.of("[ascii, 8]", "uint64")) {
      String tree = "a: !array {source: 0, byteorder: big, shape: [1], datatype: " + type + "}";
      Run.of("convert", Samples.file(folder, tree, bytes), folder.resolve("o.yaml"))
          .failed(1, "cannot be inline");
    }
  }

  @Test
  void validateReportsKeysAndPartialRows() throws IOException {
    String tree =
        """
        twice: {k: 1, k: 2}
        keys: {1.5: a, null: b, 2020-01-02: c, 3: d, true: e}
        rows: !array {source: 0, byteorder: big, shape: ['*', 2], datatype: int16}
        """;
    Run run = Run.of("validate", Samples.file(folder, tree, new byte[11]));
    assertEquals(1, run.status());
    for (String finding :
        List.of("'k' is repeated", "key 1.5", "key null", "key 2020-01-02", "3 of 4 bytes")) {
      assertTrue(run.out().contains(finding), run.out());
    }
  }

  @Test
  void aliasesCountByTheirLength() throws IOException {
    Path file =
        Samples.file(folder, "s: &s " + "x".repeat(100_000) + "\nl: [" + "*s,".repeat(99) + "*s]");
    Run.of("get", file, "/l", "--limit", "ALIAS_EXPANSION=100000").failed(1, "ALIAS_EXPANSION");
  }

  @Test
  void inlineBytesAreCountedForTheWholeFile() throws IOException {
    Path file =
        Samples.file(
            folder, lines(3, i -> "a" + i + ": !array {data: [a], datatype: [ucs4, 100]}"));
    try (AsdfFile open =
        Asdf.open(file, ReadOptions.defaults().withLimit(Limit.INLINE_BYTES, 1000))) {
      open.tree().at("/a0").asArray();
      open.tree().at("/a1").asArray();
      assertThrows(LimitExceededException.class, () -> open.tree().at("/a2").asArray());
    }
  }

  @Test
  void inlineValuesAreDecodedOnlyWhenRead() throws IOException {
    Path file = Samples.file(folder, "a: !array {data: [300], datatype: int8}");
    assertTrue(Run.output("arrays", file).contains("int8"));
    Run.of("get", file, "/a").failed(1, "holds 300");
    assertEquals(1, Run.of("validate", file).status());
  }

  @Test
  void plainYamlObeysTheLimits() throws IOException {
    Path yaml =
        Files.writeString(folder.resolve("in.yaml"), "a: " + "[".repeat(20) + "]".repeat(20));
    Run.of("convert", yaml, folder.resolve("o.asdf"), "--limit", "NESTING=5").failed(1, "NESTING");
  }

  @Test
  void longIntegerNamesItsLimit() throws IOException {
    Path file = Samples.file(folder, "n: " + "1".repeat(4301));
    Run.of("get", file, "/n").failed(1, "the limit is 4300");
  }

  // In quadratic time, the next two would take many minutes.

  @Test
  void manyEditsOfOneMapping() throws IOException {
    int count = 30_000;
    Path file = Samples.file(folder, lines(count, i -> "a" + i + ": !array [1, 2, 3]"));
    Path out = folder.resolve("o.asdf");
    Run.converted(file, out, "--slice", ":2", "--storage", "inline");
    List<Object> arguments = new ArrayList<>(List.of("set", out));
    IntStream.range(0, count).forEach(i -> arguments.add("/b" + i + "=" + i));
    Run.output(arguments.toArray());
    assertEquals("[1, 2]\n29999\n", Run.output("get", out, "/a29999", "/b29999", "--json"));
  }

  @Test
  void manyBrokenReferences() throws IOException {
    Path file = Samples.file(folder, lines(20_000, i -> "r" + i + ": {$ref: '#/gone" + i + "'}"));
    Run run = Run.of("validate", file);
    assertEquals(1, run.status());
    assertTrue(run.out().contains("has no target"));
  }
}
