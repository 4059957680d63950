package io.github.asdf4j.cli.shell;

import io.github.asdf4j.astro.Scan;
import io.github.asdf4j.cli.shell.Syntax.Argument;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The options that choose the rows of a table, and add columns to it. */
public final class ScanOptions {
  private final Argument<List<String>> conditions;
  private final @Nullable Argument<List<String>> additions;

  private ScanOptions(Syntax syntax, boolean adds) {
    conditions =
        syntax.repeatedOption(
            "--where",
            "CONDITION",
            "Take only the rows that meet a condition, such as 'N >= 100'. --slice applies first.");
    additions =
        adds
            ? syntax.repeatedOption(
                "--add",
                "NAME=VALUE",
                "Add a column: each file's own value at a /POINTER, or an expression such as 'N * 2'. Repeatable.")
            : null;
  }

  public static ScanOptions where(Syntax syntax) {
    return new ScanOptions(syntax, false);
  }

  public static ScanOptions whereAndAdd(Syntax syntax) {
    return new ScanOptions(syntax, true);
  }

  public boolean isGiven() {
    return !conditions.get().isEmpty() || !additions().isEmpty();
  }

  private List<String> additions() {
    return additions == null ? List.of() : additions.get();
  }

  /**
   * Narrows a scan.
   *
   * @param columns those to take, or none for the usual ones. Added ones that it lacks come last.
   */
  public Scan apply(Scan whole, List<String> columns) {
    Scan scan = whole;
    List<String> taken = new ArrayList<>(columns);
    for (String addition : additions()) {
      String[] parts = addition.split("=", 2);
      String name = parts[0].strip();
      if (parts.length < 2 || name.isEmpty() || parts[1].isBlank()) {
        throw new IllegalArgumentException(
            "--add " + addition + " is not NAME=/POINTER or NAME=EXPRESSION");
      }
      String value = parts[1].strip();
      scan = value.startsWith("/") ? scan.addValue(name, value) : scan.add(name, value);
      if (!taken.contains(name)) {
        taken.add(name);
      }
    }
    for (String condition : conditions.get()) {
      scan = scan.where(condition);
    }
    return columns.isEmpty() ? scan : scan.select(taken);
  }
}
