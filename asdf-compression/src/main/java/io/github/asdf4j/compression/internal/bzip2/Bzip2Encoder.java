package io.github.asdf4j.compression.internal.bzip2;

import io.github.asdf4j.compression.internal.common.Runs;
import io.github.asdf4j.internal.plugin.BlockEncoder;
import io.github.asdf4j.internal.plugin.BlockWriter;
import io.github.asdf4j.spi.Scratch;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.concurrent.Semaphore;

/**
 * One bzip2 stream, since other readers stop after the first. Each piece becomes a stream of one
 * block, in parallel, and the blocks are then spliced.
 *
 * @param level the size of a block, in units of 100,000 bytes
 */
record Bzip2Encoder(int level) implements BlockEncoder {
  // A block's size counts after a step that can turn four bytes into five, less a small reserve.
  private static final int PLAIN_BYTES_PER_LEVEL = 79_900;
  private static final long HEAP_BYTES_PER_LEVEL = 1_500_000;

  @Override
  public String label() {
    return Bzip2Codec.LABEL;
  }

  @Override
  public void write(BlockWriter block) {
    // The library sorts in many times a piece's size, which the writer's budget does not know.
    long affordable = Runtime.getRuntime().maxMemory() / 4 / (level * HEAP_BYTES_PER_LEVEL);
    Semaphore sorters = new Semaphore((int) Math.max(1, Math.min(block.threads(), affordable)));
    Splicer splicer = new Splicer(block, level);
    block.encode(
        Runs.of(block, level * PLAIN_BYTES_PER_LEVEL),
        (piece, plain, scratch) -> {
          sorters.acquireUninterruptibly();
          try {
            return compress(plain, scratch);
          } finally {
            sorters.release();
          }
        },
        (piece, plain, encoded) -> splicer.add(encoded));
    splicer.finish();
  }

  private static ByteBuffer compress(ByteBuffer plain, Scratch scratch) {
    int size = plain.remaining();
    ByteArrayOutputStream stream = new ByteArrayOutputStream(size / 2);
    int leastLevel = (size - 1) / PLAIN_BYTES_PER_LEVEL + 1;
    try (OutputStream compressor = Bzip2Streams.encoder(stream, leastLevel)) {
      compressor.write(scratch.heap(Bzip2Encoder.class, size).put(plain).array(), 0, size);
    } catch (IOException e) {
      throw new UncheckedIOException("writing to memory failed", e);
    }
    return ByteBuffer.wrap(stream.toByteArray());
  }
}
