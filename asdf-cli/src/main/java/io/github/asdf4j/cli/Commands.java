package io.github.asdf4j.cli;

import io.github.asdf4j.cli.convert.CatalogCommand;
import io.github.asdf4j.cli.convert.ConvertCommand;
import io.github.asdf4j.cli.diff.DiffCommand;
import io.github.asdf4j.cli.image.CutoutCommand;
import io.github.asdf4j.cli.image.WcsCommand;
import io.github.asdf4j.cli.index.IndexCommand;
import io.github.asdf4j.cli.inspect.ArraysCommand;
import io.github.asdf4j.cli.inspect.InspectCommand;
import io.github.asdf4j.cli.inspect.SearchCommand;
import io.github.asdf4j.cli.shell.Command;
import io.github.asdf4j.cli.shell.CommonOptions;
import io.github.asdf4j.cli.shell.Console;
import io.github.asdf4j.cli.tune.TuneCommand;
import io.github.asdf4j.cli.upkeep.SalvageCommand;
import io.github.asdf4j.cli.upkeep.SetCommand;
import io.github.asdf4j.cli.upkeep.ValidateCommand;
import io.github.asdf4j.cli.values.GetCommand;
import io.github.asdf4j.cli.values.PipeCommand;
import io.github.asdf4j.cli.values.StatsCommand;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Every command. Only the one that is named gets built, which keeps start-up short. */
final class Commands {
  private static final List<Entry> ALL =
      List.of(
          new Entry(InspectCommand::new, List.of("inspect", "info")),
          new Entry(ArraysCommand::new, List.of("arrays")),
          new Entry(GetCommand::new, List.of("get")),
          new Entry(SearchCommand::new, List.of("search")),
          new Entry(StatsCommand::new, List.of("stats")),
          new Entry(ConvertCommand::new, List.of("convert")),
          new Entry(CatalogCommand::new, List.of("catalog")),
          new Entry(IndexCommand::new, List.of("index")),
          new Entry(CutoutCommand::new, List.of("cutout")),
          new Entry(WcsCommand::new, List.of("wcs")),
          new Entry(SetCommand::new, List.of("set")),
          new Entry(ValidateCommand::new, List.of("validate")),
          new Entry(DiffCommand::new, List.of("diff")),
          new Entry(SalvageCommand::new, List.of("salvage")),
          new Entry(PipeCommand::new, List.of("pipe")),
          new Entry(TuneCommand::new, List.of("tune")));

  private record Entry(Supplier<Command> factory, List<String> names) {}

  private Commands() {}

  /**
   * Removes the command's name from the arguments, and builds it. Common options may precede it.
   */
  static Command take(List<String> arguments) {
    for (int i = 0; i < arguments.size(); i++) {
      String word = arguments.get(i);
      if (word.equals("help")) {
        arguments.set(i, "--help");
      } else if (CommonOptions.WITH_VALUE.contains(word)) {
        i++;
      } else if (!word.startsWith("-")) {
        return named(arguments.remove(i));
      }
    }
    return new NoCommand();
  }

  /** For each command, its name and then its aliases. */
  static List<List<String>> names() {
    return ALL.stream().map(Entry::names).toList();
  }

  private static Command named(String name) {
    for (Entry entry : ALL) {
      if (entry.names.contains(name)) {
        return entry.factory.get();
      }
    }
    if (name.contains(".") || name.contains("/")) {
      throw new IllegalArgumentException(
          "a command comes before the file, as in 'inspect " + name + "'");
    }
    String known = ALL.stream().map(entry -> entry.names.get(0)).collect(Collectors.joining(", "));
    throw new IllegalArgumentException("there is no command '" + name + "'; there are " + known);
  }

  /** What runs when no command is named: it lists them. */
  private static final class NoCommand extends Command {
    NoCommand() {
      super("", "Reads, edits and converts ASDF files.");
      List<String> lines = new ArrayList<>(List.of("", "Commands:"));
      for (Entry entry : ALL) {
        String names = String.join(", ", entry.names);
        lines.add(String.format("  %-14s %s", names, entry.factory.get().syntax.summary()));
      }
      lines.add("");
      lines.add("Start with 'inspect FILE', which draws the file's tree of metadata and arrays.");
      lines.add(
          "Other commands take a POINTER, the path to a node of it, such as /header/SimName.");
      syntax.describe(String.join("\n", lines));
      syntax.examples(
          "inspect halos.asdf",
          "get halos.asdf /header/SimName",
          "stats halos.asdf /data",
          "convert image.asdf cutout.npy --select /roman/data --slice :64,:64",
          "help get");
    }

    @Override
    protected void run(Console console) {
      console.showUsage(syntax.help());
    }
  }
}
