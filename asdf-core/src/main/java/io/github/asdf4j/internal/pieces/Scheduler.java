package io.github.asdf4j.internal.pieces;

import io.github.asdf4j.CancelledException;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.internal.concurrent.PooledScratch;
import io.github.asdf4j.internal.concurrent.Workers;
import io.github.asdf4j.spi.PieceGrid;
import io.github.asdf4j.spi.Pieces;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * One read: finds the pieces that some regions touch, decodes them in parallel, and copies each run
 * of decoded bytes to the target while it is still in the cache.
 */
public final class Scheduler {
  private final Pieces pieces;
  private final PieceGrid grid;
  private final List<Region> regions;
  private final Fragments target;
  private final ReadOptions options;

  /** The last axis that is cut. A piece is rows along it, each contiguous in the decoded bytes. */
  private final int rowAxis;

  private final long[] byteStrides;
  private final long[] firstCell;
  private final long[] cellCounts;
  private final long lowestByte;
  private final long highestByte;

  private Scheduler(Pieces pieces, List<Region> regions, Fragments target, ReadOptions options) {
    this.pieces = pieces;
    this.grid = pieces.grid();
    this.regions = regions;
    this.target = target;
    this.options = options;
    int last = grid.rank() - 1;
    while (last > 0 && grid.cells(last) == 1) {
      last--;
    }
    rowAxis = last;
    byteStrides = new long[last + 1];
    firstCell = new long[last + 1];
    cellCounts = new long[last + 1];
    long period = grid.size();
    long low = period;
    long high = 0;
    for (Region region : regions) {
      low = Math.min(low, region.lowestWithin(period));
      high = Math.max(high, region.highestWithin(period));
    }
    lowestByte = low;
    highestByte = high;
    for (int axis = 0; axis <= last; period = byteStrides[axis++]) {
      byteStrides[axis] = period / grid.edge(axis, grid.cells(axis));
      long lowest = period;
      long highest = 0;
      for (Region region : regions) {
        lowest = Math.min(lowest, region.lowestWithin(period));
        highest = Math.max(highest, region.highestWithin(period));
      }
      firstCell[axis] = grid.cellAt(axis, lowest / byteStrides[axis]);
      cellCounts[axis] = grid.cellAt(axis, highest / byteStrides[axis]) + 1 - firstCell[axis];
    }
  }

  /** Copies regions that are not empty and lie inside the decoded bytes. */
  public static void read(
      Pieces pieces,
      List<Region> regions,
      int itemSize,
      Target target,
      ReadOptions options,
      int threads) {
    CancelledException.check();
    Scheduler scheduler = new Scheduler(pieces, regions, new Fragments(target, itemSize), options);
    long candidates = 1;
    for (long count : scheduler.cellCounts) {
      candidates *= count;
    }
    long elements = 0;
    for (Region region : regions) {
      elements += region.elements();
    }
    if (candidates <= elements) {
      Workers.forEach(threads, candidates, candidate -> scheduler.new Cell(candidate).read());
      return;
    }
    // A few elements far apart, as on both sides of a row's end, span a box of any size.
    long[] touched = scheduler.touchedCandidates(itemSize);
    Workers.forEach(threads, touched.length, i -> scheduler.new Cell(touched[(int) i]).read());
  }

  private long[] touchedCandidates(int itemSize) {
    Set<Long> touched = new HashSet<>();
    for (Region region : regions) {
      for (long element = region.elements() - 1; element >= 0; element--) {
        long start = region.byteOf(element);
        for (long at = start; at < start + itemSize; ) {
          at += addCandidateAt(at, touched);
        }
      }
    }
    long[] sorted = new long[touched.size()];
    int count = 0;
    for (long candidate : touched) {
      sorted[count++] = candidate;
    }
    Arrays.sort(sorted);
    return sorted;
  }

