package io.github.asdf4j.cli.values;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.cli.shell.Command;
import io.github.asdf4j.cli.shell.Console;
import io.github.asdf4j.cli.shell.Syntax.Argument;
import io.github.asdf4j.cli.shell.ViewOptions;
import io.github.asdf4j.cli.values.ArrayJobs.Outcome;
import io.github.asdf4j.cli.values.Tally.Request;
import io.github.asdf4j.cli.values.Tally.Vectors;
import io.github.asdf4j.convert.Import;
import io.github.asdf4j.convert.internal.image.Flags;
import io.github.asdf4j.convert.internal.registry.TableSource;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.convert.internal.values.ArrayView;
import io.github.asdf4j.internal.io.PendingChecks;
import io.github.asdf4j.spi.Location;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Summarises arrays, or the columns of a table. */
public final class StatsCommand extends Command {
  private static final int USUAL_BINS = 20;
  private static final int MAX_BINS = 10_000;

  private final Argument<String> name =
      syntax.parameter(
          "FILE", ANY_INPUT + " A folder of tables, or of Abacus files, is read as one table.");
  private final Argument<List<String>> pointers =
      syntax.parameters(
          "POINTER",
          false,
          "An array, or a node with arrays below it. Default: every array, or the file's only table with --columns or --where.");
  private final Argument<Boolean> json =
      syntax.flag("--json", "Print one line of JSON for each array or column, at full precision.");
  private final Argument<Boolean> histogram =
      syntax.flag("--histogram", "Also draw a histogram of each array or column.");
  private final Argument<Boolean> log =
      syntax.flag("--log", "Give the histogram bins of equal ratio, not of equal width.");
  private final Argument<Integer> bins =
      syntax.option(
          "--bins",
          "N",
          Integer.class,
          "Give the histogram at most N bins. Default: " + USUAL_BINS + ".");
  private final TableOptions tables = new TableOptions(syntax);
  private final ViewOptions viewOptions = new ViewOptions(syntax);

  /** What is learnt of the arrays while their file is open. */
  private final Map<String, Subject> subjects = new HashMap<>();

  private Optional<String> stored = Optional.empty();
  private @Nullable Located root;

  private record Summary(List<Statistics> parts, Map<String, Map<String, Long>> flags) {}

  public StatsCommand() {
    super("stats", "Summarises arrays or columns: count, minimum, maximum, mean and deviation.");
    syntax.describe(
        "Missing values and NaNs are counted, and left out of the minimum, maximum, mean and standard deviation.");
    syntax.examples(
        "stats halos.asdf",
        "stats halos.asdf --columns N,x_com --where 'N > 1000'",
        "stats SIM/halos/z0.500 --columns N --histogram --log",
        "stats image.asdf /roman/data --slice :100,:100 --json");
  }

  @Override
  protected void run(Console console) {
    StatsPrinter printer = new StatsPrinter(console.out(), json.get());
    Request request = new Request(json.get() ? Vectors.BOTH : Vectors.APART, bins());
    ArrayView view = viewOptions.view();
    Location place = location(name.get());
    if (TableSource.isFolderOfFiles(place)) {
      tables.withFolder(
          place,
          pointers.get(),
          readOptions(),
          view,
          console::note,
          rows -> add(rows, printer, request));
      printer.finish();
    } else if (tables.areGiven()) {
      ofTables(console, printer, view, request);
    } else {
      ofArrays(console, printer, view, request);
    }
  }

  private Histogram.@Nullable Bins bins() {
    int most = Objects.requireNonNullElse(bins.orNull(), USUAL_BINS);
    if (most < 1 || most > MAX_BINS) {
      throw new IllegalArgumentException("--bins must be from 1 to " + MAX_BINS + ", not " + most);
    } else if (!histogram.get() && (log.get() || bins.orNull() != null)) {
      throw new IllegalArgumentException((log.get() ? "--log" : "--bins") + " needs --histogram");
    }
    return histogram.get() ? new Histogram.Bins(most, log.get()) : null;
  }

