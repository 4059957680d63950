package io.github.asdf4j.cli;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** One page in the format of man(7). */
final class ManPage {
  private final StringBuilder roff = new StringBuilder();
  private final Definition command;

  private ManPage(Definition command, String version, String date) {
    this.command = command;
    String title = title(command);
    roff.append(
        ".TH %s 1 %s \"%s %s\"\n"
            .formatted(title.toUpperCase(Locale.ROOT), date, Main.PROGRAM, version));
    // Neither hyphenated nor justified, as the text is full of options and file names.
    roff.append(".nh\n.ad l\n");
    section("NAME");
    line(title + " - " + command.syntax().summary());
    section("SYNOPSIS");
    line(command.usage());
  }

  /** Such as {@code asdf-cli-get}. */
  static String title(Definition command) {
    return command.syntax().name().replace(' ', '-');
  }

  static String ofProgram(List<Definition> commands, String version, String date) {
    ManPage page = new ManPage(Definition.program(), version, date);
    page.section("COMMANDS");
    for (Definition command : commands) {
      page.item(bold(command.names().stream()), command.syntax().summary());
    }
    page.options("OPTIONS OF EVERY COMMAND", page.command.spec().options());
    page.section("ENVIRONMENT");
    page.item(bold("JAVA_HOME"), "The folder of Java 17 or newer. Default: the java on the PATH.");
    page.item(bold("JAVA_OPTS"), "Options for the JVM, such as -Xmx4g.");
    page.item(
        bold("XDG_CACHE_HOME"),
        "Its folder asdf-cli holds class archives, which shorten start-up. Default: ~/.cache.");
    page.section("EXIT STATUS");
    page.line("0 when done, 1 for bad input and 2 for wrong usage.");
    page.line("diff gives 1 for a difference and 2 for any trouble.");
    return page.end(commands);
  }

  static String ofCommand(Definition command, String version, String date) {
    ManPage page = new ManPage(command, version, date);
    page.section("DESCRIPTION");
    page.paragraphs(Definition.text(command.spec().usageMessage().description()));
    for (String alias : command.names().subList(1, command.names().size())) {
      page.paragraphs("It is also called " + alias + ".");
    }
    page.section("PARAMETERS");
    for (PositionalParamSpec parameter : command.spec().positionalParameters()) {
      page.item(italic(parameter.paramLabel()), Definition.text(parameter.description()));
    }
    page.options("OPTIONS", command.ownOptions());
    page.options("OPTIONS OF EVERY COMMAND", Definition.program().spec().options());
    return page.end(List.of(Definition.program()));
  }

  private String end(List<Definition> related) {
    section("EXAMPLES");
    roff.append(".nf\n");
    Definition.text(command.spec().usageMessage().footer())
        .lines()
        .filter(line -> line.startsWith(" "))
        .forEach(line -> line(line.strip()));
    roff.append(".fi\n");
    section("SEE ALSO");
    return roff
        + related.stream()
            .map(other -> bold(title(other)) + "(1)")
            .collect(Collectors.joining(",\n", "", "\n"));
  }

  private void options(String heading, List<OptionSpec> options) {
    if (!options.isEmpty()) {
      section(heading);
    }
    for (OptionSpec option : options) {
      String value = Definition.takesValue(option) ? " " + italic(option.paramLabel()) : "";
      item(bold(Stream.of(option.names())) + value, Definition.text(option.description()));
    }
  }

  /** Indented lines are a table or an example, and keep their layout. */
  private void paragraphs(String text) {
    for (String paragraph : text.split("\n\n", -1)) {
      roff.append(".PP\n");
      for (String line : paragraph.lines().toList()) {
        boolean laidOut = line.startsWith(" ");
        roff.append(laidOut ? ".nf\n" : "");
        line(line);
        roff.append(laidOut ? ".fi\n" : "");
      }
    }
  }

  private void section(String heading) {
    roff.append(".SH ").append(heading).append('\n');
  }

  private void item(String markedUpName, String description) {
    roff.append(".TP\n").append(markedUpName).append('\n');
    description.lines().forEach(this::line);
  }

  private void line(String text) {
    roff.append(text.startsWith(".") ? "\\&" : "").append(escape(text)).append('\n');
  }

  private static String bold(Stream<String> names) {
    return names.map(ManPage::bold).collect(Collectors.joining(", "));
  }

  private static String bold(String text) {
    return "\\fB" + escape(text) + "\\fR";
  }

  private static String italic(String text) {
    return "\\fI" + escape(text) + "\\fR";
  }

  /** Keeps characters from turning into typographic ones, which a shell would not take. */
  private static String escape(String text) {
    return text.replace("\\", "\\e")
        .replace("-", "\\-")
        .replace("'", "\\(aq")
        .replace("`", "\\(ga")
        .replace("^", "\\(ha")
        .replace("~", "\\(ti");
  }
}
