package io.github.asdf4j.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MainTest {
  @TempDir Path folder;

  @Test
  void everyCommandHasHelpWithExamples() {
    String overview = Run.output("--help");
    for (String name : List.of("inspect", "arrays", "get", "search", "stats", "convert")) {
      String help = Run.output(name, "--help");
      assertTrue(overview.contains("\n  " + name), overview);
      assertTrue(
          help.contains("Examples:\n  asdf-cli " + name) && help.contains("--threads N"), help);
      assertEquals(help, Run.output("help", name));
    }
    assertTrue(Run.output("--version").matches("asdf-cli \\d+\\.\\d+\\.\\d+\\S*\n"));
  }

  @Test
  void wrongUsageIsStatusTwo() throws IOException {
    Path file = Samples.file(folder, "a: !array [1]");
    assertEquals(2, Run.of().status());
    Run.of("inpsect", file).failed(2, "no command 'inpsect'");
    Run.of("get").failed(2, "FILE");
    Run.of("get", file, "--nope").failed(2, "--nope");
    Run.of("get", file, "--threads", 0).failed(2, "threads must be 1 or more");
    Run.of("get", file, "--limit", "DEPTH=1").failed(2, "NESTING");
    Run.of("get", file, "/a", "--slice", "x").failed(2, "slice");
    Run.of("search", file, "(").failed(2, "not a regular expression");
    Run.of("convert", file, "a.doc").failed(2, ".npy");
  }

  @Test
  void badInputIsStatusOneWithATraceOnlyOnRequest() {
    Path absent = folder.resolve("absent.asdf");
    Run.of("inspect", absent).failed(1, absent + ": no such file");
    assertTrue(Run.of("--debug", "inspect", absent).err().contains("\tat "));
  }

  @Test
  void commonOptionsGoBeforeOrAfterTheCommand() throws IOException {
    Path file = Samples.file(folder, "a: [[[[1]]]]");
    assertEquals(
        "1\n",
        Run.output("--threads", 1, "--verify", "get", file, "/a/0/0/0/0", "--limit=nesting=1k"));
    Run.of("--limit", "NESTING=2", "get", file).failed(1, "--limit");
  }

  @Test
  void otherFoldersMustBeAllowed() throws IOException {
    Path outer = Samples.file(folder, "x: 7");
    Path inner =
        Samples.file(
            Files.createDirectory(folder.resolve("in")),
            "a: {$ref: '../" + outer.getFileName() + "#/x'}");
    Run.of("get", inner, "/a").failed(1, "folder");
    assertEquals("7\n", Run.output("get", inner, "/a", "--allow-folder", folder));
  }

  @Test
  void aClosedPipeIsQuiet() {
    OutputStream closed =
        new OutputStream() {
          @Override
          public void write(int value) throws IOException {
            throw new IOException("Broken pipe");
          }
        };
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    assertEquals(0, Main.run(List.of("--help"), closed, err));
    assertEquals(0, err.size());
  }

  @Test
  void controlCharactersAreEscapedEverywhere() throws IOException {
    Path file =
        Samples.file(
            folder,
            """
            "k\\e": !<tag:x%1B> {v: "\\e[2J\\x9b", a: !array ["\\e"], bad: !array {datatype: "\\e", data: [1]}}
            r: !array {datatype: [{name: "f\\e", datatype: int8}], data: [[1]]}
            """);
    for (String line :
        List.of(
            "inspect",
            "inspect --json",
            "arrays",
            "arrays --json",
            "get",
            "get /k\033/v",
            "get /k\033/a",
            "get /r",
            "get /k",
            "search .",
            "stats",
            "stats --debug")) {
      List<Object> arguments = new ArrayList<>(List.of(line.split(" ", -1)));
      arguments.add(1, file);
      Run run = Run.of(arguments.toArray());
      String shown = run.out() + run.err();
      assertFalse(shown.isEmpty() || shown.contains("\033") || shown.contains("\233"), line);
    }
  }

  @Test
  void anAliasBombEndsInAMessage() throws IOException {
    StringBuilder tree = new StringBuilder("l0: &l0 {x: 1}\n");
    for (int i = 1; i < 40; i++) {
      tree.append("l%d: &l%d [*l%d, *l%d]\n".formatted(i, i, i - 1, i - 1));
    }
    Path file = Samples.file(folder, tree.toString());
    assertTrue(Run.output("inspect", file, "--depth", 99).contains("same as /l38"));
    assertTrue(Run.output("inspect", file).contains("same as /l0"));
    assertTrue(Run.output("inspect", file, "--json").contains("\"target\": \"/l38\""));
    for (List<String> line :
        List.of(List.of("get", "--json"), List.of("get", "/"), List.of("search", "x"))) {
      Run run = Run.of(line.get(0), file, line.get(1), "--limit", "ALIAS_EXPANSION=1000");
      assertEquals("", run.failed(1, "ALIAS_EXPANSION").out());
    }
  }
}
