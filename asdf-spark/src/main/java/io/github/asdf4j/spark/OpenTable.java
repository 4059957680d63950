package io.github.asdf4j.spark;

import io.github.asdf4j.astro.Table;
import java.util.function.Supplier;

/** A table, and the way to close the files behind it. */
record OpenTable(Table table, Runnable closer) implements AutoCloseable {
  /** Takes a table from something open, which is closed if that fails. */
  static OpenTable of(Supplier<Table> table, Runnable closer) {
    try {
      return new OpenTable(table.get(), closer);
    } catch (RuntimeException e) {
      closer.run();
      throw e;
    }
  }

  @Override
  public void close() {
    closer.run();
  }
}
