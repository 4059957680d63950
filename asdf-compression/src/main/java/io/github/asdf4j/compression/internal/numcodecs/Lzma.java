package io.github.asdf4j.compression.internal.numcodecs;

import io.github.asdf4j.compression.spi.ChunkCodec;
import java.util.Map;

/** The id {@code lzma}: an .xz file, a legacy .lzma file, or a raw stream. */
public final class Lzma implements ChunkCodec {
  @Override
  public String id() {
    return "lzma";
  }

  @Override
  public Decoder decoder(Map<String, Object> config) {
    return LzmaStreams.decoder(new Config(config));
  }

  @Override
  public Encoder encoder(Map<String, Object> config) {
    return LzmaStreams.encoder(
        new Config(config).allowOnly("format", "check", "preset", "filters"));
  }
}
