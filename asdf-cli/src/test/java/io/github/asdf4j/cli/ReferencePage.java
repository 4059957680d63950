package io.github.asdf4j.cli;

import static java.util.Map.entry;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Makes docs/cli.md from the definitions that the help and the man pages come from. */
final class ReferencePage {
  private static final String OPENING =
      """
      <!-- ReferencePageTest makes this page from the commands' help. Edit the help, not the page. -->
      # Command reference

      This page lists every command and option. `asdf-cli help COMMAND` prints the same, with examples.

      A `POINTER` is the path to a node of a file's tree, such as `/header/Redshift`. [Concepts](concepts.md) explains
      pointers and the other terms. An input may be a path, a [URL](remote.md), or `-` for
      [standard input](scripts.md).
      """;

  private static final String LOOKING = "[Looking into a file](looking.md)";
  private static final String CHECKING = "[Checking files](checking.md)";
  private static final Map<String, String> TASK_PAGES =
      Map.ofEntries(
          entry("inspect", LOOKING),
          entry("arrays", LOOKING),
          entry("get", LOOKING),
          entry("search", LOOKING),
          entry("stats", LOOKING),
          entry(
              "convert",
              "[Exporting](export.md), [Importing](import.md), [Compression](compression.md) and"
                  + " [Recompressing an archive](archives.md)"),
          entry("catalog", "[AbacusSummit](abacus.md) and [AbacusAurora](aurora.md)"),
          entry("index", LOOKING),
          entry("cutout", "[Images and cutouts](images.md)"),
          entry("wcs", "[World coordinates](wcs.md)"),
          entry("set", "[Writing](writing.md)"),
          entry("validate", CHECKING + " and [Schemas](schemas.md)"),
          entry("diff", CHECKING),
          entry("salvage", CHECKING),
          entry("pipe", "[Scripts](scripts.md)"),
          entry("tune", "[Compression](compression.md)"));

  /** A quoted phrase, an option, a pointer, an extension, a lone dash, or a word with a symbol. */
  private static final Pattern TYPED =
      Pattern.compile(
          "(?<=^|[ (])(?:'[^' ][^']*'|--[\\w-]+|/[\\w/-]+|\\.\\w+|-(?= )|\\(\\?-i\\)"
              + "|\\w+(?:[_=:]+\\w+|,[\\w:]+)+|[A-Z]{5,})");

  private ReferencePage() {}

  static String markdown() {
    List<Definition> commands = Definition.commands();
    return OPENING
        + commands.stream()
            .map(command -> "[%1$s](#%1$s)".formatted(command.name()))
            .collect(joining(", ", "\nThe commands are ", ".\n"))
        + "\n## Options of every command\n\nThese may come before or after the command's name.\n"
        + table(Definition.program().spec().options().stream())
        + commands.stream().map(ReferencePage::section).collect(joining());
  }

  private static String section(Definition command) {
    String pages = requireNonNull(TASK_PAGES.get(command.name()), "no page for " + command.name());
    return "\n## %s\n\n%s%s\nSee %s.\n\n`%s`\n%s"
        .formatted(
            command.name(),
            prose(Definition.text(command.spec().usageMessage().description())),
            command.names().stream()
                .skip(1)
                .map(alias -> " The command is also called `" + alias + "`.")
                .collect(joining()),
            pages,
            command.usage(),
            table(
                Stream.concat(
                    command.spec().positionalParameters().stream(),
                    command.ownOptions().stream())));
  }

  private static String table(Stream<? extends ArgSpec> arguments) {
    return arguments
        .map(
            one ->
                "| `%s` | %s |\n".formatted(name(one), prose(Definition.text(one.description()))))
        .collect(joining("", "\n| Argument | Meaning |\n|---|---|\n", ""));
  }

  private static String name(ArgSpec argument) {
    return argument instanceof OptionSpec option
        ? String.join("`, `", option.names())
            + (Definition.takesValue(option) ? " " + option.paramLabel() : "")
        : argument.paramLabel();
  }

  static String prose(String help) {
    return TYPED.matcher(help).replaceAll("`$0`");
  }
}
