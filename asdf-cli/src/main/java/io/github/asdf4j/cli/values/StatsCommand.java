package io.github.asdf4j.cli.values;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.cli.shell.Command;
import io.github.asdf4j.cli.shell.Console;
import io.github.asdf4j.cli.shell.Listing;
import io.github.asdf4j.cli.shell.Syntax.Argument;
import io.github.asdf4j.cli.shell.ViewOptions;
import io.github.asdf4j.cli.values.ArrayJobs.Outcome;
import io.github.asdf4j.cli.values.Statistics.Spread;
import io.github.asdf4j.convert.internal.format.Input;
import io.github.asdf4j.convert.internal.text.Json;
import io.github.asdf4j.convert.internal.text.Values;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.convert.internal.values.ArrayView;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Summarises arrays. */
public final class StatsCommand extends Command {
  private static final MathContext SHOWN_DIGITS = new MathContext(9);

  private final Argument<String> name = syntax.parameter("FILE", ANY_INPUT);
  private final Argument<List<String>> pointers =
      syntax.parameters(
          "POINTER", false, "An array, or a node with arrays below it. Default: every array.");
  private final Argument<Boolean> json =
      syntax.flag("--json", "Print one line of JSON for each row, at full precision.");
  private final ViewOptions viewOptions = new ViewOptions(syntax);

  public StatsCommand() {
    super("stats", "Prints count, missing, NaN, minimum, maximum, mean and deviation.");
    syntax.describe(
        "The count is of all values; the last four leave out those that are missing or NaN. Each field of a"
            + " record, and each part of a complex number, has its own row.");
    syntax.examples("stats halos.asdf", "stats image.asdf /roman/data --slice :100,:100 --json");
  }

  @Override
  protected void run(Console console) {
    ArrayView view = viewOptions.view();
    List<Outcome<List<Statistics>>> outcomes =
        ArrayJobs.run(
            location(name.get()),
            readOptions(),
            input -> choose(input, console),
            at -> Statistics.of(view.of(at)));
    Listing table = new Listing("llrrrrrrr");
    table.add(
        "array", "type", "count", "missing", "NaN", "minimum", "maximum", "mean", "deviation");
    List<AsdfException> faults = new ArrayList<>();
    for (Outcome<List<Statistics>> outcome : outcomes) {
      try {
        for (Statistics row : outcome.get()) {
          if (json.get()) {
            Json.line(console.out(), object(outcome.array().pointer(), row));
          } else {
            table.add(cells(outcome.array().pointer(), row));
          }
        }
      } catch (AsdfException e) {
        faults.add(e);
      }
    }
    if (outcomes.isEmpty()) {
      console.note(name.get() + ": there are no arrays");
    } else if (!json.get() && faults.size() < outcomes.size()) {
      table.print(console.out());
    }
    faults.forEach(console::fault);
  }

  private List<Located> choose(Input input, Console console) {
    console.noteImport(input);
    List<Located> arrays = new ArrayList<>();
    for (Located at : locate(input.root(), pointers.get())) {
      if (!arrays.addAll(at.arrays()) && !at.pointer().isEmpty()) {
        throw at.mismatch("there is no array here");
      }
    }
    return arrays;
  }

  private static Map<String, Object> object(String pointer, Statistics row) {
    Optional<Spread> spread = Optional.ofNullable(row.spread());
    return Json.object(
        "pointer", pointer,
        "field", row.field().isEmpty() ? null : row.field(),
        "datatype", row.datatype().toString(),
        "count", row.count(),
        "missing", row.missing(),
        "nan", row.nans(),
        "minimum", spread.map(Spread::minimum),
        "maximum", spread.map(Spread::maximum),
        "mean", spread.map(Spread::mean),
        "deviation", spread.map(Spread::deviation));
  }

  private static List<String> cells(String pointer, Statistics row) {
    Spread spread = row.spread();
    return List.of(
        row.field().isEmpty() ? pointer : pointer + "[" + row.field() + "]",
        row.datatype().toString(),
        Long.toString(row.count()),
        Long.toString(row.missing()),
        Long.toString(row.nans()),
        spread == null ? "-" : Values.spell(spread.minimum()),
        spread == null ? "-" : Values.spell(spread.maximum()),
        spread == null ? "-" : rounded(spread.mean()),
        spread == null ? "-" : rounded(spread.deviation()));
  }

  private static String rounded(double value) {
    return Values.spell(
        Double.isFinite(value)
            ? BigDecimal.valueOf(value).round(SHOWN_DIGITS).doubleValue()
            : value);
  }
}
