package io.github.asdf4j.cli.diff;

import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.cli.shell.Command;
import io.github.asdf4j.cli.shell.Console;
import io.github.asdf4j.cli.shell.Syntax.Argument;
import io.github.asdf4j.convert.Import;
import io.github.asdf4j.convert.internal.text.Json;
import io.github.asdf4j.convert.internal.text.Text;
import io.github.asdf4j.convert.internal.values.Tolerance;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Prints what two files say differently. */
public final class DiffCommand extends Command {
  private final Argument<String> first = syntax.parameter("A", "The first file.");
  private final Argument<String> second = syntax.parameter("B", "The second file.");
  private final Argument<List<String>> ignore =
      syntax.repeatedOption("--ignore", "POINTER", "Skip this node and all below it. Repeatable.");
  private final Argument<Double> rtol =
      syntax.option("--rtol", "X", Double.class, "Let numbers differ by X times that of B.");
  private final Argument<Double> atol =
      syntax.option("--atol", "X", Double.class, "Let numbers differ by X, on top of --rtol.");
  private final Argument<Boolean> json =
      syntax.flag("--json", "Print one JSON object for each difference.");

  public DiffCommand() {
    super("diff", "Compares the trees and values of two files, whatever their storage.");
    syntax.describe("The exit status is 0 for no difference, 1 for some, and 2 for trouble.");
    syntax.examples(
        "diff old.asdf new.asdf --ignore /meta/date", "diff cube.asdf lossy.asdf --atol 0.01");
  }

  @Override
  protected void run(Console console) {
    console.followDiff();
    Tolerance tolerance =
        new Tolerance(
            Objects.requireNonNullElse(rtol.orNull(), 0.0),
            Objects.requireNonNullElse(atol.orNull(), 0.0));
    List<String> ignored = ignore.get().stream().map(Command::pointer).toList();
    try (Import one = read(first.get(), console);
        Import other = read(second.get(), console)) {
      new TreeDiff(
              ignored, tolerance, readOptions(), change -> print(change, console), console::fault)
          .compare(one.tree(), other.tree());
      if (!one.leftOut().isEmpty() || !other.leftOut().isEmpty()) {
        console.fault(new UnsupportedFeatureException("what was left out has not been compared"));
      }
    }
  }

  private void print(Change change, Console console) {
    console.foundDifference();
    if (json.get()) {
      Map<String, Object> object = Json.object("pointer", change.pointer(), "kind", change.kind());
      object.putAll(change.facts());
      Json.line(console.out(), object);
    } else {
      console
          .out()
          .line(
              Text.safe(
                  (change.pointer().isEmpty() ? "/" : change.pointer()) + ": " + change.text()));
    }
  }
}
