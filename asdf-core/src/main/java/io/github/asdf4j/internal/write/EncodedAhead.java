package io.github.asdf4j.internal.write;

import io.github.asdf4j.internal.concurrent.Pipeline;
import io.github.asdf4j.internal.concurrent.Workers;
import io.github.asdf4j.internal.pieces.ComputedPieces;
import io.github.asdf4j.internal.pieces.ProducedPieces;
import io.github.asdf4j.spi.Pieces;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongConsumer;

/**
 * Compresses blocks of middling size side by side, in memory. One such block has too few pieces to
 * keep the threads busy, and its MD5 can use only one.
 */
final class EncodedAhead implements AutoCloseable {
  private static final long BUDGET = Runtime.getRuntime().maxMemory() / 8;
  private static final long MIN_BYTES = 256 << 10;
  private static final long MAX_BYTES = Math.min(1 << 30, BUDGET / 2);

  /** With few threads, a larger block keeps them all busy by itself. */
  private static final long BYTES_PER_THREAD = 32 << 20;

  private static final ByteBuffer NONE = ByteBuffer.allocate(0);

  private final List<BlockJob> blocks;
  private final WriteSettings settings;
  private final int threads;
  private final Pipeline<Output> pipeline;
  private final Set<Output> held = ConcurrentHashMap.newKeySet();
  private ByteBuffer spare = NONE;
  private int next;
  private long heldBytes;

  EncodedAhead(List<BlockJob> blocks, WriteSettings settings) {
    this.blocks = blocks;
    this.settings = settings;
    this.threads = blocks.size() > 1 ? Workers.usable(settings.pieces.threads()) : 1;
    this.pipeline = new Pipeline<>(threads);
  }

  /** Writes a block if it is of this kind, and returns whether it did. Ask in order. */
  boolean write(int index, Output output, LongConsumer progress) {
    next = Math.max(next, index);
    while (next < blocks.size() && pipeline.pending() <= threads && fits(blocks.get(next))) {
      start(blocks.get(next++));
    }
    if (next == index) {
      return false;
    }
    Output memory = pipeline.take();
    spare = memory.drainTo(output);
    held.remove(memory);
    heldBytes -= blocks.get(index).work();
    progress.accept(blocks.get(index).work());
    return true;
  }

  private boolean fits(BlockJob block) {
    if (threads == 1
        || !(block instanceof BlockJob.Encode job)
        || job.encoder().label().isEmpty()
        || job.aligned()
        || job.work() < MIN_BYTES
        || job.work() > threads * BYTES_PER_THREAD
        || job.work() > Math.min(MAX_BYTES, BUDGET - heldBytes)) {
      return false;
    }
    // A user's producers are called one at a time, and a computed array may draw on one.
    Pieces source = job.content().source().origin().pieces();
    return !(source instanceof ProducedPieces || source instanceof ComputedPieces);
  }

  private void start(BlockJob block) {
    int size = (int) (block.work() + block.work() / 16);
    ByteBuffer reused = spare.capacity() / 2 <= size ? spare : NONE;
    spare = NONE;
    heldBytes += block.work();
    pipeline.submit(
        () -> {
          Output memory =
              Output.holding(reused.capacity() >= size ? reused : ByteBuffer.allocate(size));
          held.add(memory);
          block.write(memory, settings, bytes -> {});
          return memory;
        });
  }

  @Override
  public void close() {
    pipeline.close();
    held.forEach(Output::close);
  }
}
