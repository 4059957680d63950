package io.github.asdf4j.spi;

import io.github.asdf4j.internal.io.Memory;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * How decoded data is cut into pieces. The data is seen as a C-order array whose last axis counts
 * bytes, and each axis is cut at its own edges. The cells are the pieces, numbered in C order. A
 * piece's bytes are the C-order content of its cell. Immutable.
 */
public final class PieceGrid {
  private final long[] lengths;
  private final long[] steps;
  private final long @Nullable [][] edges;
  private final long size;

  private PieceGrid(long[] lengths, long[] steps, long @Nullable [][] edges) {
    this.lengths = lengths;
    this.steps = steps;
    this.edges = edges;
    this.size = Arrays.stream(lengths).reduce(1, Math::multiplyExact);
  }

  /** Cells of one shape, clipped at the far edges. The last axis of both shapes counts bytes. */
  public static PieceGrid regular(long[] shape, long[] cell) {
    if (shape.length == 0
        || shape.length != cell.length
        || Arrays.stream(shape).anyMatch(length -> length < 0)
        || Arrays.stream(cell).anyMatch(length -> length < 1)) {
      throw new IllegalArgumentException(
          "cannot cut " + Arrays.toString(shape) + " into " + Arrays.toString(cell));
    }
    return new PieceGrid(shape.clone(), cell.clone(), null);
  }

  /**
   * Cells with given edges. Each axis has its edges rising strictly from 0 to its length, so one
   * axis with {@code 0, 10, 25} is two runs of 10 and 15 bytes.
   */
  public static PieceGrid ofEdges(long[]... edges) {
    long[] lengths = new long[edges.length];
    long[][] copy = new long[edges.length][];
    for (int axis = 0; axis < edges.length; axis++) {
      long[] given = edges[axis];
      long[] cuts = Memory.allocate(given.length, length -> Arrays.copyOf(given, length));
      for (int i = 0; i < cuts.length; i++) {
        if (i == 0 ? cuts[0] != 0 : cuts[i] <= cuts[i - 1]) {
          throw new IllegalArgumentException("edges must rise from 0");
        }
      }
      copy[axis] = cuts;
      lengths[axis] = cuts[cuts.length - 1];
    }
    return new PieceGrid(lengths, lengths, copy);
  }

  /** The number of decoded bytes. */
  public long size() {
    return size;
  }

  /** The number of axes. */
  public int rank() {
    return lengths.length;
  }

  /** The number of cells along an axis. */
  public long cells(int axis) {
    return lengths[axis] == 0 ? 0 : cellAt(axis, lengths[axis] - 1) + 1;
  }

  /** Where a cell starts on an axis. One past the last cell gives the axis's length. */
  public long edge(int axis, long cell) {
    if (edges != null) {
      return edges[axis][(int) cell];
    }
    return cell > lengths[axis] / steps[axis] ? lengths[axis] : cell * steps[axis];
  }

  /** The cell that holds a place on an axis. */
  public long cellAt(int axis, long place) {
    if (edges == null) {
      return place / steps[axis];
    }
    int found = Arrays.binarySearch(edges[axis], place);
    return found >= 0 ? found : -found - 2;
  }
}
