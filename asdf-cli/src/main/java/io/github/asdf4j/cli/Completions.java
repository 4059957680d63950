package io.github.asdf4j.cli;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Model.OptionSpec;

/** Scripts that complete commands and options. For any other word, the shells offer file names. */
final class Completions {
  private Completions() {}

  static String bash(List<Definition> commands) {
    StringBuilder cases = new StringBuilder();
    for (Definition command : commands) {
      cases.append(
          "      %s) options='%s'; commands=; break ;;\n"
              .formatted(String.join("|", command.names()), optionNames(command)));
    }
    return """
        _asdf_cli() {
          local word typed=${COMP_WORDS[COMP_CWORD]}
          local commands='help %s'
          local options='%s'
          for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
            case $word in
        %s    esac
          done
          [[ $typed == -* ]] || options=$commands
          COMPREPLY=($(compgen -W "$options" -- "$typed"))
        }
        complete -o default -F _asdf_cli asdf-cli
        """
        .formatted(commandNames(commands), optionNames(Definition.program()), cases);
  }

  static String zsh(List<Definition> commands) {
    StringBuilder listed = new StringBuilder();
    StringBuilder cases = new StringBuilder();
    for (Definition command : commands) {
      for (String name : command.names()) {
        listed.append("  ").append(quote(name + ":" + command.syntax().summary())).append('\n');
      }
      cases.append(
          "  %s) _arguments $common%s '*:file:_files' ;;\n"
              .formatted(String.join("|", command.names()), zshOptions(command.ownOptions())));
    }
    return """
        #compdef asdf-cli
        local context state state_descr line
        local -A opt_args
        local -a commands=(
          'help:Shows the help of a command.'
        %s)
        local -a common=(%s
        )
        _arguments $common '1:command:{_describe command commands}' '*:: :->rest' && return
        [[ $state == rest ]] || return
        case $words[1] in
          help) _describe command commands ;;
        %sesac
        """
        .formatted(listed, zshOptions(Definition.program().spec().options()), cases);
  }

  static String fish(List<Definition> commands) {
    StringBuilder script = new StringBuilder();
    String noCommand = "-n 'not __fish_seen_subcommand_from " + commandNames(commands) + "'";
    script.append("set -l none ").append(noCommand).append('\n');
    script.append("complete -c asdf-cli $none -f -a help -d 'Shows the help of a command.'\n");
    Definition.program().spec().options().forEach(option -> script.append(fishOption("", option)));
    for (Definition command : commands) {
      String names = String.join(" ", command.names());
      script.append(
          "complete -c asdf-cli $none -f -a '%s' -d %s\n"
              .formatted(names, fishQuote(command.syntax().summary())));
      for (OptionSpec option : command.ownOptions()) {
        script.append(fishOption(" -n '__fish_seen_subcommand_from " + names + "'", option));
      }
    }
    return script.toString();
  }

  private static String zshOptions(List<OptionSpec> options) {
    StringBuilder specs = new StringBuilder();
    for (OptionSpec option : options) {
      String repeats = option.isMultiValue() ? "*" : "";
      String about = "[" + summary(option).replaceAll("[\\[\\]\\\\]", "\\\\$0") + "]";
      String value =
          Definition.takesValue(option)
              ? ":" + option.paramLabel().replace(":", "\\:") + ":_files"
              : "";
      for (String name : option.names()) {
        specs.append(" \\\n    ").append(quote(repeats + name + about + value));
      }
    }
    return specs.toString();
  }

  private static String fishOption(String condition, OptionSpec option) {
    StringBuilder line = new StringBuilder("complete -c asdf-cli").append(condition);
    for (String name : option.names()) {
      line.append(name.startsWith("--") ? " -l " + name.substring(2) : " -s " + name.substring(1));
    }
    line.append(Definition.takesValue(option) ? " -r" : "");
    return line + " -d " + fishQuote(summary(option)) + "\n";
  }

  /** The first sentence of the description. */
  private static String summary(OptionSpec option) {
    return Definition.text(option.description()).replace('\n', ' ').replaceFirst("\\.( .*)?$", "");
  }

  private static String commandNames(List<Definition> commands) {
    return commands.stream().flatMap(c -> c.names().stream()).collect(Collectors.joining(" "));
  }

  private static String optionNames(Definition command) {
    return command.spec().options().stream()
        .flatMap(option -> Stream.of(option.names()))
        .collect(Collectors.joining(" "));
  }

  private static String quote(String text) {
    return "'" + text.replace("'", "'\\''") + "'";
  }

  private static String fishQuote(String text) {
    return quote(text.replace("\\", "\\\\"));
  }
}
