package io.github.asdf4j.compression.internal.zlib;

import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.Deflater;

/** Encodes whole zlib streams in memory. For one thread at a time. */
public final class ZlibEncoder implements AutoCloseable {
  // Changing a deflater's level could make its bytes depend on what it did before.
  private final Map<Integer, Deflater> byLevel = new HashMap<>();

  private ZlibEncoder() {}

  /** The encoder that a scratch keeps. */
  public static ZlibEncoder of(Scratch scratch) {
    return scratch.state(ZlibEncoder.class, ZlibEncoder::new);
  }

  /** The room that {@link #encode} needs. Some builds of zlib spend nine bits on a byte. */
  public static long bound(int size) {
    return size + size / 7 + 128L;
  }

  /**
   * Encodes the rest of one buffer into the rest of another, and moves neither position.
   *
   * @param level from 0 to 9
   * @return the encoded size
   */
  public int encode(ByteBuffer plain, ByteBuffer encoded, int level) {
    Deflater deflater = byLevel.computeIfAbsent(level, unused -> new Deflater(level));
    try {
      ByteBuffer room = encoded.slice();
      deflater.setInput(plain.slice());
      deflater.finish();
      while (!deflater.finished()) {
        if (!room.hasRemaining()) {
          throw new IllegalArgumentException("there is no room for the zlib stream");
        }
        deflater.deflate(room);
      }
      return room.position();
    } finally {
      deflater.reset();
    }
  }

  @Override
  public void close() {
    byLevel.values().forEach(Deflater::end);
  }
}
