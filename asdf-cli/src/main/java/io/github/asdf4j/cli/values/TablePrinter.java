package io.github.asdf4j.cli.values;

import io.github.asdf4j.NdArray;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.cli.shell.Alignment;
import io.github.asdf4j.cli.shell.Text;
import io.github.asdf4j.convert.internal.text.Output;
import io.github.asdf4j.convert.internal.values.ArrayPrinter;
import java.util.ArrayList;
import java.util.List;

/** Streams a table as aligned text. */
final class TablePrinter {
  /** The values that are measured for alignment before any of them is printed. */
  private static final int PAGE_VALUES = 200_000;

  private final Output out;
  private final List<Column> columns;
  private final Alignment alignment;
  private final List<List<String>> page = new ArrayList<>();
  private boolean hasHeading;

  private TablePrinter(Output out, List<Column> columns) {
    this.out = out;
    this.columns = columns;
    StringBuilder sides = new StringBuilder();
    for (Column column : columns) {
      page.add(new ArrayList<>());
      NdArray values = column.values();
      boolean isNumber =
          values.shape().length == 1
              && !values.datatype().kind().isString()
              && column.timeScale().isEmpty();
      sides.append(isNumber ? 'r' : 'l');
    }
    this.alignment = new Alignment(sides.toString());
  }

  /** Writes the names, the units if there are any, and a line for each row. */
  static void print(Output out, ChosenRows rows) {
    TablePrinter printer = new TablePrinter(out, rows.schema().columns());
    for (Table batch : rows) {
      printer.add(batch, rows.place());
    }
    printer.printPage();
  }

  /** A batch would take many times its size as text, so it is spelled a page at a time. */
  private void add(Table batch, String place) {
    long values = batch.columns().stream().mapToLong(column -> column.values().size()).sum();
    long pageRows = Math.max(1, PAGE_VALUES / (1 + columns.size() + values / batch.rows()));
    for (long from = 0; from < batch.rows() && !columns.isEmpty(); from += pageRows) {
      List<Column> part = batch.slice(from, Math.min(batch.rows(), from + pageRows)).columns();
      for (int i = 0; i < part.size(); i++) {
        page.get(i).addAll(measured(i, ArrayPrinter.cells(part.get(i), place)));
      }
      if (page.get(0).size() >= pageRows) {
        printPage();
      }
    }
  }

  private void printPage() {
    if (!hasHeading) {
      heading();
      hasHeading = true;
    }
    lines(page);
    page.forEach(List::clear);
  }

  private void heading() {
    boolean units = columns.stream().anyMatch(column -> !unit(column).isEmpty());
    List<List<String>> heading = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      List<String> cells = new ArrayList<>(List.of(Text.safe(columns.get(i).name())));
      if (units) {
        cells.add(Text.safe(unit(columns.get(i))));
      }
      measured(i, cells).add("-".repeat(alignment.width(i)));
      heading.add(cells);
    }
    lines(heading);
  }

  private static String unit(Column column) {
    return column.timeScale().or(column::unit).orElse("");
  }

  private List<String> measured(int column, List<String> cells) {
    for (String cell : cells) {
      alignment.measure(column, cell);
    }
    return cells;
  }

  private void lines(List<List<String>> byColumn) {
    for (int row = 0; !byColumn.isEmpty() && row < byColumn.get(0).size(); row++) {
      List<String> cells = new ArrayList<>(byColumn.size());
      for (List<String> column : byColumn) {
        cells.add(column.get(row));
      }
      out.line(alignment.line(cells));
    }
  }
}
