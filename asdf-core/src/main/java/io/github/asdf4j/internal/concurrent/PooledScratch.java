package io.github.asdf4j.internal.concurrent;

import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.Limit;
import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.internal.io.Memory;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** Scratch memory that is borrowed for one piece of work, and closed to give it back. */
public final class PooledScratch implements Scratch, AutoCloseable {
  // A thread that decodes a computed column holds several at once.
  private static final int MAX_IDLE =
      2 * Workers.usable(2 * Runtime.getRuntime().availableProcessors()) + 2;
  // One file with huge pieces must not pin their memory for the life of the process.
  private static final int MAX_KEPT_BYTES = 17 << 20;
  private static final Deque<PooledScratch> IDLE = new ArrayDeque<>();

  private final IdentityHashMap<Object, ByteBuffer> directs = new IdentityHashMap<>();
  private final IdentityHashMap<Object, ByteBuffer> heaps = new IdentityHashMap<>();
  private final Map<Class<?>, Object> states = new HashMap<>();
  private long maxBytes;
  private boolean oversized;

  private PooledScratch() {}

  /** Borrows a scratch that keeps to the options' limit on pieces. */
  public static PooledScratch borrow(ReadOptions options) {
    PooledScratch scratch;
    synchronized (IDLE) {
      scratch = IDLE.pollFirst();
    }
    scratch = scratch == null ? new PooledScratch() : scratch;
    scratch.maxBytes = options.limit(Limit.PIECE_BYTES);
    return scratch;
  }

  @Override
  public ByteBuffer direct(Object key, long size) {
    return buffer(directs, key, size, ByteBuffer::allocateDirect);
  }

  @Override
  public ByteBuffer heap(Object key, long size) {
    return buffer(heaps, key, size, ByteBuffer::allocate);
  }

  private ByteBuffer buffer(
      IdentityHashMap<Object, ByteBuffer> kept,
      Object key,
      long size,
      IntFunction<ByteBuffer> maker) {
    if (size < 0) {
      throw new DamagedFileException("a piece has the negative size " + size);
    } else if (size > maxBytes) {
      throw new LimitExceededException(
          "a piece needs " + size + " bytes at once", Limit.PIECE_BYTES, maxBytes);
    }
    ByteBuffer buffer = kept.get(key);
    if (buffer == null || buffer.capacity() < size) {
      kept.remove(key);
      // Compressed pieces differ a little in size; the slack saves growing for each.
      buffer = Memory.allocate(size > MAX_KEPT_BYTES ? size : size + size / 8, maker);
      oversized |= size > MAX_KEPT_BYTES;
      kept.put(key, buffer);
    }
    return buffer.clear().limit((int) size).order(ByteOrder.LITTLE_ENDIAN);
  }

  @Override
  public <T> T state(Class<T> type, Supplier<T> maker) {
    Object state = states.get(type);
    if (state == null) {
      state = maker.get();
      states.put(type, state);
    }
    return type.cast(state);
  }

  @Override
  public void close() {
    synchronized (IDLE) {
      if (!oversized && IDLE.size() < MAX_IDLE) {
        IDLE.addFirst(this);
        return;
      }
    }
    for (Object state : states.values()) {
      if (state instanceof AutoCloseable resource) {
        try {
          resource.close();
        } catch (Exception e) {
          throw new IllegalStateException("a codec failed to free its state", e);
        }
      }
    }
  }
}
