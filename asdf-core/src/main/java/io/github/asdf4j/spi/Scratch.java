package io.github.asdf4j.spi;

import io.github.asdf4j.Limit;
import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.internal.concurrent.PooledScratch;
import java.nio.ByteBuffer;
import java.util.function.Supplier;

/**
 * The working memory of one decoding thread, kept from piece to piece and from file to file. What
 * it hands out holds old bytes, and is valid until the call that was given the scratch returns.
 */
public sealed interface Scratch permits PooledScratch {
  /**
   * A little-endian direct buffer with position 0 and limit {@code size}. Each key has its own.
   *
   * @param key any constant, compared by identity
   * @throws LimitExceededException if the size passes {@link Limit#PIECE_BYTES} or the memory left
   */
  ByteBuffer direct(Object key, long size);

  /** As {@link #direct}, but backed by an array, at offset 0. */
  ByteBuffer heap(Object key, long size);

  /**
   * This scratch's one instance of a class, made on first use. If it is {@link AutoCloseable}, it
   * is closed when the scratch is dropped.
   */
  <T> T state(Class<T> type, Supplier<T> maker);
}
