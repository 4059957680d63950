package io.github.asdf4j.cli.tune;

import io.github.asdf4j.WriteOptions;
import io.github.asdf4j.cli.convert.EncodingOptions;
import io.github.asdf4j.cli.inspect.Describe;
import io.github.asdf4j.cli.shell.Command;
import io.github.asdf4j.cli.shell.Console;
import io.github.asdf4j.cli.shell.Listing;
import io.github.asdf4j.cli.shell.ProgressBar;
import io.github.asdf4j.cli.shell.Syntax.Argument;
import io.github.asdf4j.convert.Import;
import io.github.asdf4j.convert.internal.text.Json;
import io.github.asdf4j.convert.internal.text.Output;
import io.github.asdf4j.convert.internal.text.Text;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.internal.remote.Urls;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Recommends codecs. */
public final class TuneCommand extends Command {
  private static final int MAX_ARRAYS_IN_FULL = 3;

  private final Argument<String> name = syntax.parameter("FILE", ANY_INPUT);
  private final Argument<List<String>> pointers =
      syntax.parameters(
          "POINTER", false, "An array, or a node with arrays below it. Default: every array.");
  private final Argument<String> dialect =
      syntax.option("--dialect", "NAME", String.class, EncodingOptions.DIALECT_HELP);
  private final Argument<Boolean> json =
      syntax.flag("--json", "Print one line of JSON, with every trial.");

  public TuneCommand() {
    super("tune", "Tries codecs on samples of each array, and recommends a --codec.");
    syntax.describe(
        "Speeds are of plain bytes, on one thread. Every trial is shown for up to "
            + MAX_ARRAYS_IN_FULL
            + " arrays. The last line holds the arguments for convert.");
    syntax.examples("tune halos.asdf --dialect abacus", "tune image.asdf /roman/data --json");
  }

  @Override
  protected void run(Console console) {
    List<Advice> advice = tune(console);
    List<String> arguments = new ArrayList<>();
    for (String codec : Tuner.codecs(advice, pointers.get().isEmpty())) {
      arguments.addAll(List.of("--codec", codec));
    }
    if (dialect.orNull() != null && !advice.isEmpty()) {
      arguments.addAll(List.of("--dialect", dialect.get()));
    }
    if (json.get()) {
      List<Map<String, Object>> arrays = advice.stream().map(TuneCommand::object).toList();
      Json.line(
          console.out(),
          Json.object("file", Urls.shown(name.get()), "arrays", arrays, "arguments", arguments));
    } else if (advice.isEmpty()) {
      console.note(
          Urls.shown(name.get())
              + ": there is no array of "
              + Describe.bytes(Tuner.MIN_ARRAY_BYTES)
              + " or more to tune");
    } else {
      print(console.out(), advice, arguments);
    }
  }

  private List<Advice> tune(Console console) {
    WriteOptions options = WriteOptions.defaults();
    try (Import input = read(name.get(), console);
        ProgressBar bar = console.progress("tuning")) {
      List<Located> arrays = new ArrayList<>();
      for (Located at : locate(rootOf(input), pointers.get())) {
        if (!arrays.addAll(at.arraysAndMasks()) && !at.pointer().isEmpty()) {
          throw at.mismatch("there is no array here");
        }
      }
      return Tuner.tune(
          arrays, dialect.orNull() == null ? options : options.withDialect(dialect.get()), bar);
    }
  }

  private void print(Output out, List<Advice> advice, List<String> arguments) {
    boolean inFull = advice.size() <= MAX_ARRAYS_IN_FULL;
    Listing table = new Listing("lllrrrr");
    table.add("array", "", "codec", "size", "ratio", "encode", "decode");
    double plain = 0;
    double stored = 0;
    for (Advice one : advice) {
      for (Trial trial : inFull ? one.trials() : List.of(one.chosen())) {
        table.add(
            one.pointers().get(0),
            inFull && trial.equals(one.chosen()) ? "*" : "",
            trial.codec(),
            Describe.bytes((double) one.bytes() / trial.ratio()),
            String.format(Locale.ROOT, "%.2f", trial.ratio()),
            Describe.bytes(trial.encodeSpeed()) + "/s",
            Describe.bytes(trial.decodeSpeed()) + "/s");
      }
      plain += (double) one.bytes();
      stored += (double) one.bytes() / one.chosen().ratio();
    }
    table.print(out);
    out.line("");
    out.line(
        "To store "
            + Describe.bytes(plain)
            + " in about "
            + Describe.bytes(stored)
            + ", convert with:");
    out.line(
        Text.safe(arguments.stream().map(TuneCommand::forShell).collect(Collectors.joining(" "))));
  }

  private static String forShell(String word) {
    return word.matches("[\\w/=:,.+-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  private static Map<String, Object> object(Advice advice) {
    return Json.object(
        "pointer", advice.pointers().get(0),
        "bytes", advice.bytes(),
        "sampled", advice.sampled(),
        "codec", advice.chosen().codec(),
        "trials", advice.trials().stream().map(TuneCommand::object).toList());
  }

  private static Map<String, Object> object(Trial trial) {
    return Json.object(
        "codec", trial.codec(),
        "ratio", trial.ratio(),
        "encode", Math.round(trial.encodeSpeed()),
        "decode", Math.round(trial.decodeSpeed()));
  }
}
