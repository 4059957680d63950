package io.github.asdf4j.astro.internal.abacus;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the halos of a light cone's particles, which the halos point to in any order. */
final class Owners {
  private record Reach(long low, long high) {}

  private final Part halos;
  private final long particles;
  private final DataFile file;
  private final IndexCache cache = new IndexCache();
  private @Nullable List<Reach> reaches;

  Owners(Part halos, long particles, DataFile file) {
    this.halos = halos;
    this.particles = particles;
    this.file = file;
  }

  /** The halo row of each of some particles, or -1. */
  long[] of(long from, int count) {
    long[] owners = new long[count];
    Arrays.fill(owners, -1);
    List<Reach> all = reaches();
    for (int block = 0; block < all.size(); block++) {
      if (all.get(block).high > from && all.get(block).low < from + count) {
        HaloIndex index = index(block);
        for (int i = 0; i < index.halos; i++) {
          long start = index.ownStarts[i] - from;
          long first = Math.max(0, start);
          long end = Math.min(count, start + index.ownCount(i));
          if (first < end) {
            Arrays.fill(owners, (int) first, (int) end, (long) block * HaloIndex.BLOCK_HALOS + i);
          }
        }
      }
    }
    return owners;
  }

  private synchronized List<Reach> reaches() {
    if (reaches == null) {
      reaches = IntStream.range(0, HaloIndex.blocks(halos)).mapToObj(this::reach).toList();
    }
    return reaches;
  }

  private Reach reach(int block) {
    HaloIndex index = index(block);
    long low = particles;
    long high = 0;
    for (int i = 0; i < index.halos; i++) {
      long start = index.ownStarts[i];
      long count = index.ownCount(i);
      if (count > 0) {
        if (start < 0 || start > particles - count) {
          throw file.damaged(
              "a halo has %d particles from row %d, but there are %d"
                  .formatted(count, start, particles));
        }
        low = Math.min(low, start);
        high = Math.max(high, start + count);
      }
    }
    return new Reach(low, high);
  }

  private HaloIndex index(int block) {
    return cache.get(
        halos, block, () -> new HaloIndex(halos, block, "A", false, file.files().options()));
  }
}
