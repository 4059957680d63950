package io.github.asdf4j.internal.array;

import io.github.asdf4j.internal.pieces.ProducedPieces;
import io.github.asdf4j.internal.pieces.SequentialPieces;
import io.github.asdf4j.spi.PieceGrid;
import io.github.asdf4j.spi.Pieces;

/** Cuts an array into the windows that a cursor decodes, so that each piece is decoded once. */
public final class Windows {
  /** The decoded bytes that one cursor may hold. */
  public static final long BUDGET =
      Math.max(4 << 20, Math.min(512 << 20, Runtime.getRuntime().maxMemory() / 4));

  /** The most that one thread should decode alone. */
  static final int NARROW_BYTES = 16 << 20;

  private static final int MIN_BYTES = 512 << 10;

  private final View view;
  private final PieceGrid grid;
  private final boolean sequential;
  private final boolean ascending;

  Windows(View view, Pieces pieces) {
    this.view = view;
    this.grid = pieces.grid();
    this.sequential = pieces instanceof SequentialPieces || pieces instanceof ProducedPieces;
    this.ascending = view.isAscending();
  }

  /** Whether a window must be finished before the next is started. */
  boolean areSerial() {
    return sequential;
  }

  /** The length of the window that starts at a flat index. */
  int lengthAt(long start) {
    long left = view.size() - start;
    long most = Math.min(left, elements(BUDGET / 2));
    long least = Math.min(left, elements(MIN_BYTES));
    if (view.itemSize == 0 || least == left) {
      return (int) least;
    } else if (sequential && ascending) {
      // A read that ends near the end finishes the stream, and the next would start it again.
      long rest = grid.size() - view.byteOf(start + least - 1) - view.itemSize;
      return (int) (rest <= SequentialPieces.FINISH_WITHIN_BYTES ? left : least);
    } else if (!ascending) {
      // Each window may touch every piece, so there should be few.
      return (int) most;
    }
    long end = start + least;
    while (true) {
      long edge = edgeFrom(view.byteOf(end - 1) + view.itemSize);
      end = firstElementFrom(edge, end);
      boolean clean = view.byteOf(end - 1) + view.itemSize <= edge;
      if (clean || end - start >= Math.min(most, elements(NARROW_BYTES / 2))) {
        return (int) Math.min(end - start, most);
      }
    }
  }

  private long elements(long bytes) {
    return Math.max(1, bytes / Math.max(1, view.itemSize));
  }

  /** The first place, from a byte on, that no piece lies across. */
  private long edgeFrom(long place) {
    long slabBytes = grid.size() / grid.edge(0, grid.cells(0));
    return grid.edge(0, grid.cellAt(0, (place - 1) / slabBytes) + 1) * slabBytes;
  }

  private long firstElementFrom(long place, long atLeast) {
    long low = atLeast;
    long high = view.size();
    while (low < high) {
      long middle = (low + high) >>> 1;
      if (view.byteOf(middle) < place) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
