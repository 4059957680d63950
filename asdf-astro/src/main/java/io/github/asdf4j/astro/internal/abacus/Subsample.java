package io.github.asdf4j.astro.internal.abacus;

import io.github.asdf4j.ReadOptions;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One superslab's particles of one subsample: halo by halo, each one's own and then its gained. */
final class Subsample implements Part {
  /** Takes a halo's first row in this part, and its number of rows. */
  interface HaloRows {
    void accept(long start, long count);
  }

  private interface RunSink {
    void accept(long halo, boolean gained, long storedRow, int count, int place);
  }

  final Superslab superslab;
  final long firstHalo;
  private final String sample;
  private final IndexCache cache;
  private final Map<String, DataFile> files = new ConcurrentHashMap<>();
  private long @Nullable [] blockStarts;

  Subsample(Superslab superslab, String sample, long firstHalo, IndexCache cache) {
    this.superslab = superslab;
    this.sample = sample;
    this.firstHalo = firstHalo;
    this.cache = cache;
  }

  @Override
  public long rows() {
    long[] starts = blockStarts();
    return starts[starts.length - 1];
  }

  private synchronized long[] blockStarts() {
    if (blockStarts == null) {
      long[] starts = new long[HaloIndex.blocks(superslab) + 1];
      for (int block = 0; block + 1 < starts.length; block++) {
        HaloIndex index = index(block);
        starts[block + 1] = starts[block] + index.offsets[index.halos];
      }
      blockStarts = starts;
    }
    return blockStarts;
  }

  private HaloIndex index(int block) {
    ReadOptions options = superslab.halos.files().options();
    boolean clean = superslab.cleaning != null;
    return cache.get(this, block, () -> new HaloIndex(superslab, block, sample, clean, options));
  }

  void forEachHalo(long from, int count, HaloRows action) {
    long[] starts = blockStarts();
    long end = from + count;
    for (long halo = from; halo < end; ) {
      int block = (int) (halo / HaloIndex.BLOCK_HALOS);
      HaloIndex index = index(block);
      for (int i = (int) (halo % HaloIndex.BLOCK_HALOS); i < index.halos && halo < end; i++) {
        action.accept(starts[block] + index.offsets[i], index.offsets[i + 1] - index.offsets[i]);
        halo++;
      }
    }
  }

  @Override
  public void require(Stored column) {
    if (!column.equals(ParticleColumns.HALO)) {
      long stored = ownFile(column).rows(column.name());
      if (superslab.cleaning != null) {
        stored += gainedFile().rows(gained(column).name());
      }
      if (rows() > stored) {
        throw superslab.halos.damaged(
            "the halos claim %d particles of subsample %s, but the files hold %d"
                .formatted(rows(), sample, stored));
      }
    }
  }

  private DataFile ownFile(Stored column) {
    String kind = column.equals(ParticleColumns.RVINT) ? "halo_rv_" : "halo_pid_";
    return files.computeIfAbsent(kind + sample, name -> Folders.subsample(superslab.halos, name));
  }

  private DataFile gainedFile() {
    return files.computeIfAbsent("cleaned_rvpid", name -> Folders.cleaning(superslab.halos, name));
  }

  private Stored gained(Stored column) {
    return new Stored(column.name() + "_" + sample, column.kind(), column.width());
  }

  @Override
  public void read(Stored column, long from, ByteBuffer into) {
    long to = from + into.remaining() / column.rowBytes();
    copy(column, into, sink -> forEachRun(from, to, sink));
  }

  @Override
  public void pick(Stored column, long base, int[] places, ByteBuffer into) {
    long from = base + places[0];
    long to = base + places[places.length - 1] + 1;
    copy(column, into, sink -> forEachRun(from, to, onlyAt(places, sink)));
  }

  /** Passes on those parts of the runs that are at some places, which count from the first. */
  private static RunSink onlyAt(int[] places, RunSink sink) {
    int[] next = {0};
    return (halo, gained, row, count, place) -> {
      int start = places[0] + place;
      int at = next[0];
      while (at < places.length && places[at] < start + count) {
        int first = at++;
        while (at < places.length
            && places[at] == places[at - 1] + 1
            && places[at] < start + count) {
          at++;
        }
        sink.accept(halo, gained, row + places[first] - start, at - first, first);
      }
      next[0] = at;
    };
  }

  private void copy(Stored column, ByteBuffer into, Consumer<RunSink> runs) {
    if (column.equals(ParticleColumns.HALO)) {
      runs.accept(
          (halo, gained, row, count, place) -> {
            for (int i = 0; i < count; i++) {
              into.putLong(firstHalo + halo);
            }
          });
      return;
    }
    RunCopier own = new RunCopier(() -> ownFile(column), column, into);
    RunCopier others = new RunCopier(this::gainedFile, gained(column), into);
    runs.accept(
        (halo, gained, row, count, place) -> (gained ? others : own).add(row, count, place));
    own.flush();
    others.flush();
  }

  /** Ascending places in a range of rows, between which all particles are of one halo. */
  int[] haloStarts(long from, int count) {
    IntStream.Builder starts = IntStream.builder();
    forEachRun(from, from + count, (halo, gained, row, length, place) -> starts.add(place));
    return starts.build().toArray();
  }

  /** Visits in order the runs of stored rows that make up some rows of this part. */
  private void forEachRun(long from, long to, RunSink sink) {
    long[] starts = blockStarts();
    for (int block = 0; starts[block] < to; block++) {
      if (starts[block + 1] <= from) {
        continue;
      }
      HaloIndex index = index(block);
      long low = from - starts[block];
      long high = to - starts[block];
      for (int i = index.firstEndingAfter(low); i < index.halos && index.offsets[i] < high; i++) {
        long halo = (long) block * HaloIndex.BLOCK_HALOS + i;
        long split = index.offsets[i] + index.ownCount(i);
        long first = Math.max(low, index.offsets[i]);
        long end = Math.min(high, split);
        if (first < end) {
          long row = checked(index.ownStarts[i], halo) + first - index.offsets[i];
          sink.accept(halo, false, row, (int) (end - first), (int) (first - low));
        }
        first = Math.max(low, split);
        end = Math.min(high, index.offsets[i + 1]);
        if (first < end) {
          long row = checked(index.gainedStarts[i], halo) + first - split;
          sink.accept(halo, true, row, (int) (end - first), (int) (first - low));
        }
      }
    }
  }

  private long checked(long start, long halo) {
    if (start < 0 || start > Long.MAX_VALUE / 2) {
      throw superslab.halos.damaged("the particles of halo " + halo + " start at row " + start);
    }
    return start;
  }
}
