package io.github.asdf4j.cli.shell;

import io.github.asdf4j.cli.shell.Syntax.Argument;
import java.util.List;

/** The option that chooses the columns of a table. */
public final class ColumnsOption {
  private final Argument<List<String>> columns;

  public ColumnsOption(Syntax syntax) {
    columns =
        syntax.repeatedOption(
            "--columns", "NAME,...", "Take only these columns of a table, in this order.");
  }

  /** Empty for all columns. */
  public List<String> names() {
    return Commas.items(columns.get());
  }
}
