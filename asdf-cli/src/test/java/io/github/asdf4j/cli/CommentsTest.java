package io.github.asdf4j.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A rewrite keeps what no node shows: comments and repeated keys. */
class CommentsTest {
  private static final String TIDY =
      """
      # above
      gain: 1.5  # beside \uD83D\uDE00 C:\\Lab
      empty:  # nothing
      meta: &m !<tag:example.org:x>  # on a mapping
        # first
        text: |  # on a literal
          # no comment
        quoted: 'a # b'
        # closing
      list:  # on a list
      # first item
      - 1  # one
      -  # on an item
        a: 1
      - *m  # on an alias
      flow: [1,  # in a flow
        # alone
        {k: 2  # inner
        }
        # before the end
        ]  # after a flow
      merged:
        <<: *m  # on a merge
        quoted: 1  # over a merge
      pairs: !!omap
      # on a pair
      - z: 1  # beside a pair
      # the end
      """;

  private static final String ARRAYS =
      """
      a: !array  # c1
        source: 0  # c2
        datatype: uint8  # c3
        byteorder: big  # c4
        # c5
        shape: [  # c6
          4]
      b: !array
        data:  # c7
        - 1  # c8
        - 2
        # c9
        datatype: int8
      """;

  @TempDir Path folder;

  private static String tree(Path file) throws IOException {
    String text = new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
    return text.substring(
        text.indexOf('\n', text.indexOf("\n---") + 1) + 1, text.indexOf("\n...\n") + 1);
  }

  private static List<String> numbered(Path file) throws IOException {
    String text = Files.readString(file, StandardCharsets.ISO_8859_1);
    return Pattern.compile("# c\\d")
        .matcher(text)
        .results()
        .map(MatchResult::group)
        .sorted()
        .toList();
  }

  @Test
  void everyPositionStays() throws IOException {
    Path file = Samples.file(folder, TIDY);
    String before = tree(file);
    Run.output("set", file, "/gain=2.5");
    assertEquals(before.replace("1.5", "2.5"), tree(file));
    Run.converted(file, file, "--force");
    try (AsdfFile open = Asdf.open(file)) {
      Asdf.write(open.tree().with("/gain", 1.5), file);
    }
    assertEquals(before, tree(file));
  }

  @Test
  void arrayDescriptionsKeepThemInAnyForm() throws IOException {
    Path file = Samples.file(folder, ARRAYS, new byte[4]);
    List<String> all = numbered(file);
    assertEquals(9, all.size());
    Path out = folder.resolve("out.asdf");
    for (String option :
        List.of("--storage=inline", "--storage=internal", "--slice=:1", "--tile=2", "--select=/")) {
      assertEquals(0, Run.of("convert", file, out, "--force", option).status(), option);
      assertEquals(all, numbered(out), option);
    }
    Path yaml = folder.resolve("out.yaml");
    Run.output("convert", file, yaml);
    assertEquals(all, numbered(yaml));
    assertTrue(tree(yaml).contains("datatype: uint8  # c3\n"), tree(yaml));
  }

  @Test
  void onlyTheEntryThatGoesTakesThem() throws IOException {
    Path file =
        Samples.file(
            folder, "# c1\na: 1 # c2\nb: # c3\n- x # c4\n- y # c5\nc: [1, # c6\n 2]\n# c7");
    Path out = folder.resolve("out.asdf");
    Run.converted(file, out, "--select", "/b/1");
    assertEquals(List.of("# c3", "# c5", "# c7"), numbered(out));
    Run.output("set", file, "--delete", "/a", "--delete", "/b/0", "/c=[3]");
    assertEquals("b:  # c3\n- y  # c5\n# c6\nc: [3]\n# c7\n", tree(file));
  }

  @Test
  void mergeKeyThatIsWrittenOutLeavesItsComment() throws IOException {
    Path file = Samples.file(folder, "a: &a\n  x: 1 # c1\nb:\n  <<: *a # c2\n  y: 2 # c3");
    Run.output("set", file, "/b/y=3");
    assertEquals("a:\n  x: 1  # c1\nb:\n  # c2\n  x: 1\n  y: 3  # c3\n", tree(file));
  }

  @Test
  void plainYamlKeepsThem() throws IOException {
    Path yaml = folder.resolve("in.yaml");
    Files.writeString(yaml, "# c1\r\n%YAML 1.1 # c2\r\n--- # c3\r\na: 1 # c4\r\n... # c5\r\n# c6");
    Path out = folder.resolve("out.asdf");
    Run.converted(yaml, out);
    assertEquals(List.of("# c1", "# c2", "# c3", "# c4", "# c5", "# c6"), numbered(out));
  }

  @Test
  void repeatedKeyStaysUntilItIsDeleted() throws IOException {
    Path file = Samples.file(folder, "m: {k: 1, j: 0, k: 2}\na: 1\na: 2\nb: 3");
    Run.output("set", file, "/b=4", "/a=5");
    assertEquals("m: {k: 1, j: 0, k: 2}\na: 1\na: 5\nb: 4\n", tree(file));
    Run.output("set", file, "--delete", "/a", "--delete", "/m/j");
    assertEquals("m: {k: 1, k: 2}\nb: 4\n", tree(file));
  }
}
