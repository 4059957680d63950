package io.github.asdf4j.astro.internal.wcs;

import java.util.ArrayList;
import java.util.List;

/** The columns of intermediate values for a run of points, reused by the next run. */
final class Run {
  private final List<double[]> columns = new ArrayList<>();
  private final int capacity;
  private int used;
  private int length;

  Run(int capacity) {
    this.capacity = capacity;
  }

  void start(int points) {
    length = points;
    used = 0;
  }

  int length() {
    return length;
  }

  /** A column that holds leftovers. */
  double[] column() {
    if (used == columns.size()) {
      columns.add(new double[capacity]);
    }
    return columns.get(used++);
  }
}
