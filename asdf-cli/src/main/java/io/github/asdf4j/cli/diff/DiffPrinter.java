package io.github.asdf4j.cli.diff;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.cli.shell.Console;
import io.github.asdf4j.cli.shell.ProgressBar;
import io.github.asdf4j.cli.shell.Text;
import io.github.asdf4j.convert.Import;
import io.github.asdf4j.convert.internal.text.Json;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Prints differences. In folders it names their files, and counts them. */
final class DiffPrinter implements AutoCloseable {
  private static final int LINES_PER_FILE = 10;

  private final Console console;
  private final boolean json;
  private final ProgressBar bar;
  private final Set<String> different = new HashSet<>();
  private final Set<String> troubled = new HashSet<>();
  private String file = "";
  private int files;
  private int lines;
  private int absent;

  DiffPrinter(Console console, boolean json) {
    this.console = console;
    this.json = json;
    this.bar = console.progress("comparing");
  }

  /** Starts on one of so many paths below two folders. */
  void begin(String name, int count) {
    file = name;
    lines = 0;
    bar.accept((double) files++ / count);
  }

  void change(Change change) {
    bar.close();
    console.foundDifference();
    different.add(file);
    if (json) {
      Map<String, Object> object = file.isEmpty() ? Json.object() : Json.object("file", file);
      object.putAll(Json.object("pointer", change.pointer(), "kind", change.kind()));
      object.putAll(change.facts());
      Json.line(console.out(), object);
    } else if (file.isEmpty()) {
      line((change.pointer().isEmpty() ? "/" : change.pointer()) + ": " + change.text());
    } else if (++lines <= LINES_PER_FILE) {
      line(
          file
              + ": "
              + (change.pointer().isEmpty() ? "" : change.pointer() + ": ")
              + change.text());
    } else if (lines == LINES_PER_FILE + 1) {
      line(file + ": more differs; --json lists it all");
    }
    if (!file.isEmpty()) {
      console.out().flush();
    }
  }

  private void line(String text) {
    console.out().line(Text.safe(text));
  }

  void fault(AsdfException fault) {
    bar.close();
    troubled.add(file);
    console.fault(fault);
  }

  Import noted(Import input) {
    console.noteImport(input);
    return input;
  }

  /** Tells of a listed file that neither folder has. */
  void absent(String message) {
    if (++absent <= LINES_PER_FILE) {
      bar.close();
      console.note(message);
    }
  }

  void summarize() {
    bar.close();
    boolean isWhole = !troubled.remove("");
    troubled.removeAll(different);
    console.note(
        (files - different.size() - troubled.size())
            + " equal, "
            + different.size()
            + " different"
            + (troubled.isEmpty() ? "" : ", " + troubled.size() + " not compared")
            + (absent == 0 ? "" : ", " + absent + " listed but absent from both")
            + (isWhole ? "" : "; not every folder could be read"));
  }

  @Override
  public void close() {
    bar.close();
  }
}
