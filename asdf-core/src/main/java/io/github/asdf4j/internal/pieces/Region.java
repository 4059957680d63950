package io.github.asdf4j.internal.pieces;

import java.nio.ByteBuffer;

/**
 * A box of elements to copy: where each lies in the decoded bytes, and where it goes in the target.
 * The axes are reordered to run forwards through the bytes, so that the elements in any range of
 * bytes can be found without visiting the others.
 */
public final class Region {
  private final long start;
  private final long firstIndex;
  private final long[] counts;
  private final long[] strides;
  private final long[] indexSteps;
  private final int rank;

  /** For each axis, the bytes from the start of its first element to the end of its last. */
  private final long[] spans;

  private final int itemSize;
  private final boolean nested;

  /** Makes a region whose elements go, in C order, to the target from {@code firstIndex} on. */
  public Region(long offset, long[] shape, long[] byteStrides, int itemSize, long firstIndex) {
    int capacity = Math.max(1, shape.length);
    counts = new long[capacity];
    strides = new long[capacity];
    indexSteps = new long[capacity];
    this.itemSize = itemSize;
    long lowest = offset;
    long index = firstIndex;
    int used = 0;
    long step = 1;
    for (int axis = shape.length - 1; axis >= 0; step *= shape[axis--]) {
      if (shape[axis] > 1) {
        boolean backwards = byteStrides[axis] < 0;
        lowest += backwards ? (shape[axis] - 1) * byteStrides[axis] : 0;
        index += backwards ? (shape[axis] - 1) * step : 0;
        insert(used++, shape[axis], Math.abs(byteStrides[axis]), backwards ? -step : step);
      }
    }
    if (used == 0) {
      insert(used++, 1, itemSize, 1);
    }
    this.start = lowest;
    this.firstIndex = index;
    this.rank = mergeAxes(used);
    spans = new long[rank + 1];
    spans[rank] = itemSize;
    boolean disjoint = true;
    for (int axis = rank - 1; axis >= 0; axis--) {
      spans[axis] = spans[axis + 1] + (counts[axis] - 1) * strides[axis];
      disjoint &= strides[axis] >= spans[axis + 1];
    }
    nested = disjoint;
  }

  /** Adds an axis, keeping the largest stride first. */
  private void insert(int used, long count, long stride, long indexStep) {
    int at = used;
    for (; at > 0 && strides[at - 1] <= stride; at--) {
      move(at - 1, at);
    }
    counts[at] = count;
    strides[at] = stride;
    indexSteps[at] = indexStep;
  }

  private void move(int from, int to) {
    counts[to] = counts[from];
    strides[to] = strides[from];
    indexSteps[to] = indexSteps[from];
  }

  private int mergeAxes(int used) {
    int last = 0;
    for (int axis = 1; axis < used; axis++) {
      if (strides[last] == strides[axis] * counts[axis]
          && indexSteps[last] == indexSteps[axis] * counts[axis]) {
        long outer = counts[last];
        move(axis, last);
        counts[last] *= outer;
      } else {
        move(axis, ++last);
      }
    }
    return last + 1;
  }

  long elements() {
    long product = 1;
    for (int axis = 0; axis < rank; axis++) {
      product *= counts[axis];
    }
    return product;
  }

  /** Where an element starts, counting in the order of this region's own axes. */
  long byteOf(long element) {
    long place = start;
    long rest = element;
    for (int axis = rank - 1; axis >= 0; rest /= counts[axis--]) {
      place += rest % counts[axis] * strides[axis];
    }
    return place;
  }

  /** The lowest byte modulo a period, or 0 if the region wraps around it. */
  long lowestWithin(long period) {
    return wraps(period) ? 0 : start % period;
  }

  /** The highest byte modulo a period, or the period's last if the region wraps around it. */
  long highestWithin(long period) {
    return wraps(period) ? period - 1 : start % period + spanWithin(period) - 1;
  }

  private boolean wraps(long period) {
    return spanWithin(period) > period - start % period;
  }

  private long spanWithin(long period) {
    long span = itemSize;
    for (int axis = 0; axis < rank; axis++) {
      span += (counts[axis] - 1) * (strides[axis] % period);
    }
    return span;
  }

  /** The first or last byte that is needed from {@code from} up to {@code to}, or -1 for none. */
  long outermostByte(long from, long to, boolean last) {
    if (nested) {
      return outermostByte(0, start, from, to, last);
    }
    // Where axes interleave, the first element found need not be the outermost.
    long low = Math.max(from, start);
    long high = Math.min(to, start + spans[0]) - 1;
    return low > high ? -1 : last ? high : low;
  }

  private long outermostByte(int axis, long base, long from, long to, boolean last) {
    if (axis == rank) {
      return last ? Math.min(base + itemSize, to) - 1 : Math.max(base, from);
    }
    long low = firstEndingAfter(axis, base, from);
    long high = firstStartingAt(axis, base, to);
    for (long i = 0; i < high - low; i++) {
      long at = last ? high - 1 - i : low + i;
      long found = outermostByte(axis + 1, base + at * strides[axis], from, to, last);
      if (found >= 0) {
        return found;
      }
    }
    return -1;
  }

  private long firstEndingAfter(int axis, long base, long place) {
    return firstStartingAt(axis, base, place - spans[axis + 1] + 1);
  }

  private long firstStartingAt(int axis, long base, long place) {
    if (place <= base) {
      return 0;
    } else if (strides[axis] == 0) {
      return counts[axis];
    }
    return Math.min(counts[axis], (place - base - 1) / strides[axis] + 1);
  }

  /**
   * Copies what this region needs of the decoded bytes from {@code from} up to {@code to}, the
   * first of which is at {@code position} in the buffer.
   */
  void copy(ByteBuffer bytes, int position, long from, long to, Fragments target) {
    copy(0, start, firstIndex, bytes, position - from, from, to, target);
  }

  private void copy(
      int axis,
      long base,
      long index,
      ByteBuffer bytes,
      long shift,
      long from,
      long to,
      Fragments target) {
    long low = firstEndingAfter(axis, base, from);
    long high = firstStartingAt(axis, base, to);
    long stride = strides[axis];
    long step = indexSteps[axis];
    if (axis < rank - 1) {
      for (long i = low; i < high; i++) {
        copy(axis + 1, base + i * stride, index + i * step, bytes, shift, from, to, target);
      }
      return;
    }
    for (; low < high && base + low * stride < from; low++) {
      copyPart(base + low * stride, index + low * step, bytes, shift, from, to, target);
    }
    for (; high > low && base + (high - 1) * stride + itemSize > to; high--) {
      copyPart(
          base + (high - 1) * stride, index + (high - 1) * step, bytes, shift, from, to, target);
    }
    if (high > low) {
      int position = (int) (base + low * stride + shift);
      target.putWhole(
          bytes,
          position,
          (int) stride,
          (int) (high - low),
          (int) (index + low * step),
          (int) step);
    }
  }

  private void copyPart(
      long element,
      long index,
      ByteBuffer bytes,
      long shift,
      long from,
      long to,
      Fragments target) {
    long first = Math.max(element, from);
    int length = (int) (Math.min(element + itemSize, to) - first);
    target.putPart(bytes, (int) (first + shift), length, (int) index, (int) (first - element));
  }
}
