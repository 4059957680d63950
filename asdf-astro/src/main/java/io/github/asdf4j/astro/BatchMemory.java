package io.github.asdf4j.astro;

import io.github.asdf4j.internal.pieces.PieceCache;
import io.github.asdf4j.internal.pieces.SpareBuffers;
import java.nio.ByteBuffer;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** What one batch is read with: its pass's decoded pieces, and buffers that it can hand back. */
final class BatchMemory {
  private final PieceCache cache;
  private final SpareBuffers spare;
  private final Queue<ByteBuffer> taken = new ConcurrentLinkedQueue<>();

  BatchMemory(PieceCache cache, SpareBuffers spare) {
    this.cache = cache;
    this.spare = spare;
  }

  PieceCache cache() {
    return cache;
  }

  /** A buffer for one array of the batch, which may hold old bytes. */
  ByteBuffer take(long size) {
    ByteBuffer buffer = spare.take(size);
    taken.add(buffer);
    return buffer;
  }

  /** Lets later batches overwrite this one. */
  void recycle() {
    for (ByteBuffer buffer = taken.poll(); buffer != null; buffer = taken.poll()) {
      spare.give(buffer);
    }
  }
}
