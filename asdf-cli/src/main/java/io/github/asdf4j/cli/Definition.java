package io.github.asdf4j.cli;

import io.github.asdf4j.cli.shell.Syntax;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * A command as its parser knows it, for the man pages, the completions and the reference page.
 *
 * @param names the name and then the aliases; none for the program itself
 */
record Definition(List<String> names, Syntax syntax, CommandSpec spec) {
  static Definition program() {
    return of(List.of());
  }

  static List<Definition> commands() {
    return Commands.names().stream().map(Definition::of).toList();
  }

  private static Definition of(List<String> names) {
    Syntax syntax = Commands.take(new ArrayList<>(names)).syntax;
    return new Definition(names, syntax, syntax.spec());
  }

  String name() {
    return names.get(0);
  }

  String usage() {
    return syntax.help().lines().findFirst().orElseThrow().replace("Usage: ", "");
  }

  /** The options that not every command has. */
  List<OptionSpec> ownOptions() {
    CommandSpec common = program().spec;
    return spec.options().stream()
        .filter(option -> common.findOption(option.longestName()) == null)
        .toList();
  }

  static boolean takesValue(OptionSpec option) {
    return option.arity().max() > 0;
  }

  /** Resolves the format specifiers that picocli's texts may hold. */
  static String text(String... lines) {
    return String.join("\n", lines).replace("%n", "\n").replace("%%", "%").replace("\r", "");
  }
}
