package io.github.asdf4j.cli.values;

import io.github.asdf4j.astro.Scan;
import io.github.asdf4j.cli.shell.ColumnsOption;
import io.github.asdf4j.cli.shell.Syntax;
import io.github.asdf4j.cli.shell.Syntax.Argument;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.convert.internal.values.ArrayView;
import java.util.List;

/** The options with which {@code get} and {@code stats} take a node for a table. */
final class TableOptions {
  private final ColumnsOption columns;
  private final Argument<List<String>> where;

  TableOptions(Syntax syntax) {
    columns = new ColumnsOption(syntax);
    where = syntax.repeatedOption("--where", "CONDITION", "Take only the rows for which it is true.");
  }

  boolean areGiven() {
    return !columns.names().isEmpty() || !where.get().isEmpty();
  }

  /** One of those that are given. */
  String given() {
    return columns.names().isEmpty() ? "--where" : "--columns";
  }

  ChosenRows choose(Located root, Located at, ArrayView view) {
    return new ChosenRows(root, at, view, this::narrow);
  }

  private Scan narrow(Scan all) {
    Scan scan = columns.names().isEmpty() ? all : all.select(columns.names());
    for (String condition : where.get()) {
      scan = scan.where(condition);
    }
    return scan;
  }
}
