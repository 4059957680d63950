package io.github.asdf4j.internal.pieces;

import io.github.asdf4j.internal.io.Memory;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/** Puts together the elements that pieces cut in two, which different threads may deliver. */
final class Fragments {
  private final Target target;
  private final int itemSize;
  private final Map<Integer, Partial> partials = new HashMap<>();

  private static final class Partial {
    final byte[] bytes;
    int filled;

    Partial(int size) {
      bytes = Memory.allocate(size, byte[]::new);
    }
  }

  Fragments(Target target, int itemSize) {
    this.target = target;
    this.itemSize = itemSize;
  }

  void putWhole(ByteBuffer bytes, int position, int stride, int count, int index, int step) {
    target.put(bytes, position, stride, count, index, step);
  }

  synchronized void putPart(ByteBuffer bytes, int position, int length, int index, int within) {
    Partial partial = partials.computeIfAbsent(index, unused -> new Partial(itemSize));
    bytes.get(position, partial.bytes, within, length);
    partial.filled += length;
    if (partial.filled == itemSize) {
      partials.remove(index);
      target.put(ByteBuffer.wrap(partial.bytes), 0, itemSize, 1, index, 1);
    }
  }
}
