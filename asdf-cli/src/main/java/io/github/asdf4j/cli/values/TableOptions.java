package io.github.asdf4j.cli.values;

import io.github.asdf4j.cli.shell.ColumnsOption;
import io.github.asdf4j.cli.shell.ScanOptions;
import io.github.asdf4j.cli.shell.Syntax;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.convert.internal.values.ArrayView;

/** The options with which {@code get} and {@code stats} take a node for a table. */
final class TableOptions {
  private final ColumnsOption columns;
  private final ScanOptions where;

  TableOptions(Syntax syntax) {
    columns = new ColumnsOption(syntax);
    where = ScanOptions.where(syntax);
  }

  boolean areGiven() {
    return !columns.names().isEmpty() || where.isGiven();
  }

  /** One of those that are given. */
  String given() {
    return columns.names().isEmpty() ? "--where" : "--columns";
  }

  ChosenRows choose(Located root, Located at, ArrayView view) {
    return new ChosenRows(root, at, view, scan -> where.apply(scan, columns.names()));
  }
}
