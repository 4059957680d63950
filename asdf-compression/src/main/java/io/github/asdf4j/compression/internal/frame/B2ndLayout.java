package io.github.asdf4j.compression.internal.frame;

import io.github.asdf4j.internal.io.Memory;
import io.github.asdf4j.spi.PieceGrid;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * How a b2nd array is cut. Chunks tile the array and blocks tile each chunk, both in C order. Every
 * block is stored in full, so it is padded past the side of its chunk and past the end of the
 * array. Immutable. A size that overflows is an {@link ArithmeticException}.
 */
final class B2ndLayout {
  private final long[] shape;
  private final long[] chunk;
  private final long[] block;
  private final int itemSize;
  private final int blockBytes;
  private final int chunkBytes;

  /** A block, and the lengths of the part of it that is not padding. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
  record Place(long chunk, int block, long[] lengths) {}

  /** Takes the place of each row: in the padded block, and in an array that has no padding. */
  interface RowAction {
    void accept(int padded, int packed, int bytes);
  }

  /** Every side must be positive. An array without axes counts as one of length 1. */
  B2ndLayout(long[] shape, long[] chunk, long[] block, int itemSize) {
    this.shape = withAnAxis(shape);
    this.chunk = withAnAxis(chunk);
    this.block = withAnAxis(block);
    this.itemSize = itemSize;
    long blocks = 1;
    for (int axis = 0; axis < shape.length; axis++) {
      blocks = Math.multiplyExact(blocks, blocksPerChunk(axis));
    }
    this.blockBytes = Math.toIntExact(Math.multiplyExact(product(block), itemSize));
    this.chunkBytes = Math.toIntExact(Math.multiplyExact(blocks, blockBytes));
  }

  private static long[] withAnAxis(long[] lengths) {
    return lengths.length == 0 ? new long[] {1} : lengths.clone();
  }

  static long product(long[] lengths) {
    return Arrays.stream(lengths).reduce(1, Math::multiplyExact);
  }

  static long parts(long length, long part) {
    return length == 0 ? 0 : (length - 1) / part + 1;
  }

  int itemSize() {
    return itemSize;
  }

  int blockBytes() {
    return blockBytes;
  }

  int chunkBytes() {
    return chunkBytes;
  }

  /** The decoded bytes of the frame, padding included. */
  long frameBytes() {
    long bytes = chunkBytes;
    for (int axis = 0; axis < shape.length; axis++) {
      bytes = Math.multiplyExact(bytes, parts(shape[axis], chunk[axis]));
    }
    return bytes;
  }

  private long blocksPerChunk(int axis) {
    return parts(chunk[axis], block[axis]);
  }

  /** The blocks along an axis that hold elements. */
  private long blocksAlong(int axis) {
    return shape[axis] / chunk[axis] * blocksPerChunk(axis)
        + parts(shape[axis] % chunk[axis], block[axis]);
  }

  /** The block that is a cell of {@link #blockGrid}. */
  Place place(long piece) {
    long[] lengths = new long[shape.length];
    long chunkNumber = 0;
    long blockNumber = 0;
    long chunkStride = 1;
    long blockStride = 1;
    long rest = piece;
    for (int axis = shape.length - 1; axis >= 0; axis--) {
      long cell = rest % blocksAlong(axis);
      rest /= blocksAlong(axis);
      chunkNumber += cell / blocksPerChunk(axis) * chunkStride;
      blockNumber += cell % blocksPerChunk(axis) * blockStride;
      chunkStride *= parts(shape[axis], chunk[axis]);
      blockStride *= blocksPerChunk(axis);
      lengths[axis] = edge(axis, cell + 1) - edge(axis, cell);
    }
    return new Place(chunkNumber, (int) blockNumber, lengths);
  }

  private long edge(int axis, long cell) {
    long per = blocksPerChunk(axis);
    return Math.min(shape[axis], cell / per * chunk[axis] + cell % per * block[axis]);
  }

