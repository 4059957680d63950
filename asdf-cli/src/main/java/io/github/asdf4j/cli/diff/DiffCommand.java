package io.github.asdf4j.cli.diff;

import io.github.asdf4j.MismatchException;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.cli.shell.Command;
import io.github.asdf4j.cli.shell.Console;
import io.github.asdf4j.cli.shell.Syntax.Argument;
import io.github.asdf4j.convert.Export;
import io.github.asdf4j.convert.Import;
import io.github.asdf4j.convert.internal.format.StreamedFile;
import io.github.asdf4j.convert.internal.registry.Formats;
import io.github.asdf4j.convert.internal.registry.TableSource;
import io.github.asdf4j.convert.internal.values.Tolerance;
import io.github.asdf4j.spi.Location;
import java.util.List;
import java.util.Objects;

/** Prints what two files or folders say differently. */
public final class DiffCommand extends Command {
  private final Argument<String> first = syntax.parameter("A", "The first file or folder.");
  private final Argument<String> second = syntax.parameter("B", "The second file or folder.");
  private final Argument<List<String>> ignore =
      syntax.repeatedOption("--ignore", "POINTER", "Skip this node and all below it. Repeatable.");
  private final Argument<Double> rtol =
      syntax.option(
          "--rtol",
          "X",
          Double.class,
          "Let two numbers differ by X times the magnitude of the one in B.");
  private final Argument<Double> atol =
      syntax.option(
          "--atol",
          "X",
          Double.class,
          "Let two numbers differ by X, in addition to what --rtol allows.");
  private final Argument<Boolean> json =
      syntax.flag("--json", "Print one JSON object for each difference.");

  public DiffCommand() {
    super("diff", "Compares the contents of two files or folders, however they are stored.");
    syntax.describe("The exit status is 0 for no difference, 1 for some, and 2 for trouble.");
    syntax.examples(
        "diff old.asdf new.asdf --ignore /meta/date",
        "diff cube.asdf lossy.asdf --atol 0.01",
        "diff simulation recompressed");
  }

  @Override
  protected void run(Console console) {
    console.followDiff();
    Tolerance tolerance =
        new Tolerance(
            Objects.requireNonNullElse(rtol.orNull(), 0.0),
            Objects.requireNonNullElse(atol.orNull(), 0.0));
    Location one = location(first.get());
    Location other = location(second.get());
    if ((!isFolder(one) && !isFolder(other))
        || isFileAndParts(one, other)
        || isFileAndParts(other, one)) {
      compare(one, other, tolerance, new DiffPrinter(console, json.get()));
      return;
    }
    for (Location side : List.of(one, other)) {
      if (!side.isFolder()) {
        throw new MismatchException(
            side
                + (side.exists()
                    ? ": a file cannot be compared with a folder"
                    : ": no such folder"));
      }
    }
    try (DiffPrinter printer = new DiffPrinter(console, json.get())) {
      new FolderDiff(
              path(first.get()),
              path(second.get()),
              printer,
              (a, b) -> compare(a, b, tolerance, printer))
          .run();
      printer.summarize();
    }
  }

  private static boolean isFolder(Location place) {
    return place.path().isPresent() && TableSource.isFolderOfFiles(place);
  }

  private static boolean isFileAndParts(Location file, Location folder) {
    return isFolder(folder)
        && !isFolder(file)
        && TableSource.parts(folder).stream().anyMatch(part -> !Formats.isAsdf(part));
  }

  /** Part files are joined in a temporary file, which is gone when the import is closed. */
  private Import open(Location place) {
    Location file =
        isFolder(place)
            ? StreamedFile.written(
                place.name(),
                ".asdf",
                out ->
                    Export.defaults()
                        .write(Import.scan(List.of(place), "", readOptions()), out, "asdf"))
            : place;
    return Import.open(file, readOptions());
  }

  private void compare(Location a, Location b, Tolerance tolerance, DiffPrinter printer) {
    List<String> ignored = ignore.get().stream().map(Command::pointer).toList();
    try (Import one = printer.noted(open(a));
        Import other = printer.noted(open(b))) {
      boolean bothAsdf =
          one.file().isPresent() && other.file().isPresent() && !isFolder(a) && !isFolder(b);
      TableTrees trees = TableTrees.of(one, other, bothAsdf, ignored);
      new TreeDiff(trees.ignored(), tolerance, readOptions(), printer::change, printer::fault)
          .compare(trees.first(), trees.second());
      if (!one.leftOut().isEmpty() || !other.leftOut().isEmpty()) {
        printer.fault(new UnsupportedFeatureException("what was left out has not been compared"));
      }
    }
  }
}
