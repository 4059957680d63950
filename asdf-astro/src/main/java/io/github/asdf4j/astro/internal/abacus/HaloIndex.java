package io.github.asdf4j.astro.internal.abacus;

import io.github.asdf4j.Datatype.Kind;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.internal.concurrent.PooledScratch;

/** Where the particles of a block of halos are stored, for one subsample. */
final class HaloIndex {
  /** A whole superslab's index would take hundreds of megabytes. */
  static final int BLOCK_HALOS = 1 << 17;

  final int halos;
  final long[] ownStarts;
  final long[] gainedStarts;
  private final int[] ownCounts;

  /** How many particles the halos before each have, and last those of the block. */
  final long[] offsets;

  HaloIndex(Part part, int block, String sample, boolean clean, ReadOptions options) {
    long first = (long) block * BLOCK_HALOS;
    halos = (int) Math.min(BLOCK_HALOS, part.rows() - first);
    offsets = new long[halos + 1];
    try (PooledScratch scratch = PooledScratch.borrow(options)) {
      Batch batch = new Batch(part, first, halos, scratch);
      ownStarts = batch.longs(starts(sample));
      ownCounts = batch.ints(counts("npout" + sample));
      gainedStarts = clean ? batch.longs(starts(sample + "_merge")) : new long[0];
      int[] gained = clean ? batch.ints(counts("npout" + sample + "_merge")) : new int[halos];
      int[] totals = clean ? batch.ints(counts(Superslab.CLEANED_COUNT)) : ownCounts;
      for (int i = 0; i < halos; i++) {
        ownCounts[i] = totals[i] == 0 ? 0 : ownCounts[i];
        offsets[i + 1] = offsets[i] + ownCount(i) + Integer.toUnsignedLong(gained[i]);
      }
    }
  }

  static int blocks(Part part) {
    return Math.toIntExact((part.rows() + BLOCK_HALOS - 1) / BLOCK_HALOS);
  }

  /** The first halo whose particles end after a row of this block. */
  int firstEndingAfter(long row) {
    int low = 0;
    int high = halos;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (offsets[middle + 1] <= row) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  long ownCount(int halo) {
    return Integer.toUnsignedLong(ownCounts[halo]);
  }

  private static Stored starts(String suffix) {
    return new Stored("npstart" + suffix, Kind.UINT64, 1);
  }

  private static Stored counts(String name) {
    return new Stored(name, Kind.UINT32, 1);
  }
}
