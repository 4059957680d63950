package io.github.asdf4j.compression.internal.blosc;

import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;

/**
 * Single chunks in memory. Each method takes the remaining bytes of a heap or direct buffer, and
 * leaves its position alone. That buffer must not be a scratch's under a key of {@code Buffers}. An
 * encoded chunk lies in the scratch until the next call, so it cannot be that call's input.
 */
public final class BloscChunks {
  private BloscChunks() {}

  /**
   * Encodes a Blosc1 chunk.
   *
   * @param dataTypeSize the width to shuffle by, unless the settings have one
   */
  public static ByteBuffer encode(
      ByteBuffer plain, BloscSettings settings, int dataTypeSize, Scratch scratch) {
    return new ChunkEncoder(settings, dataTypeSize, plain.remaining()).whole(plain, scratch);
  }

  /** Encodes a Blosc2 chunk. */
  public static ByteBuffer encode(
      ByteBuffer plain, Blosc2Settings settings, int dataTypeSize, Scratch scratch) {
    int blockSize = settings.blockSizeFor(dataTypeSize, plain.remaining());
    return encode(plain, settings, dataTypeSize, blockSize, scratch);
  }

  /** Encodes a Blosc2 chunk in blocks of exactly some size, whatever the settings say. */
  public static ByteBuffer encode(
      ByteBuffer plain, Blosc2Settings settings, int dataTypeSize, int blockSize, Scratch scratch) {
    return new ChunkEncoder(settings, dataTypeSize, plain.remaining(), blockSize)
        .whole(plain, scratch);
  }

  /** As {@link Chunk#of(ByteBuffer)}, but refuses Blosc2. */
  public static Chunk openBlosc1(ByteBuffer chunk) {
    ByteSource bytes = ByteSource.of("a Blosc chunk", chunk);
    return Chunk.blosc1(bytes, Chunk.header(bytes, 0));
  }
}
