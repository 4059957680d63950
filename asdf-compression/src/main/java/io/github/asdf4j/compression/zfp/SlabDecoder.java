package io.github.asdf4j.compression.zfp;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.function.Consumer;

/** Decodes a fixed-rate stream as it arrives. A slab is four indices of the slowest axis. */
final class SlabDecoder {
  private static final int BATCH_VALUES = 1 << 20;
  private static final int FIRST_BUFFER = 1 << 16;

  private final Grid grid;
  private final Limits limits;
  private final int threads;
  private ByteBuffer values = ByteBuffer.allocate(0);

  SlabDecoder(Grid grid, Limits limits, int threads) {
    this.grid = grid;
    this.limits = limits;
    this.threads = threads;
  }

  /** Takes the bytes that hold the header, already read, and its length in bits. */
  void decode(byte[] head, int headerBits, InputStream in, Consumer<ByteBuffer> consumer)
      throws IOException {
    int slowest = grid.rank() - 1;
    long slabBits = grid.slabBlocks() * limits.maxBits();
    long endBit = headerBits + grid.blocks() * limits.maxBits();
    long batch = Math.max(1, BATCH_VALUES / (grid.slabBlocks() * grid.blockSize()));
    byte[] bytes = Arrays.copyOf(head, FIRST_BUFFER);
    int filled = head.length;
    long received = filled;
    long bit = headerBits;
    for (long done = 0; done < grid.blocks(slowest); ) {
      long ready = Math.min(batch, (8L * filled - bit) / slabBits);
      ready = Math.min(ready, grid.blocks(slowest) - done);
      int spent = (int) (bit / 8);
      if (ready > 0) {
        long[] lengths = grid.lengths();
        lengths[slowest] = Math.min(4 * ready, lengths[slowest] - 4 * done);
        ByteBuffer stream = ByteBuffer.wrap(bytes, spent, filled - spent);
        consumer.accept(decodePart(Grid.of(grid.type(), lengths), stream, (int) (bit % 8)));
        bit += ready * slabBits;
        done += ready;
        continue;
      }
      if (spent > 0) {
        filled -= spent;
        bit %= 8;
        System.arraycopy(bytes, spent, bytes, 0, filled);
      } else if (filled == bytes.length) {
        // The buffer grows with what arrives, not with what a header claims.
        byte[] larger = Heap.bytes(Math.min(2L * filled, slabBits / 8 + 2));
        System.arraycopy(bytes, 0, larger, 0, filled);
        bytes = larger;
      }
      int wanted = (int) Math.min(bytes.length - filled, (endBit + 7) / 8 - received);
      int count = in.read(bytes, filled, wanted);
      if (count < 0) {
        throw StreamDecoder.cutShort(received, endBit);
      }
      filled += count;
      received += count;
    }
  }

  private ByteBuffer decodePart(Grid part, ByteBuffer stream, int firstBit) {
    long size = part.count() * (grid.type().width / 8);
    if (values.capacity() < size) {
      values = ByteBuffer.wrap(Heap.bytes(size));
    }
    ByteBuffer slabs = values.slice(0, (int) size).order(ByteOrder.LITTLE_ENDIAN);
    Region region = new Region(part, new long[part.rank()], part.lengths(), slabs, false);
    new StreamDecoder(part, limits, stream, firstBit, region).decode(threads);
    return slabs;
  }
}
