package io.github.asdf4j.compression.zfp;

import java.util.Arrays;

/** An array as zfp sees it: four axes, x first, of which those beyond the rank have length 1. */
record Grid(Scalar type, int rank, long nx, long ny, long nz, long nw) {
  static final int AXES = 4;
  private static final long MOST_VALUES = 1L << 48;

  /** Takes the lengths from x on. */
  static Grid of(Scalar type, long... lengths) {
    if (lengths.length < 1 || lengths.length > AXES) {
      throw new IllegalArgumentException("zfp holds 1 to 4 dimensions, not " + lengths.length);
    }
    long room = MOST_VALUES;
    for (long length : lengths) {
      if (length < 1) {
        throw new IllegalArgumentException("zfp cannot hold an axis of length " + length);
      } else if (length > room) {
        throw new IllegalArgumentException("zfp cannot hold more than 2^48 values");
      }
      room /= length;
    }
    long[] all = Arrays.copyOf(lengths, AXES);
    Arrays.fill(all, lengths.length, AXES, 1);
    return new Grid(type, lengths.length, all[0], all[1], all[2], all[3]);
  }

  long length(int axis) {
    return switch (axis) {
      case 0 -> nx;
      case 1 -> ny;
      case 2 -> nz;
      default -> nw;
    };
  }

  long[] lengths() {
    return Arrays.copyOf(new long[] {nx, ny, nz, nw}, rank);
  }

  long blocks(int axis) {
    return (length(axis) + 3) / 4;
  }

  long blocks() {
    return blocks(0) * blocks(1) * blocks(2) * blocks(3);
  }

  /** The blocks that share four indices of the slowest axis. */
  long slabBlocks() {
    return blocks() / blocks(rank - 1);
  }

  int blockSize() {
    return 1 << (2 * rank);
  }

  long count() {
    return nx * ny * nz * nw;
  }
}
