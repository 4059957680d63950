package io.github.asdf4j.compression.internal.zarr;

import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.Limit;
import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.internal.io.Memory;
import io.github.asdf4j.internal.plugin.ArrayTag;
import io.github.asdf4j.spi.ByteSource;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.function.LongUnaryOperator;

/** The block of an embedded array that lists, for each chunk, the number of its block. */
final class ChunkMap {
  static final int MISSING = -1;

  private ChunkMap() {}

  static IntBuffer read(ByteSource block, long count, ReadOptions options) {
    if (block.size() % Integer.BYTES != 0 || block.size() / Integer.BYTES != count) {
      throw new DamagedFileException(
          "chunk_block_map has " + block.size() + " bytes, not 4 for each of " + count + " chunks");
    }
    checkSize(count, options);
    IntBuffer map = block.read(0, (int) block.size()).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();
    for (int i = 0; i < count; i++) {
      if (map.get(i) < MISSING) {
        throw new DamagedFileException("chunk_block_map has the block number " + map.get(i));
      }
    }
    return map;
  }

  private static void checkSize(long count, ReadOptions options) {
    long limit = Math.min(options.limit(Limit.PIECE_BYTES), Integer.MAX_VALUE);
    if (count > limit / Integer.BYTES) {
      throw new LimitExceededException(
          "the map of " + count + " chunks is too large", Limit.PIECE_BYTES, limit);
    }
  }

  /** Plans a map, after asking for the block of each chunk in turn, and returns its number. */
  static long add(
      ArrayTag.NewBlocks blocks, long count, ReadOptions options, LongUnaryOperator blockOf) {
    checkSize(count, options);
    ByteBuffer map = Memory.allocate(count * Integer.BYTES, ByteBuffer::allocate);
    map.order(ByteOrder.LITTLE_ENDIAN);
    for (long chunk = 0; chunk < count; chunk++) {
      map.putInt(Math.toIntExact(blockOf.applyAsLong(chunk)));
    }
    map.flip();
    return blocks.add(() -> ByteSource.of("a map of chunks", map));
  }
}
