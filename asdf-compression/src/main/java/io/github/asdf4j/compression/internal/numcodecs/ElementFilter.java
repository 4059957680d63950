package io.github.asdf4j.compression.internal.numcodecs;

import io.github.asdf4j.compression.spi.ChunkCodec;
import io.github.asdf4j.compression.spi.ChunkFormat;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;
import java.util.Map;

/** A filter that stores each element, on its own, as another type. */
abstract class ElementFilter implements ChunkCodec.Decoder, ValueEncoder {
  final NumberType type;
  final NumberType stored;
  private final Map<String, Object> config;

  ElementFilter(Map<String, Object> config, NumberType type, NumberType stored) {
    this.config = config;
    this.type = type;
    this.stored = stored;
  }

  /** Appends the stored form of an element, or returns false if it has none. */
  abstract boolean encode(ByteBuffer bytes, int index, ByteBuffer into);

  /** Appends the value of a stored element. The default is a cast. */
  void decode(ByteBuffer encoded, int index, ByteBuffer into) {
    type.putCast(into, stored, encoded, index);
  }

  @Override
  public final Map<String, Object> config() {
    return config;
  }

  @Override
  public boolean isLossy() {
    return true;
  }

  @Override
  public final boolean needsShape() {
    return true;
  }

  @Override
  public final boolean suits(ChunkFormat plain) {
    return plain.dtype().equals(type.dtype());
  }

  @Override
  public final ChunkFormat encodedFormat(ChunkFormat plain) {
    return plain.flattened(stored.element(), plain.size() / type.size());
  }

  @Override
  public final void encode(ByteBuffer bytes, ChunkFormat plain, ByteBuffer into, Scratch scratch) {
    String id = ChunkCodecs.id(config);
    int count = NumberType.count(id, bytes.remaining(), type.size());
    for (int i = 0; i < count; i++) {
      // NumPy would wrap such a value, or make it infinite, without a word.
      if (!encode(bytes, i, into)) {
        throw new IllegalArgumentException(
            id + " cannot store " + type.text(bytes, i) + " as " + stored.dtype());
      }
    }
  }

  @Override
  public final void decode(
      ByteBuffer encoded, ChunkFormat plain, ByteBuffer into, Scratch scratch) {
    int count = NumberType.count(ChunkCodecs.id(config), encoded.remaining(), stored.size());
    for (int i = 0; i < count; i++) {
      decode(encoded, i, into);
    }
  }
}
