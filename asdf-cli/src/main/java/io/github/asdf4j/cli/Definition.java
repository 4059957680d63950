package io.github.asdf4j.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/**
 * A command as its parser knows it, for the man pages and the completions.
 *
 * @param names the name and then the aliases; none for the program itself
 */
record Definition(List<String> names, Syntax syntax, CommandSpec spec) {
  private static final Pattern LISTED_COMMAND =
      Pattern.compile("(?m)^  ([a-z]+(?:, [a-z]+)*) +\\p{Lu}");

  static Definition program() {
    return of(List.of());
  }

  /** The commands that the program's help lists. */
  static List<Definition> commands() {
    return LISTED_COMMAND
        .matcher(program().syntax.help())
        .results()
        .map(line -> of(List.of(line.group(1).split(", ", -1))))
        .toList();
  }

  private static Definition of(List<String> names) {
    Syntax syntax = Commands.take(new ArrayList<>(names)).syntax;
    try {
      syntax.parse(List.of("--threads"));
    } catch (ParameterException valueIsMissing) {
      // A syntax keeps its model to itself, but picocli hands it over with every refusal.
      return new Definition(names, syntax, valueIsMissing.getCommandLine().getCommandSpec());
    }
    throw new IllegalStateException("--threads needs no value");
  }

  String name() {
    return names.get(0);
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
