package io.github.asdf4j.compression.internal.ncdx;

import io.github.asdf4j.compression.spi.ChunkFormat;
import java.util.Arrays;

/**
 * Chunks for zfp, which codes cubes of side 4 on their own and pads those that are cut. Any chunk
 * of whole cubes therefore compresses as well as the array, and thin slabs are the cheapest to
 * gather.
 */
final class ZfpTiling {
  private static final int SIDE = 4;
  private static final int MAX_RANK = 4;
  private static final int HEADER_SHAPE_BITS = 48;
  private static final long CHUNK_ELEMENTS = 1 << 18;

  private ZfpTiling() {}

  /** Slabs, or the user's tile on the last axes if there is one. */
  static Tiling of(ChunkFormat whole, long[] tile) {
    long[] shape = whole.shape();
    if (tile.length == 0 || tile.length > shape.length) {
      return slabs(whole.withShape(folded(shape)));
    }
    long[] chunks = new long[shape.length];
    Arrays.fill(chunks, SIDE);
    System.arraycopy(tile, 0, chunks, chunks.length - tile.length, tile.length);
    long[] kept = new long[shape.length];
    int rank = 0;
    for (int axis = 0; axis < shape.length; axis++) {
      if (shape[axis] != 1) {
        kept[rank++] = chunks[axis];
      }
    }
    return rank == 0
        ? slabs(whole.withShape(1))
        : new Tiling(
            whole.withShape(folded(shape)),
            Arrays.copyOfRange(kept, Math.max(0, rank - MAX_RANK), rank));
  }

  /** The shape without axes of length 1, and with the first ones joined so that 4 are left. */
  static long[] folded(long[] shape) {
    long[] lengths = Arrays.stream(shape).filter(length -> length != 1).toArray();
    int first = Math.max(0, lengths.length - MAX_RANK);
    for (int axis = 0; axis < first; axis++) {
      lengths[first] *= lengths[axis];
    }
    return lengths.length == 0
        ? new long[] {1}
        : Arrays.copyOfRange(lengths, first, lengths.length);
  }

  private static Tiling slabs(ChunkFormat whole) {
    long[] shape = whole.shape();
    long[] chunks = Arrays.stream(shape).map(n -> Math.max(1, Math.min(SIDE, n))).toArray();
    long longest = 1L << (HEADER_SHAPE_BITS / shape.length);
    for (int axis = shape.length - 1; axis >= 0; axis--) {
      long others = Arrays.stream(chunks).reduce(1, (a, b) -> a * b) / chunks[axis];
      long room = Math.min(longest, CHUNK_ELEMENTS / others);
      chunks[axis] = Math.max(SIDE, shape[axis] <= room ? shape[axis] : room - room % SIDE);
      chunks[axis] = Math.max(1, Math.min(chunks[axis], shape[axis]));
    }
    return new Tiling(whole, chunks);
  }
}
