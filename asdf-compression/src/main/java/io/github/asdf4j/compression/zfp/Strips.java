package io.github.asdf4j.compression.zfp;

/** Numbers the strips that cover a box in the stream's order, and groups them into tasks. */
final class Strips {
  private static final int TASK_VALUES = 1 << 16;

  /** A strip: the indices of its first block on each axis, that block's number, and its length. */
  record Place(long x, long y, long z, long w, long number, int blocks) {
    long origin(int axis) {
      return 4
          * switch (axis) {
            case 0 -> x;
            case 1 -> y;
            case 2 -> z;
            default -> w;
          };
    }
  }

  private final Grid grid;
  private final long[] first = new long[Grid.AXES];
  private final long[] blocks = new long[Grid.AXES];
  private final long perRow;
  private final long perTask;

  Strips(Grid grid, long[] start, long[] end) {
    this.grid = grid;
    for (int axis = 0; axis < Grid.AXES; axis++) {
      first[axis] = start[axis] / 4;
      blocks[axis] = (end[axis] + 3) / 4 - first[axis];
    }
    perRow = (blocks[0] + Strip.BLOCKS - 1) / Strip.BLOCKS;
    perTask = TASK_VALUES / (Math.min(blocks[0], Strip.BLOCKS) * grid.blockSize());
  }

  static Strips of(Grid grid) {
    return new Strips(
        grid, new long[Grid.AXES], new long[] {grid.nx(), grid.ny(), grid.nz(), grid.nw()});
  }

  long count() {
    return perRow * blocks[1] * blocks[2] * blocks[3];
  }

  long tasks() {
    return (count() + perTask - 1) / perTask;
  }

  /** The first strip of a task, or for the task after the last, the count. */
  long firstOf(long task) {
    return Math.min(task * perTask, count());
  }

  Place place(long strip) {
    long row = strip / perRow;
    long skipped = strip % perRow * Strip.BLOCKS;
    long x = first[0] + skipped;
    long y = first[1] + row % blocks[1];
    long z = first[2] + row / blocks[1] % blocks[2];
    long w = first[3] + row / blocks[1] / blocks[2];
    long number = x + grid.blocks(0) * (y + grid.blocks(1) * (z + grid.blocks(2) * w));
    return new Place(x, y, z, w, number, (int) Math.min(Strip.BLOCKS, blocks[0] - skipped));
  }
}
