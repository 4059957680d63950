package io.github.asdf4j.compression.internal.ncdx;

import io.github.asdf4j.compression.internal.common.Elements;
import io.github.asdf4j.compression.spi.ChunkFormat;
import io.github.asdf4j.spi.PieceGrid;
import java.math.BigInteger;
import java.util.Arrays;

/** A block seen as an array, and the chunks that it is cut into. Immutable. */
public final class Tiling {
  static final long MAX_CHUNK_BYTES = 1L << 30;
  private static final int MAX_RANK = 64;

  private final ChunkFormat whole;
  private final long[] shape;
  private final long[] chunks;

  /** Throws an {@link IllegalArgumentException} if the format does not allow such chunks. */
  public Tiling(ChunkFormat whole, long[] chunks) {
    this.whole = whole;
    this.shape = whole.shape();
    this.chunks = chunks.clone();
    if (shape.length == 0 || shape.length > MAX_RANK || chunks.length != shape.length) {
      throw new IllegalArgumentException(
          "shape has "
              + shape.length
              + " axes and chunks has "
              + chunks.length
              + ", but they need the same number, from 1 to "
              + MAX_RANK);
    }
    for (int axis = 0; axis < shape.length; axis++) {
      if (chunks[axis] < 1) {
        throw new IllegalArgumentException("chunks has the length " + chunks[axis]);
      }
      this.chunks[axis] = Math.min(chunks[axis], Math.max(1, shape[axis]));
    }
    if (count() > 0 && chunk(0).size() > MAX_CHUNK_BYTES) {
      throw new IllegalArgumentException(
          "a chunk has " + chunk(0).size() + " bytes, and at most 1 GiB is allowed");
    }
  }

  /** Tiles on the last axes, and one step on each axis before them. */
  public static Tiling tiled(ChunkFormat whole, long[] tile) {
    long[] chunks = new long[whole.shape().length];
    Arrays.fill(chunks, 1);
    System.arraycopy(tile, 0, chunks, chunks.length - tile.length, tile.length);
    return new Tiling(whole, chunks);
  }

  /**
   * Chunks that are runs of about a target size. Where that makes them at most twice as large, they
   * hold a multiple of 8 units of the type size, without which Blosc skips its bit shuffle.
   */
  public static Tiling ofRuns(ChunkFormat whole, long targetBytes) {
    long[] chunks = whole.shape();
    int axis = chunks.length - 1;
    long rowBytes = whole.itemSize();
    while (axis > 0 && rowBytes * chunks[axis] <= targetBytes) {
      rowBytes *= chunks[axis--];
    }
    long unit = 8L * Elements.typeSizeOf(whole);
    long step = unit / BigInteger.valueOf(unit).gcd(BigInteger.valueOf(rowBytes)).longValue();
    long rows = Math.max(1, targetBytes / rowBytes);
    if (rows < chunks[axis]) {
      chunks[axis] =
          rows >= step ? rows - rows % step : step * rowBytes <= 2 * targetBytes ? step : rows;
    }
    Arrays.fill(chunks, 0, axis, 1);
    return new Tiling(whole, chunks);
  }

  public ChunkFormat whole() {
    return whole;
  }

  public long[] chunks() {
    return chunks.clone();
  }

  private long cells(int axis) {
    return (shape[axis] + chunks[axis] - 1) / chunks[axis];
  }

  public long count() {
    long count = 1;
    for (int axis = 0; axis < shape.length; axis++) {
      count *= cells(axis);
    }
    return count;
  }

  /** A chunk, clipped at the edges of the array. */
  public ChunkFormat chunk(long index) {
    long[] lengths = new long[shape.length];
    long rest = index;
    for (int axis = shape.length - 1; axis >= 0; axis--) {
      lengths[axis] = Math.min(chunks[axis], shape[axis] - rest % cells(axis) * chunks[axis]);
      rest /= cells(axis);
    }
    return whole.withShape(lengths);
  }

  /** An axis that is not cut joins the one before it, so that rows are copied in long runs. */
  public PieceGrid grid() {
    if (whole.size() == 0) {
      return PieceGrid.regular(new long[] {0}, new long[] {1});
    }
    long[] lengths = new long[shape.length];
    long[] cell = new long[shape.length];
    int last = -1;
    for (int axis = 0; axis < shape.length; axis++) {
      if (axis == 0 || chunks[axis] < shape[axis]) {
        lengths[++last] = shape[axis];
        cell[last] = chunks[axis];
      } else {
        lengths[last] *= shape[axis];
        cell[last] *= shape[axis];
      }
    }
    lengths[last] *= whole.itemSize();
    cell[last] *= whole.itemSize();
    return PieceGrid.regular(Arrays.copyOf(lengths, last + 1), Arrays.copyOf(cell, last + 1));
  }
}
