package org.example.plugin;

import io.github.asdf4j.compression.spi.ChunkCodec;
import io.github.asdf4j.compression.spi.ChunkFormat;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;
import java.util.Map;

/** A filter as a third party would write it, from the exported packages alone. */
public final class Xor implements ChunkCodec {
  @Override
  public String id() {
    return "example.xor";
  }

  @Override
  public Decoder decoder(Map<String, Object> config) {
    return filter(config);
  }

  @Override
  public Encoder encoder(Map<String, Object> config) {
    return filter(config);
  }

  private Filter filter(Map<String, Object> config) {
    if (config.get("mask") instanceof Integer mask) {
      return new Filter(Map.of("id", id(), "mask", mask), mask);
    }
    throw new IllegalArgumentException("example.xor needs a mask");
  }

  private record Filter(Map<String, Object> config, int mask) implements Decoder, Encoder {
    @Override
    public ChunkFormat encodedFormat(ChunkFormat plain) {
      return plain;
    }

    @Override
    public void encode(ByteBuffer bytes, ChunkFormat plain, ByteBuffer into, Scratch scratch) {
      while (bytes.hasRemaining()) {
        into.put((byte) (bytes.get() ^ mask));
      }
    }

    @Override
    public void decode(ByteBuffer encoded, ChunkFormat plain, ByteBuffer into, Scratch scratch) {
      encode(encoded, plain, into, scratch);
    }
  }
}
