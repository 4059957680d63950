package io.github.asdf4j.cli;

import io.github.asdf4j.cli.Syntax.Argument;
import java.util.List;

/** The option that chooses the columns of a table. */
final class ColumnsOption {
  private final Argument<List<String>> columns;

  ColumnsOption(Syntax syntax) {
    columns =
        syntax.repeatedOption(
            "--columns", "NAME,...", "Take only these columns of a table, in this order.");
  }

  /** Empty for all columns. */
  List<String> names() {
    return Commas.items(columns.get());
  }
}
