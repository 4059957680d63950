package io.github.asdf4j;

import io.github.asdf4j.internal.array.AxisSlice;

/**
 * A choice along one axis, with NumPy's meaning: negative places count from the end, the end of a
 * range is left out, and a range is clipped to the axis. Immutable.
 */
public sealed interface Slice permits AxisSlice {
  /** The whole axis. */
  static Slice all() {
    return AxisSlice.ALL;
  }

  /** One index, which removes the axis. */
  static Slice index(long index) {
    return AxisSlice.index(index);
  }

  /** The indices from {@code start} up to {@code end}, which is left out. */
  static Slice range(long start, long end) {
    return AxisSlice.range(start, end);
  }

  /** This range with a step other than 1. A negative step goes from the start downwards. */
  Slice step(long step);
}
