package io.github.asdf4j.cli.shell;

import java.util.List;

/** The widths of columns of text, which grow with each cell that is measured. */
public final class Alignment {
  /** One very long cell pushes its own row aside, not every row. */
  private static final int MAX_WIDTH = 72;

  private final String sides;
  private final int[] widths;

  /** Takes {@code l} or {@code r} for each column. */
  public Alignment(String sides) {
    this.sides = sides;
    this.widths = new int[sides.length()];
  }

  public int columns() {
    return widths.length;
  }

  public int width(int column) {
    return widths[column];
  }

  public void measure(int column, String cell) {
    widths[column] = Math.max(widths[column], Math.min(MAX_WIDTH, Text.width(cell)));
  }

  /** Pads and joins the cells of a row. A column with nothing in it takes no room. */
  public String line(List<String> cells) {
    StringBuilder line = new StringBuilder();
    for (int i = 0; i < cells.size(); i++) {
      String cell = cells.get(i);
      String padding = " ".repeat(Math.max(0, widths[i] - Text.width(cell)));
      if (widths[i] > 0 || !cell.isEmpty()) {
        line.append(sides.charAt(i) == 'r' ? padding + cell : cell + padding).append("  ");
      }
    }
    return line.toString().stripTrailing();
  }
}
