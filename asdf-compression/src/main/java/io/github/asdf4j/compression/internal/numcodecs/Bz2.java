package io.github.asdf4j.compression.internal.numcodecs;

import io.github.asdf4j.compression.internal.bzip2.Bzip2Streams;
import io.github.asdf4j.compression.spi.ChunkCodec;
import java.util.Map;

/** The id {@code bz2}: bzip2 streams. */
public final class Bz2 implements ChunkCodec {
  @Override
  public String id() {
    return "bz2";
  }

  @Override
  public Decoder decoder(Map<String, Object> config) {
    return (encoded, plain, into, scratch) ->
        Streams.decode(id(), Bzip2Streams::decoder, encoded, into, scratch);
  }

  @Override
  public Encoder encoder(Map<String, Object> values) {
    int level = new Config(values).allowOnly("level").integer("level", 1, 1, 9);
    return new Compressor(
        Config.of(id(), "level", level),
        (bytes, plain, into, scratch) ->
            Streams.encode(output -> Bzip2Streams.encoder(output, level), bytes, into, scratch));
  }
}