  /** The blocks without their padding. Uncut last axes join the one before, for longer rows. */
  PieceGrid blockGrid() {
    int rank = shape.length;
    long unit = itemSize;
    while (rank > 1 && blocksAlong(rank - 1) == 1) {
      unit *= shape[--rank];
    }
    if (IntStream.range(0, rank)
        .allMatch(axis -> chunk[axis] % block[axis] == 0 || chunk[axis] >= shape[axis])) {
      return regular(block, rank, unit);
    }
    long[][] edges = new long[rank][];
    for (int axis = 0; axis < rank; axis++) {
      edges[axis] = Memory.allocate(blocksAlong(axis) + 1, long[]::new);
      for (int cell = 0; cell < edges[axis].length; cell++) {
        edges[axis][cell] = edge(axis, cell) * (axis == rank - 1 ? unit : 1);
      }
    }
    return PieceGrid.ofEdges(edges);
  }

  /** The chunks without their padding. */
  PieceGrid chunkGrid() {
    int rank = shape.length;
    long unit = itemSize;
    while (rank > 1 && chunk[rank - 1] >= shape[rank - 1]) {
      unit *= shape[--rank];
    }
    return regular(chunk, rank, unit);
  }

  private PieceGrid regular(long[] sides, int rank, long unit) {
    long[] lengths = Arrays.copyOf(shape, rank);
    long[] cell = Arrays.copyOf(sides, rank);
    lengths[rank - 1] *= unit;
    cell[rank - 1] *= unit;
    return PieceGrid.regular(lengths, cell);
  }

  /** Whether a block's padding, if any, all comes after its elements. */
  boolean isPacked(Place place) {
    return Arrays.equals(place.lengths, 1, block.length, block, 1, block.length);
  }

  /** The rows of one block, packed alone. */
  void rowsOfBlock(Place place, RowAction action) {
    rows(place.lengths, place.lengths, 0, 0, action);
  }

  /** The rows of all blocks of a chunk, packed as a cell of {@link #chunkGrid}. */
  void rowsOfChunk(long number, RowAction action) {
    long[] held = new long[shape.length];
    long rest = number;
    for (int axis = shape.length - 1; axis >= 0; axis--) {
      long chunks = parts(shape[axis], chunk[axis]);
      held[axis] = Math.min(chunk[axis], shape[axis] - rest % chunks * chunk[axis]);
      rest /= chunks;
    }
    long[] lengths = new long[shape.length];
    for (int index = 0; index < chunkBytes / blockBytes; index++) {
      long corner = 0;
      long stride = itemSize;
      rest = index;
      for (int axis = shape.length - 1; axis >= 0; axis--) {
        long start = rest % blocksPerChunk(axis) * block[axis];
        rest /= blocksPerChunk(axis);
        lengths[axis] = Math.max(0, Math.min(block[axis], held[axis] - start));
        corner += start * stride;
        stride *= held[axis];
      }
      rows(lengths, held, index * blockBytes, corner, action);
    }
  }

  private void rows(long[] lengths, long[] packedShape, int padded, long packed, RowAction action) {
    int last = shape.length - 1;
    long unit = itemSize;
    while (last > 0 && lengths[last] == block[last] && lengths[last] == packedShape[last]) {
      unit *= lengths[last--];
    }
    long rowBytes = lengths[last] * unit;
    long count = rowBytes == 0 ? 0 : product(Arrays.copyOf(lengths, last));
    for (long row = 0; row < count; row++) {
      long inBlock = padded;
      long inPacked = packed;
      long blockStride = block[last] * unit;
      long packedStride = packedShape[last] * unit;
      long rest = row;
      for (int axis = last - 1; axis >= 0; axis--) {
        long at = rest % lengths[axis];
        rest /= lengths[axis];
        inBlock += at * blockStride;
        inPacked += at * packedStride;
        blockStride *= block[axis];
        packedStride *= packedShape[axis];
      }
      action.accept((int) inBlock, (int) inPacked, (int) rowBytes);
    }
  }
}
