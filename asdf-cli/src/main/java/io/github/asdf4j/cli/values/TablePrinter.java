package io.github.asdf4j.cli.values;

import io.github.asdf4j.NdArray;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.convert.internal.text.Alignment;
import io.github.asdf4j.convert.internal.text.Output;
import io.github.asdf4j.convert.internal.text.Text;
import io.github.asdf4j.convert.internal.values.ArrayPrinter;
import java.util.ArrayList;
import java.util.List;

/** Streams a table as aligned text or as JSON. */
public final class TablePrinter {
  /** The values that are spelled, and measured for alignment, at a time. */
  private static final int PAGE_VALUES = 200_000;

  private final Output out;
  private final List<Column> columns;
  private final Alignment alignment;

  private TablePrinter(Output out, List<Column> columns) {
    this.out = out;
    this.columns = columns;
    StringBuilder sides = new StringBuilder();
    for (Column column : columns) {
      NdArray values = column.values();
      boolean isNumber =
          values.shape().length == 1
              && !values.datatype().kind().isString()
              && column.timeScale().isEmpty();
      sides.append(isNumber ? 'r' : 'l');
    }
    this.alignment = new Alignment(sides.toString());
  }

  /** Writes one line: an object with a list for each column. */
  public static void json(Output out, Table table, String place) {
    out.print("{");
    String separator = "";
    for (Column column : table.columns()) {
      out.print(separator + Text.quote(column.name()) + ": ");
      ArrayPrinter.json(out, column, place);
      separator = ", ";
    }
    out.line("}");
  }

  /** Writes the names, the units if there are any, and a line for each row. */
  public static void text(Output out, Table table, String place) {
    TablePrinter printer = new TablePrinter(out, table.columns());
    double rowValues = 0;
    for (Column column : table.columns()) {
      rowValues += Math.max(1, (double) column.values().size() / Math.max(1, table.rows()));
    }
    long step = Math.max(1, (long) (PAGE_VALUES / Math.max(1, rowValues)));
    long from = 0;
    do {
      long to = Math.min(table.rows(), from + step);
      List<List<String>> page = new ArrayList<>();
      for (Column column : table.slice(from, to).columns()) {
        page.add(printer.measured(page.size(), ArrayPrinter.cells(column, place)));
      }
      if (from == 0) {
        printer.heading();
      }
      printer.lines(page);
      from = to;
    } while (from < table.rows());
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

  private void lines(List<List<String>> page) {
    for (int row = 0; !page.isEmpty() && row < page.get(0).size(); row++) {
      List<String> cells = new ArrayList<>(page.size());
      for (List<String> column : page) {
        cells.add(column.get(row));
      }
      out.line(alignment.line(cells));
    }
  }
}
