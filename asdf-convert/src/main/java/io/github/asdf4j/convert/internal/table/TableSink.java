package io.github.asdf4j.convert.internal.table;

import io.github.asdf4j.astro.Table;
import java.io.IOException;

/** Takes the rows of one output, in order and from one thread. */
public interface TableSink extends AutoCloseable {
  /**
   * Takes a batch in memory, which may be overwritten once this returns. Its columns are those of
   * the batch before it, but their text may be wider, and they may have gained a mask.
   */
  void write(Table batch) throws IOException;

  /** Completes the output, given the last batch's columns and the metadata of the whole. */
  void finish(Table schema) throws IOException;

  @Override
  default void close() throws IOException {}
}
