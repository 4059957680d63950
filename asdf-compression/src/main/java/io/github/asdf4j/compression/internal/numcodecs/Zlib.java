package io.github.asdf4j.compression.internal.numcodecs;

import io.github.asdf4j.compression.internal.zlib.ZlibDecoder;
import io.github.asdf4j.compression.internal.zlib.ZlibEncoder;
import io.github.asdf4j.compression.spi.ChunkCodec;
import java.util.Map;
import java.util.zip.InflaterInputStream;

/** The id {@code zlib}: one zlib stream. */
public final class Zlib implements ChunkCodec {
  @Override
  public String id() {
    return "zlib";
  }

  @Override
  public Decoder decoder(Map<String, Object> config) {
    return (encoded, plain, into, scratch) -> {
      if (plain.isExact()) {
        ZlibDecoder.of(scratch).decode(encoded, into);
        into.position(into.limit());
      } else {
        Streams.decode(id(), InflaterInputStream::new, encoded, into, scratch);
      }
    };
  }

  @Override
  public Encoder encoder(Map<String, Object> values) {
    int level = new Config(values).allowOnly("level").integer("level", 1, -1, 9);
    return new Compressor(
        Config.of(id(), "level", level),
        (bytes, plain, into, scratch) ->
            into.position(ZlibEncoder.of(scratch).encode(bytes, into, level)));
  }
}
