package io.github.asdf4j.cli;

import io.github.asdf4j.convert.internal.text.Output;
import io.github.asdf4j.convert.internal.text.Text;
import java.util.ArrayList;
import java.util.List;

/** Rows of text in aligned columns. Cells are made safe for a terminal here. */
final class Table {
  /** One very long cell pushes its own row aside, not every row. */
  private static final int MAX_ALIGNED_WIDTH = 72;

  private final String alignment;
  private final List<List<String>> rows = new ArrayList<>();

  /** Takes {@code l} or {@code r} for each column. */
  Table(String alignment) {
    this.alignment = alignment;
  }

  void add(List<String> cells) {
    List<String> safe = new ArrayList<>();
    for (String cell : cells) {
      safe.add(Text.safe(cell));
    }
    rows.add(safe);
  }

  void add(String... cells) {
    add(List.of(cells));
  }

  void print(Output out) {
    for (String line : lines()) {
      out.line(line);
    }
  }

  /**
   * The rows. A column with nothing in it takes no room, and a short row ends as wide as it likes.
   */
  List<String> lines() {
    int[] widths = new int[alignment.length()];
    for (List<String> row : rows) {
      int aligned = row.size() < widths.length ? row.size() - 1 : row.size();
      for (int i = 0; i < aligned; i++) {
        widths[i] = Math.max(widths[i], Math.min(MAX_ALIGNED_WIDTH, Text.width(row.get(i))));
      }
    }
    List<String> lines = new ArrayList<>();
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int i = 0; i < row.size(); i++) {
        String cell = row.get(i);
        String padding = " ".repeat(Math.max(0, widths[i] - Text.width(cell)));
        if (widths[i] > 0 || !cell.isEmpty()) {
          line.append(alignment.charAt(i) == 'r' ? padding + cell : cell + padding).append("  ");
        }
      }
      lines.add(line.toString().stripTrailing());
    }
    return lines;
  }
}
