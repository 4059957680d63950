package io.github.asdf4j.astro.internal.abacus;

import java.nio.ByteBuffer;

/** A run of a table's rows that comes from one set of files, such as a superslab. */
interface Part {
  /** The most rows that are read at once. As rvint they fill one Blosc block of the simulation. */
  int BATCH_ROWS = 1 << 18;

  long rows();

  /** Fills a buffer, which is little-endian and at position 0, with whole rows. */
  void read(Stored column, long from, ByteBuffer into);

  /** Fails now, and not in the middle of an export, if a column's files are missing. */
  default void require(Stored column) {}
}
