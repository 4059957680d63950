package io.github.asdf4j.compression.internal.numcodecs;

import io.github.asdf4j.compression.spi.ChunkCodec;
import io.github.asdf4j.compression.spi.ChunkFormat;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;
import java.util.Map;

/** The encoder of a lossless codec that sees only bytes. */
record Compressor(Map<String, Object> config, Body body) implements ChunkCodec.Encoder {
  /** As {@link ChunkCodec.Encoder#encode}. */
  interface Body {
    void encode(ByteBuffer bytes, ChunkFormat plain, ByteBuffer into, Scratch scratch);
  }

  @Override
  public void encode(ByteBuffer bytes, ChunkFormat plain, ByteBuffer into, Scratch scratch) {
    body.encode(bytes, plain, into, scratch);
  }
}
