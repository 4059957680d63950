package io.github.asdf4j.internal.concurrent;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Copies of bytes that came before their taker was ready. The memory is reused, because fresh
 * memory costs more than the copy.
 */
public final class HeldBytes {
  /** What one taker should hold at most. */
  public static final long BUDGET = Math.min(32 << 20, Runtime.getRuntime().maxMemory() / 32);

  /** The size that is reused. */
  public static final int RUN_BYTES = 32 << 10;

  private static final Deque<ByteBuffer> IDLE = new ArrayDeque<>();

  private HeldBytes() {}

  /** A copy of a part of a buffer, from position 0 to its limit. */
  public static ByteBuffer copy(ByteBuffer bytes, int position, int length) {
    boolean usual = length > RUN_BYTES / 2 && length <= RUN_BYTES;
    ByteBuffer copy = null;
    if (usual) {
      synchronized (IDLE) {
        copy = IDLE.pollFirst();
      }
    }
    copy = copy == null ? ByteBuffer.allocate(usual ? RUN_BYTES : length) : copy;
    return copy.clear().put(0, bytes, position, length).limit(length);
  }

  /** Takes back a copy that nobody will look at again. */
  public static void release(ByteBuffer copy) {
    if (copy.capacity() == RUN_BYTES) {
      synchronized (IDLE) {
        if (IDLE.size() < BUDGET / RUN_BYTES) {
          IDLE.addFirst(copy);
        }
      }
    }
  }
}
