package io.github.asdf4j.compression.internal.blosc;

import io.github.asdf4j.compression.internal.common.Damage;
import java.nio.ByteBuffer;

/** Undoes the filters {@code ndcell} and {@code ndmean}, which list a block cell by cell. */
final class Cells {
  private Cells() {}

  static void decode(
      Filter filter, ChunkContext context, int itemSize, ByteBuffer coded, ByteBuffer plain) {
    long[] shape = context.blockShape(filter.name(), itemSize, coded.limit());
    int side = (byte) filter.meta();
    if (side < 1) {
      throw Damage.in(ChunkHeader.FORMAT, filter.name() + " has cells of side " + side);
    }
    int axes = shape.length;
    long[] origin = new long[axes];
    long[] corner = new long[axes];
    long[] end = new long[axes];
    int read = 0;
    do {
      for (int axis = 0; axis < axes; axis++) {
        end[axis] = Math.min(shape[axis], corner[axis] + side);
      }
      int rowBytes = (int) (end[axes - 1] - corner[axes - 1]) * itemSize;
      long[] row = corner.clone();
      do {
        long index = 0;
        for (int axis = 0; axis < axes; axis++) {
          index = index * shape[axis] + row[axis];
        }
        plain.put((int) index * itemSize, coded, read, rowBytes);
        read += rowBytes;
      } while (advance(row, axes - 1, 1, corner, end));
    } while (advance(corner, axes, side, origin, shape));
  }

  /** Steps through a box in C order, over its first axes. Returns false after the last place. */
  private static boolean advance(long[] place, int axes, int step, long[] start, long[] end) {
    for (int axis = axes - 1; axis >= 0; axis--) {
      place[axis] += step;
      if (place[axis] < end[axis]) {
        return true;
      }
      place[axis] = start[axis];
    }
    return false;
  }
}
