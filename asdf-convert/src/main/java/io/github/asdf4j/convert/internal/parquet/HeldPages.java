package io.github.asdf4j.convert.internal.parquet;

import io.github.asdf4j.internal.io.Memory;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * Memory for the pages of one row group, which the next group uses again. It is outside the heap,
 * so that neither the collector nor a channel copies them. Safe for many threads.
 */
final class HeldPages {
  private static final int SLAB_BYTES = 2 << 20;

  private final List<ByteBuffer> slabs = new ArrayList<>();
  private int current;

  /** A copy of the rest of a buffer, valid until {@link #clear}. */
  ByteBuffer copy(ByteBuffer page) {
    return reserve(page.remaining()).put(page).flip();
  }

  private synchronized ByteBuffer reserve(int size) {
    while (current < slabs.size() && slabs.get(current).remaining() < size) {
      current++;
    }
    if (current == slabs.size()) {
      slabs.add(Memory.allocate(Math.max(SLAB_BYTES, size), ByteBuffer::allocateDirect));
    }
    ByteBuffer slab = slabs.get(current);
    int start = slab.position();
    return slab.position(start + size).slice(start, size);
  }

  synchronized void clear() {
    // A slab for one huge page would seldom fit the next.
    slabs.removeIf(slab -> slab.capacity() > SLAB_BYTES);
    slabs.forEach(ByteBuffer::clear);
    current = 0;
  }
}
