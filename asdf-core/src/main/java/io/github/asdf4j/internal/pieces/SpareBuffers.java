package io.github.asdf4j.internal.pieces;

import io.github.asdf4j.internal.io.Memory;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * Heap buffers that were used and can be again. A scan's buffers are large and outlive a
 * collection, so new ones would cost the collector more than filling them costs us.
 */
public final class SpareBuffers {
  private final Deque<ByteBuffer> spare = new ArrayDeque<>();

  /** A buffer of exactly some size, which may hold old bytes. */
  public ByteBuffer take(long size) {
    ByteBuffer used = remove(size);
    return used != null ? used.clear() : Memory.allocate(size, ByteBuffer::allocate);
  }

  private synchronized @Nullable ByteBuffer remove(long size) {
    for (Iterator<ByteBuffer> latest = spare.descendingIterator(); latest.hasNext(); ) {
      ByteBuffer buffer = latest.next();
      if (buffer.capacity() == size) {
        latest.remove();
        return buffer;
      }
    }
    // The new buffer replaces old ones, so that all together take no more than was once in use.
    for (long freed = 0; freed < size && !spare.isEmpty(); ) {
      freed += spare.removeFirst().capacity();
    }
    return null;
  }

  /** Keeps a buffer that nothing will read again. */
  public synchronized void give(ByteBuffer buffer) {
    spare.addLast(buffer);
  }
}
