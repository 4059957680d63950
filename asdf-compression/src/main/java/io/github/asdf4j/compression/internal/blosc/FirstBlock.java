package io.github.asdf4j.compression.internal.blosc;

import io.github.asdf4j.spi.Scratch;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;

/** Keeps a chunk's first block for a thread, as the delta filter needs it for every other block. */
final class FirstBlock {
  private WeakReference<Chunk> owner = new WeakReference<>(null);
  private WeakReference<byte[]> filled = new WeakReference<>(null);

  private FirstBlock() {}

  @SuppressWarnings("ByteBufferBackingArray") // Only the identity of the array is used.
  static ByteBuffer of(Chunk chunk, Scratch scratch) {
    FirstBlock kept = scratch.state(FirstBlock.class, FirstBlock::new);
    ByteBuffer block = scratch.heap(FirstBlock.class, chunk.blockBytes(0));
    // A scratch may have dropped its array since the last call.
    if (!chunk.equals(kept.owner.get()) || kept.filled.get() != block.array()) {
      kept.owner.clear();
      chunk.decode(0, 0, block.limit(), scratch, (offset, run) -> block.put(run));
      kept.owner = new WeakReference<>(chunk);
      kept.filled = new WeakReference<>(block.array());
    }
    return block.rewind();
  }
}