  private void ofTables(Console console, StatsPrinter printer, ArrayView view, Request request) {
    try (Import input = read(name.get(), console)) {
      List<Located> nodes = locate(rootOf(input), pointers.get());
      List<ChosenRows> chosen =
          nodes.stream().map(at -> tables.choose(rootOf(input), at, view)).toList();
      chosen.forEach(rows -> add(rows, printer, request));
      printer.finish();
      TableOptions.storedNote(rootOf(input), nodes).ifPresent(console::note);
    }
  }

  private static void add(ChosenRows rows, StatsPrinter printer, Request request) {
    List<List<Statistics>> results;
    try (rows) {
      results = PendingChecks.forPass(() -> Tally.of(rows.schema(), rows, request::of));
    }
    List<Column> columns = rows.schema().columns();
    for (int i = 0; i < columns.size(); i++) {
      printer.add(Subject.ofColumn(rows.pointer(), columns.get(i)), results.get(i), Map.of());
    }
  }

  private void ofArrays(Console console, StatsPrinter printer, ArrayView view, Request request) {
    SharedBlocks blocks = new SharedBlocks(view);
    // A slice of the later axes would give the components other numbers.
    boolean wholeRows = view.slice() == null || view.slice().matches("[^,.]*:[^,.]*");
    Function<Located, Request> requests =
        array -> subject(array).column() != null && wholeRows ? request : request.whole();
    List<Outcome<Summary>> outcomes =
        ArrayJobs.run(
            location(name.get()),
            readOptions(),
            input -> blocks.expecting(choose(input, console), requests),
            array ->
                new Summary(blocks.statistics(array, requests.apply(array)), flags(array, view)));
    List<AsdfException> faults = new ArrayList<>();
    for (Outcome<Summary> outcome : outcomes) {
      try {
        printer.add(subject(outcome.array()), outcome.get().parts(), outcome.get().flags());
      } catch (AsdfException e) {
        faults.add(e);
      }
    }
    if (outcomes.isEmpty()) {
      console.note(name.get() + ": there are no arrays");
    } else if (faults.size() < outcomes.size()) {
      printer.finish();
      stored.ifPresent(console::note);
    }
    faults.forEach(console::fault);
  }

  /** The counts of flags in a quality array, under an empty name, or in such fields of records. */
  private Map<String, Map<String, Long>> flags(Located at, ArrayView view) {
    NdArray array = view.of(at);
    Map<String, NdArray> parts = new HashMap<>(Map.of("", array));
    array.datatype().fields().stream()
        .map(field -> field.name())
        .filter("dq"::equalsIgnoreCase)
        .forEach(field -> parts.put(field, array.field(field)));
    Map<String, Map<String, Long>> counts = new HashMap<>();
    parts.forEach(
        (field, values) ->
            Flags.of(
                    Objects.requireNonNull(root),
                    at.pointer() + (field.isEmpty() ? "" : "/" + field),
                    values)
                .ifPresent(flags -> counts.put(field, flags.count(values))));
    return counts;
  }

  private List<Located> choose(Import input, Console console) {
    root = rootOf(input);
    console.noteImport(input);
    List<Located> arrays = new ArrayList<>();
    for (Located at : locate(rootOf(input), pointers.get())) {
      if (!arrays.addAll(at.arrays()) && !at.pointer().isEmpty()) {
        throw at.mismatch("there is no array here");
      }
    }
    Function<Located, Subject> names = Subject.namesIn(input.tree());
    arrays.forEach(array -> subjects.put(array.pointer(), names.apply(array)));
    stored = TableOptions.storedNote(rootOf(input), arrays);
    return arrays;
  }

  private Subject subject(Located array) {
    return Objects.requireNonNull(subjects.get(array.pointer()));
  }
}
