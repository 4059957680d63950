package io.github.asdf4j.compression.internal.zarr;

import java.nio.ByteBuffer;
import java.util.stream.IntStream;

/** Copies a box of elements between two layouts, to clip, pad or transpose a chunk. */
final class Box {
  private final long[] extents;
  private final long[] fromStrides;
  private final long[] toStrides;
  private final int itemSize;

  Box(long[] extents, long[] fromStrides, long[] toStrides, int itemSize) {
    this.extents = extents;
    this.fromStrides = fromStrides;
    this.toStrides = toStrides;
    this.itemSize = itemSize;
  }

  static int[] inOrder(int rank) {
    return IntStream.range(0, rank).toArray();
  }

  /** The strides of a packed array whose stored axis {@code i} is axis {@code order[i]}. */
  static long[] strides(long[] shape, int[] order, long itemSize) {
    long[] strides = new long[shape.length];
    long stride = itemSize;
    for (int i = shape.length - 1; i >= 0; i--) {
      strides[order[i]] = stride;
      stride = Math.multiplyExact(stride, shape[order[i]]);
    }
    return strides;
  }

  static long[] strides(long[] shape, long itemSize) {
    return strides(shape, inOrder(shape.length), itemSize);
  }

  /** The buffers have one byte order, and the target's last axis is packed. */
  void copy(ByteBuffer from, ByteBuffer to) {
    copy(0, from, 0, to, 0);
  }

  private void copy(int axis, ByteBuffer from, long source, ByteBuffer to, long target) {
    if (axis == extents.length - 1) {
      copyRow(from, (int) source, (int) fromStrides[axis], to, (int) target, (int) extents[axis]);
      return;
    }
    for (long i = 0; i < extents[axis]; i++) {
      copy(axis + 1, from, source + i * fromStrides[axis], to, target + i * toStrides[axis]);
    }
  }

  private void copyRow(ByteBuffer from, int source, int stride, ByteBuffer to, int at, int count) {
    if (stride == itemSize) {
      to.put(at, from, source, count * itemSize);
      return;
    }
    for (int i = 0; i < count; i++) {
      switch (itemSize) {
        case Byte.BYTES -> to.put(at + i, from.get(source + i * stride));
        case Short.BYTES -> to.putShort(at + i * Short.BYTES, from.getShort(source + i * stride));
        case Integer.BYTES -> to.putInt(at + i * Integer.BYTES, from.getInt(source + i * stride));
        case Long.BYTES -> to.putLong(at + i * Long.BYTES, from.getLong(source + i * stride));
        default -> to.put(at + i * itemSize, from, source + i * stride, itemSize);
      }
    }
  }
}
