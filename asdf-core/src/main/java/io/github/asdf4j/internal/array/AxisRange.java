package io.github.asdf4j.internal.array;

import java.util.ArrayList;
import java.util.List;

/**
 * What a slice takes of one axis: its index i is index {@code start + step * i} of the source.
 *
 * @param length the length of the source's axis
 * @param dropped whether a single index removes the axis
 */
public record AxisRange(long length, long start, long step, long count, boolean dropped) {
  /** A range for each axis of a shape, last axis first, as world coordinates count them. */
  public static List<AxisRange> lastFirst(String slice, long[] shape) {
    List<AxisSlice> slices = AxisSlice.parse(slice, shape.length);
    List<AxisRange> ranges = new ArrayList<>();
    for (int axis = shape.length - 1; axis >= 0; axis--) {
      AxisSlice one = axis < slices.size() ? slices.get(axis) : AxisSlice.ALL;
      long length = shape[axis];
      long count = one.isIndex() ? 1 : one.count(length);
      ranges.add(new AxisRange(length, one.first(length, axis), one.step(), count, one.isIndex()));
    }
    return ranges;
  }

  public boolean isWhole() {
    return start == 0 && step == 1 && count == length && !dropped;
  }

  /** Where a place of the source, counted from 0, lies in the slice. */
  public double moved(double place) {
    return (place - (double) start) / (double) step + 0.0;
  }
}
