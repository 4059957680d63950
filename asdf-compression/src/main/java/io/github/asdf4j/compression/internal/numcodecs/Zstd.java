package io.github.asdf4j.compression.internal.numcodecs;

import io.github.asdf4j.compression.internal.zstd.ZstdDecoder;
import io.github.asdf4j.compression.internal.zstd.ZstdEncoder;
import io.github.asdf4j.compression.spi.ChunkCodec;
import java.util.Map;

/** The id {@code zstd}: Zstandard frames. */
public final class Zstd implements ChunkCodec {
  @Override
  public String id() {
    return "zstd";
  }

  @Override
  public Decoder decoder(Map<String, Object> config) {
    return (encoded, plain, into, scratch) ->
        into.position(ZstdDecoder.of(scratch).decodeAtMost(encoded, into));
  }

  @Override
  public Encoder encoder(Map<String, Object> values) {
    Config config = new Config(values).allowOnly("level", "checksum");
    int level = config.integer("level", 0, ZstdEncoder.MIN_LEVEL, ZstdEncoder.MAX_LEVEL);
    boolean stated = values.containsKey("checksum");
    boolean checksum = !stated || config.flag("checksum");
    return new Compressor(
        // Older numcodecs refuses the second key, but checks any frame that has a checksum.
        stated
            ? Config.of(id(), "level", level, "checksum", checksum)
            : Config.of(id(), "level", level),
        (bytes, plain, into, scratch) ->
            into.position(ZstdEncoder.of(scratch).encode(bytes, into, level, checksum)));
  }
}
