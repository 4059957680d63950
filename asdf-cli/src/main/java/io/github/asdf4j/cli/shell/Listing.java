package io.github.asdf4j.cli.shell;

import io.github.asdf4j.convert.internal.text.Output;
import java.util.ArrayList;
import java.util.List;

/** Rows of text in aligned columns. Cells are made safe for a terminal here. */
public final class Listing {
  private final Alignment alignment;
  private final List<List<String>> rows = new ArrayList<>();

  /** Takes {@code l} or {@code r} for each column. */
  public Listing(String sides) {
    this.alignment = new Alignment(sides);
  }

  public void add(List<String> cells) {
    List<String> safe = new ArrayList<>();
    for (String cell : cells) {
      safe.add(Text.safe(cell));
    }
    // A short row ends as wide as it likes.
    int aligned = safe.size() < alignment.columns() ? safe.size() - 1 : safe.size();
    for (int i = 0; i < aligned; i++) {
      alignment.measure(i, safe.get(i));
    }
    rows.add(safe);
  }

  public void add(String... cells) {
    add(List.of(cells));
  }

  public void print(Output out) {
    for (String line : lines()) {
      out.line(line);
    }
  }

  public List<String> lines() {
    return rows.stream().map(alignment::line).toList();
  }
}
