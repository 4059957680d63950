package io.github.asdf4j.cli.shell;

import io.github.asdf4j.cli.Main;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** A command's arguments and help. It uses picocli's builders, as annotations are slow to start. */
public final class Syntax {
  private static final int HELP_WIDTH = 100;

  static {
    // picocli would otherwise look for these classes by reflection on every start.
    System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
    System.setProperty("picocli.disable.closures", "true");
  }

  private final CommandSpec spec = CommandSpec.create();
  private final String summary;
  private final List<String> usage = new ArrayList<>();
  private final List<OptionSpec> common = new ArrayList<>();
  private final List<String> given = new ArrayList<>();

  /** An argument, which has its value after parsing. */
  public static final class Argument<T> {
    private final ArgSpec spec;

    private Argument(ArgSpec spec) {
      this.spec = spec;
    }

    /** The value of a flag, a list or a required parameter. */
    public T get() {
      return Objects.requireNonNull(orNull());
    }

    public @Nullable T orNull() {
      return spec.getValue();
    }
  }

  Syntax(String command, String summary) {
    this.summary = summary;
    spec.name((Main.PROGRAM + " " + command).strip());
    spec.parser().expandAtFiles(false);
    spec.usageMessage().description(summary);
    usage.add(name() + (command.isEmpty() ? " COMMAND" : "") + " [OPTIONS]");
  }

  public String name() {
    return spec.name();
  }

  public CommandSpec spec() {
    return spec;
  }

  public String summary() {
    return summary;
  }

  /** Adds to the summary. */
  public void describe(String text) {
    spec.usageMessage().description(summary, text.stripTrailing());
  }

  public void examples(String... commandLines) {
    String lead = "%n  " + Main.PROGRAM + " ";
    spec.usageMessage().footer("%nExamples:" + lead + String.join(lead, commandLines));
  }

  /** Lets a parameter start with a minus. The command must then refuse unknown options itself. */
  public void allowNegativeParameters() {
    spec.parser().unmatchedOptionsArePositionalParams(true);
  }

  public Argument<String> parameter(String label, String description) {
    return positional(
        label, label, PositionalParamSpec.builder().arity("1").required(true), description);
  }

  public Argument<String> optionalParameter(String label, String description) {
    return positional(
        label, "[" + label + "]", PositionalParamSpec.builder().arity("0..1"), description);
  }

  /** The remaining parameters. */
  public Argument<List<String>> parameters(String label, boolean required, String description) {
    PositionalParamSpec.Builder builder =
        PositionalParamSpec.builder()
            .arity(required ? "1..*" : "0..*")
            .required(required)
            .type(List.class)
            .auxiliaryTypes(String.class)
            .initialValue(new ArrayList<>());
    return positional(label, required ? label + "..." : "[" + label + "...]", builder, description);
  }

  /** Names, in the usage, the last of the remaining parameters. */
  public void endWith(String shown) {
    usage.add(shown);
  }

  private <T> Argument<T> positional(
      String label, String shown, PositionalParamSpec.Builder builder, String description) {
    String index = spec.positionalParameters().size() + (shown.contains("...") ? "..*" : "");
    PositionalParamSpec built =
        builder.index(index).paramLabel(label).description(description).build();
    spec.addPositional(built);
    usage.add(shown);
    return new Argument<>(built);
  }

  public Argument<Boolean> flag(String name, String description) {
    return add(flagBuilder(name).description(description));
  }

  /** A flag that makes the required parameters optional. */
  Argument<Boolean> helpFlag(String shortName, String name, String description) {
    return add(flagBuilder(shortName, name).help(true).description(description));
  }

  private static OptionSpec.Builder flagBuilder(String name, String... otherNames) {
    return OptionSpec.builder(name, otherNames).type(boolean.class).initialValue(false);
  }

  public <T> Argument<T> option(String name, String label, Class<T> type, String description) {
    return add(OptionSpec.builder(name).paramLabel(label).type(type).description(description));
  }

  public Argument<List<String>> repeatedOption(
      String name, String label, String description, String... otherNames) {
    return add(
        OptionSpec.builder(name, otherNames)
            .paramLabel(label)
            .type(List.class)
            .auxiliaryTypes(String.class)
            .initialValue(new ArrayList<>())
            .description(description));
  }

  private <T> Argument<T> add(OptionSpec.Builder builder) {
    OptionSpec built = builder.build();
    spec.addOption(built);
    return new Argument<>(built);
  }

  /** Marks the options so far as common ones, which help lists apart. */
  void endCommonOptions() {
    common.addAll(spec.options());
  }

  void parse(List<String> arguments) {
    for (OptionSpec option :
        new CommandLine(spec).parseArgs(arguments.toArray(new String[0])).matchedOptions()) {
      if (!common.contains(option)) {
        given.add(option.longestName());
      }
    }
  }

  /** The names of the command's own options that were typed. */
  public List<String> givenOptions() {
    return given;
  }

  public String help() {
    spec.usageMessage().width(HELP_WIDTH).longOptionsMaxWidth(24);
    spec.parser().separator(" ");
    Help help = new Help(spec, Help.defaultColorScheme(Help.Ansi.OFF));
    List<OptionSpec> own = new ArrayList<>(spec.options());
    own.removeAll(common);
    return ("Usage: " + String.join(" ", usage) + "\n\n" + help.description())
        + section("Parameters", help.parameterList())
        + section("Options", optionList(help, own))
        + section("Options of every command", optionList(help, common))
        + help.footer();
  }

  private static String optionList(Help help, List<OptionSpec> options) {
    return help.optionListExcludingGroups(
        options, help.createDefaultLayout(), null, help.parameterLabelRenderer());
  }

  private static String section(String heading, String body) {
    return body.isEmpty() ? "" : "\n" + heading + ":\n" + body;
  }
}
