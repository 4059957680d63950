package io.github.asdf4j.internal.array;

import io.github.asdf4j.MismatchException;
import io.github.asdf4j.internal.pieces.Region;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Where the elements of an array lie in decoded bytes. Immutable; its arrays are not copied. */
public final class View {
  final long offset;
  final long[] shape;
  final long[] strides;
  final int itemSize;
  private final long size;

  /** Throws {@link ArithmeticException} if the elements, packed, would pass 64 bits. */
  public View(long offset, long[] shape, long[] strides, int itemSize) {
    this.offset = offset;
    this.shape = shape;
    this.strides = strides;
    this.itemSize = itemSize;
    long count = 1;
    long bytes = Math.max(1, itemSize);
    for (long length : shape) {
      bytes = Math.multiplyExact(bytes, Math.max(1, length));
      count *= length;
    }
    this.size = count;
  }

  public static long[] packedStrides(long[] shape, int itemSize) {
    long[] strides = new long[shape.length];
    long stride = itemSize;
    for (int axis = shape.length - 1; axis >= 0; axis--) {
      strides[axis] = stride;
      stride = Math.multiplyExact(stride, shape[axis]);
    }
    return strides;
  }

  public long size() {
    return size;
  }

  public long offset() {
    return offset;
  }

  public long[] strides() {
    return strides.clone();
  }

  public long lowestByte() {
    long lowest = offset;
    for (int axis = 0; axis < shape.length; axis++) {
      lowest =
          Math.addExact(lowest, Math.min(0, Math.multiplyExact(shape[axis] - 1, strides[axis])));
    }
    return lowest;
  }

  public long endByte() {
    long end = Math.addExact(offset, itemSize);
    for (int axis = 0; axis < shape.length; axis++) {
      end = Math.addExact(end, Math.max(0, Math.multiplyExact(shape[axis] - 1, strides[axis])));
    }
    return end;
  }

  /** Whether each element, in C order, lies wholly after the one before. */
  boolean isAscending() {
    long span = itemSize;
    for (int axis = shape.length - 1; axis >= 0; axis--) {
      if (shape[axis] > 1 && strides[axis] < span) {
        return false;
      }
      span += (shape[axis] - 1) * strides[axis];
    }
    return true;
  }

  /** Whether the elements follow each other in C order without gaps. */
  public boolean isPacked() {
    return size == 0 || (isAscending() && endByte() - offset == size * itemSize);
  }

  long byteOf(long flatIndex) {
    long place = offset;
    long rest = flatIndex;
    for (int axis = shape.length - 1; axis >= 0; axis--) {
      place += rest % shape[axis] * strides[axis];
      rest /= shape[axis];
    }
    return place;
  }

  /** A view of a part of each element, with more axes for a part that is itself an array. */
  View within(int byteOffset, long[] innerShape, long[] innerStrides, int innerSize) {
    return new View(
        offset + byteOffset, join(shape, innerShape), join(strides, innerStrides), innerSize);
  }

  private static long[] join(long[] first, long[] second) {
    long[] both = Arrays.copyOf(first, first.length + second.length);
    System.arraycopy(second, 0, both, first.length, second.length);
    return both;
  }

  View slice(List<AxisSlice> slices) {
    if (slices.size() > shape.length) {
      throw new MismatchException(
          "the slice has " + slices.size() + " axes, but the shape is " + Arrays.toString(shape));
    }
    long[] newShape = new long[shape.length];
    long[] newStrides = new long[shape.length];
    long start = offset;
    int rank = 0;
    for (int axis = 0; axis < shape.length; axis++) {
      AxisSlice slice = axis < slices.size() ? slices.get(axis) : AxisSlice.ALL;
      start += slice.first(shape[axis], axis) * strides[axis];
      if (!slice.isIndex()) {
        newShape[rank] = slice.count(shape[axis]);
        newStrides[rank] = newShape[rank] > 1 ? strides[axis] * slice.step() : strides[axis];
        rank++;
      }
    }
    return new View(
        start, Arrays.copyOf(newShape, rank), Arrays.copyOf(newStrides, rank), itemSize);
  }

  /** The few boxes that make up a range of flat indices, which is not empty. */
  List<Region> regions(long start, long count) {
    if (isPacked()) {
      return List.of(
          new Region(byteOf(start), new long[] {count}, new long[] {itemSize}, itemSize, 0));
    }
    List<Region> regions = new ArrayList<>();
    long at = start;
    long end = start + count;
    while (at < end) {
      // The box is whole sub-arrays, side by side on the outermost axis that allows it.
      int axis = shape.length - 1;
      long inner = 1;
      while (axis > 0 && at % (inner * shape[axis]) == 0 && end - at >= inner * shape[axis]) {
        inner *= shape[axis--];
      }
      long[] box = Arrays.copyOfRange(shape, axis, shape.length);
      box[0] = Math.min((end - at) / inner, shape[axis] - at / inner % shape[axis]);
      regions.add(
          new Region(
              byteOf(at),
              box,
              Arrays.copyOfRange(strides, axis, shape.length),
              itemSize,
              at - start));
      at += box[0] * inner;
    }
    return regions;
  }
}
