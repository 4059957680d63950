package io.github.asdf4j.cli.values;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.cli.shell.Command;
import io.github.asdf4j.cli.shell.Console;
import io.github.asdf4j.cli.shell.Syntax.Argument;
import io.github.asdf4j.cli.shell.ViewOptions;
import io.github.asdf4j.cli.values.ArrayJobs.Outcome;
import io.github.asdf4j.convert.Import;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.convert.internal.values.ArrayView;
import io.github.asdf4j.internal.io.PendingChecks;
import java.util.ArrayList;
import java.util.List;

/** Summarises arrays, or the columns of a table. */
public final class StatsCommand extends Command {
  private final Argument<String> name = syntax.parameter("FILE", ANY_INPUT);
  private final Argument<List<String>> pointers =
      syntax.parameters(
          "POINTER",
          false,
          "An array, or a node with arrays below it. Default: every array, or with --columns or --where the only table.");
  private final Argument<Boolean> json =
      syntax.flag("--json", "Print one line of JSON for each row, at full precision.");
  private final TableOptions tables = new TableOptions(syntax);
  private final ViewOptions viewOptions = new ViewOptions(syntax);

  public StatsCommand() {
    super("stats", "Prints count, missing, NaN, minimum, maximum, mean and deviation.");
    syntax.describe(
        "The count is of all values; the last four leave out those that are missing or NaN. Each field of a"
            + " record, and each part of a complex number, has its own row.");
    syntax.examples(
        "stats halos.asdf",
        "stats halos.asdf --columns N,x_com --where 'N > 1000'",
        "stats image.asdf /roman/data --slice :100,:100 --json");
  }

  @Override
  protected void run(Console console) {
    StatsPrinter printer = new StatsPrinter(console.out(), json.get(), tables.areGiven());
    if (tables.areGiven()) {
      ofTables(console, printer, viewOptions.view());
    } else {
      ofArrays(console, printer, viewOptions.view());
    }
  }

  private void ofTables(Console console, StatsPrinter printer, ArrayView view) {
    try (Import input = read(name.get(), console)) {
      List<ChosenRows> chosen =
          locate(rootOf(input), pointers.get()).stream()
              .map(at -> tables.choose(rootOf(input), at, view))
              .toList();
      for (ChosenRows rows : chosen) {
        List<List<Statistics>> results;
        try (rows) {
          results = PendingChecks.forPass(() -> Statistics.of(rows.schema(), rows));
        }
        List<Column> columns = rows.schema().columns();
        for (int i = 0; i < columns.size(); i++) {
          String label = (chosen.size() > 1 ? rows.pointer() + " " : "") + columns.get(i).name();
          printer.add(label, rows.pointer(), columns.get(i), results.get(i));
        }
      }
      printer.finish();
    }
  }

  private void ofArrays(Console console, StatsPrinter printer, ArrayView view) {
    SharedBlocks blocks = new SharedBlocks(view);
    List<Outcome<List<Statistics>>> outcomes =
        ArrayJobs.run(
            location(name.get()),
            readOptions(),
            input -> blocks.expecting(choose(input, console)),
            blocks::statistics);
    List<AsdfException> faults = new ArrayList<>();
    for (Outcome<List<Statistics>> outcome : outcomes) {
      try {
        String pointer = outcome.array().pointer();
        printer.add(pointer, pointer, null, outcome.get());
      } catch (AsdfException e) {
        faults.add(e);
      }
    }
    if (outcomes.isEmpty()) {
      console.note(name.get() + ": there are no arrays");
    } else if (faults.size() < outcomes.size()) {
      printer.finish();
    }
    faults.forEach(console::fault);
  }

  private List<Located> choose(Import input, Console console) {
    console.noteImport(input);
    List<Located> arrays = new ArrayList<>();
    for (Located at : locate(rootOf(input), pointers.get())) {
      if (!arrays.addAll(at.arrays()) && !at.pointer().isEmpty()) {
        throw at.mismatch("there is no array here");
      }
    }
    return arrays;
  }
}
