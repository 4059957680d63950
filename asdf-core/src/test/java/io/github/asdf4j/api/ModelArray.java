package io.github.asdf4j.api;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** An array as the byte offset of each element, sliced the slow and obvious way. */
record ModelArray(List<Integer> shape, List<Integer> offsets) {
  static ModelArray strided(List<Integer> shape, int offset, int[] strides) {
    List<Integer> offsets = List.of(offset);
    for (int axis = 0; axis < strides.length; axis++) {
      List<Integer> inner = new ArrayList<>();
      for (int outer : offsets) {
        for (int i = 0; i < shape.get(axis); i++) {
          inner.add(outer + i * strides[axis]);
        }
      }
      offsets = inner;
    }
    return new ModelArray(shape, offsets);
  }

  /** The indices of Python's {@code range(length)[start:end:step]}, where null is left out. */
  static List<Integer> indices(int length, Integer start, Integer end, int step) {
    int low = step > 0 ? 0 : -1;
    int high = low + length;
    UnaryOperator<Integer> clip = i -> Math.max(low, Math.min(high, i < 0 ? i + length : i));
    int first = start != null ? clip.apply(start) : step > 0 ? low : high;
    int stop = end != null ? clip.apply(end) : step > 0 ? high : low;
    return Stream.iterate(first, i -> step > 0 ? i < stop : i > stop, i -> i + step).toList();
  }

  /** Keeps these indices of an axis. */
  ModelArray take(int axis, List<Integer> indices) {
    int inner = shape.stream().skip(axis + 1).reduce(1, (a, b) -> a * b);
    List<Integer> taken = new ArrayList<>();
    for (int outer = 0; outer < offsets.size(); outer += inner * shape.get(axis)) {
      for (int index : indices) {
        taken.addAll(offsets.subList(outer + index * inner, outer + (index + 1) * inner));
      }
    }
    List<Integer> changed = new ArrayList<>(shape);
    changed.set(axis, indices.size());
    return new ModelArray(changed, taken);
  }

  /** Keeps one index of an axis, and drops the axis. */
  ModelArray pick(int axis, int index) {
    List<Integer> changed = new ArrayList<>(shape);
    changed.remove(axis);
    return new ModelArray(
        changed, take(axis, List.of(Math.floorMod(index, shape.get(axis)))).offsets);
  }

  /** The elements, little-endian. */
  byte[] bytes(byte[] block, int width, boolean bigEndian) {
    ByteBuffer bytes = ByteBuffer.allocate(offsets.size() * width);
    for (int offset : offsets) {
      for (int i = 0; i < width; i++) {
        bytes.put(block[offset + (bigEndian ? width - 1 - i : i)]);
      }
    }
    return bytes.array();
  }
}