  /** Adds the piece that holds a byte, and returns the bytes from there to the end of its row. */
  private long addCandidateAt(long place, Set<Long> touched) {
    long candidate = 0;
    long rest = place;
    long left = 0;
    for (int axis = 0; axis <= rowAxis; rest %= byteStrides[axis++]) {
      long cell = grid.cellAt(axis, rest / byteStrides[axis]);
      candidate = candidate * cellCounts[axis] + cell - firstCell[axis];
      left = grid.edge(axis, cell + 1) * byteStrides[axis] - rest;
    }
    touched.add(candidate);
    return left;
  }

  /** One piece, and the sink for its bytes. */
  private final class Cell implements Pieces.Sink {
    private final long[] extents = new long[rowAxis + 1];
    private final long piece;
    private final long origin;
    private final long rowBytes;
    private final long rows;
    private long wantedFrom;
    private long delivered = -1;

    Cell(long candidate) {
      long rest = candidate;
      long number = 0;
      long scale = 1;
      long corner = 0;
      long places = 1;
      for (int axis = rowAxis; axis >= 0; axis--) {
        long cell = firstCell[axis] + rest % cellCounts[axis];
        rest /= cellCounts[axis];
        number += cell * scale;
        scale *= grid.cells(axis);
        corner += grid.edge(axis, cell) * byteStrides[axis];
        extents[axis] = grid.edge(axis, cell + 1) - grid.edge(axis, cell);
        places *= extents[axis];
      }
      piece = number;
      origin = corner;
      rowBytes = extents[rowAxis] * byteStrides[rowAxis];
      rows = places / extents[rowAxis];
    }

    void read() {
      CancelledException.check();
      wantedFrom = outermostByte(false);
      if (wantedFrom < 0) {
        return;
      }
      long to = outermostByte(true) + 1;
      try (PooledScratch scratch = PooledScratch.borrow(options)) {
        pieces.decode(piece, wantedFrom, to, scratch, this);
      }
      if (delivered < to) {
        throw faultyCodec();
      }
    }

    private long rowStart(long row) {
      long start = origin;
      long rest = row;
      for (int axis = rowAxis - 1; axis >= 0; axis--) {
        start += rest % extents[axis] * byteStrides[axis];
        rest /= extents[axis];
      }
      return start;
    }

    private long firstRowFrom(long place) {
      long low = 0;
      long high = rows;
      while (low < high) {
        long middle = (low + high) >>> 1;
        if (rowStart(middle) < place) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
      return low;
    }

    /** The first or last byte of this piece that is needed, or -1 for none. */
    private long outermostByte(boolean last) {
      long firstRow = firstRowFrom(lowestByte - rowBytes + 1);
      long endRow = firstRowFrom(highestByte + 1);
      for (long i = 0; i < endRow - firstRow; i++) {
        long row = last ? endRow - 1 - i : firstRow + i;
        long start = rowStart(row);
        long best = -1;
        for (Region region : regions) {
          long found = region.outermostByte(start, start + rowBytes, last);
          best = found >= 0 && (best < 0 || last == (found > best)) ? found : best;
        }
        if (best >= 0) {
          return row * rowBytes + best - start;
        }
      }
      return -1;
    }

    @Override
    public void accept(long offset, ByteBuffer bytes) {
      long end = offset + bytes.remaining();
      if ((delivered < 0 ? offset > wantedFrom : offset != delivered) || end > rows * rowBytes) {
        throw faultyCodec();
      }
      delivered = end;
      int position = bytes.position();
      long at = offset;
      while (at < end) {
        long within = at % rowBytes;
        long from = rowStart(at / rowBytes) + within;
        long length = Math.min(rowBytes - within, end - at);
        for (int i = 0; i < regions.size(); i++) {
          regions.get(i).copy(bytes, position + (int) (at - offset), from, from + length, target);
        }
        at += length;
      }
    }

    /** A gap would leave old values in the caller's array without a sign. */
    private DamagedFileException faultyCodec() {
      return new DamagedFileException(
          "piece "
              + piece
              + " ("
              + pieces.description()
              + ") does not decode to its "
              + rows * rowBytes
              + " bytes");
    }
  }
}
