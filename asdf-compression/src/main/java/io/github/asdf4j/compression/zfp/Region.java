package io.github.asdf4j.compression.zfp;

import java.nio.Buffer;

/** A box within a grid, and the buffer that holds its values without gaps. Axes start with x. */
final class Region {
  /** Where a block that overhangs the array takes its values from, by how many it really has. */
  private static final int[][] REPEATS = {{0, 0, 0, 0}, {0, 1, 1, 0}, {0, 1, 2, 0}, {0, 1, 2, 3}};

  private final Grid grid;
  private final Buffer view;
  private final long[] start = new long[Grid.AXES];
  private final long[] end = {1, 1, 1, 1};
  private final int[] strides = new int[Grid.AXES];

  /**
   * @param transposed whether x varies slowest in the buffer
   */
  Region(Grid grid, long[] first, long[] lengths, Buffer values, boolean transposed) {
    this.grid = grid;
    this.view = Strip.view(grid.type(), values);
    long count = 1;
    for (int i = 0; i < grid.rank(); i++) {
      int axis = transposed ? grid.rank() - 1 - i : i;
      start[axis] = first[axis];
      end[axis] = first[axis] + lengths[axis];
      strides[axis] = (int) count;
      count *= lengths[axis];
    }
    if (count != view.remaining()) {
      throw new IllegalArgumentException(
          "the buffer holds " + view.remaining() + " values, but the shape has " + count);
    }
  }

  boolean isEmpty() {
    return !view.hasRemaining();
  }

  Strip newStrip() {
    return Strip.of(grid, view);
  }

  /** The strips that the box touches. */
  Strips strips() {
    return new Strips(grid, start, end);
  }

  /** Fills a strip, repeating values where it overhangs. The box is the whole grid. */
  void load(Strip strip, Strips.Place place) {
    long x = place.origin(0);
    int count = (int) Math.min(4L * place.blocks(), end[0] - x);
    for (int row = 0; row < grid.blockSize() / 4; row++) {
      long index = x * strides[0];
      for (int axis = 1; axis < grid.rank(); axis++) {
        long origin = place.origin(axis);
        int[] repeats = REPEATS[(int) Math.min(4, end[axis] - origin) - 1];
        index += (origin + repeats[offset(row, axis)]) * strides[axis];
      }
      int at = row * strip.pitch;
      if (strides[0] == 1) {
        strip.load((int) index, at, count);
      } else {
        for (int i = 0; i < count; i++) {
          strip.load((int) index + i * strides[0], at + i, 1);
        }
      }
      for (int i = count; i % 4 != 0; i++) {
        int source = (count & -4) + REPEATS[count % 4 - 1][i % 4];
        strip.load((int) index + source * strides[0], at + i, 1);
      }
    }
  }

  /** Stores the part of a strip that lies within the box. */
  void store(Strip strip, Strips.Place place) {
    long x = Math.max(start[0], place.origin(0));
    long count = Math.min(end[0], place.origin(0) + 4L * place.blocks()) - x;
    for (int row = 0; count > 0 && row < grid.blockSize() / 4; row++) {
      long index = (x - start[0]) * strides[0];
      boolean inside = true;
      for (int axis = 1; axis < grid.rank(); axis++) {
        long coordinate = place.origin(axis) + offset(row, axis);
        inside &= coordinate >= start[axis] && coordinate < end[axis];
        index += (coordinate - start[axis]) * strides[axis];
      }
      int at = row * strip.pitch + (int) (x - place.origin(0));
      if (inside && strides[0] == 1) {
        strip.store((int) index, at, (int) count);
      } else if (inside) {
        for (int i = 0; i < count; i++) {
          strip.store((int) index + i * strides[0], at + i, 1);
        }
      }
    }
  }

  private static int offset(int row, int axis) {
    return row >> (2 * axis - 2) & 3;
  }
}
