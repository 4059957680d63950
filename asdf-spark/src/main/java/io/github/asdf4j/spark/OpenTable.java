package io.github.asdf4j.spark;

import io.github.asdf4j.Block;
import io.github.asdf4j.astro.Table;
import java.util.List;
import java.util.function.Supplier;

/**
 * A table, and the way to close the files behind it.
 *
 * @param blocks those that a column without a block of its own may be made from
 */
record OpenTable(Table table, Supplier<List<Block>> blocks, Runnable closer)
    implements AutoCloseable {
  /** Takes a table from something open, which is closed if that fails. */
  static OpenTable of(Supplier<Table> table, Supplier<List<Block>> blocks, Runnable closer) {
    try {
      return new OpenTable(table.get(), blocks, closer);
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
