package io.github.asdf4j.compression.internal.numcodecs;

import io.github.asdf4j.compression.internal.blosc.BloscSettings;
import io.github.asdf4j.compression.internal.blosc.Chunk;
import io.github.asdf4j.compression.internal.blosc.ChunkEncoder;
import io.github.asdf4j.compression.internal.common.Elements;
import io.github.asdf4j.compression.spi.ChunkCodec;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The id {@code blosc}: one Blosc1 chunk. */
public final class Blosc implements ChunkCodec {
  private static final String ID = BloscSettings.NAME;
  private static final List<BloscSettings.Shuffle> BY_NUMBER =
      List.of(BloscSettings.Shuffle.NONE, BloscSettings.Shuffle.BYTE, BloscSettings.Shuffle.BIT);
  private static final int BIT_FOR_BYTES = -1;

  /** The configuration that means the same as some settings. */
  public static Map<String, Object> config(BloscSettings settings) {
    Map<String, Object> config = stored(settings, BY_NUMBER.indexOf(settings.shuffle()));
    if (settings.typeSize() > 0) {
      config.put("typesize", settings.typeSize());
    }
    return config;
  }

  /** Leaves out the type size, which chunks hold themselves and older numcodecs refuses. */
  private static Map<String, Object> stored(BloscSettings settings, int shuffle) {
    return Config.of(
        ID,
        "cname",
        settings.cname(),
        "clevel",
        settings.clevel(),
        "shuffle",
        shuffle,
        "blocksize",
        settings.blockSize());
  }

  @Override
  public String id() {
    return ID;
  }

  @Override
  public String describe(Map<String, Object> config) {
    Object shuffle = config.getOrDefault("shuffle", 1);
    return "blosc "
        + config.getOrDefault("cname", "lz4")
        + (Objects.equals(shuffle, 1)
            ? " shuffle"
            : Objects.equals(shuffle, 2) ? " bitshuffle" : "");
  }

  @Override
  public Decoder decoder(Map<String, Object> config) {
    return new BloscDecoder(ID, Chunk::blosc1);
  }

  @Override
  public Encoder encoder(Map<String, Object> values) {
    Config config =
        new Config(values).allowOnly("cname", "clevel", "shuffle", "blocksize", "typesize");
    int shuffle = config.integer("shuffle", 1, BIT_FOR_BYTES, 2);
    int blockSize = config.integer("blocksize", 0, 0, Integer.MAX_VALUE);
    int typeSize = config.integer("typesize", 0, 1, 255);
    BloscSettings chosen =
        new BloscSettings(
            config.word("cname", "lz4", "blosclz", "lz4hc", "zlib", "zstd"),
            config.integer("clevel", 5, 0, 9),
            BloscSettings.Shuffle.NONE,
            typeSize,
            blockSize,
            0);
    return new Compressor(
        stored(chosen, shuffle),
        (bytes, plain, into, scratch) -> {
          int width = chosen.typeSizeFor(Elements.typeSizeOf(plain));
          BloscSettings settings =
              new BloscSettings(
                  chosen.cname(),
                  chosen.clevel(),
                  BY_NUMBER.get(shuffle != BIT_FOR_BYTES ? shuffle : width == 1 ? 2 : 1),
                  typeSize,
                  chosen.blockSize(),
                  chosen.chunkSize());
          into.put(new ChunkEncoder(settings, width, bytes.remaining()).whole(bytes, scratch));
        });
  }
}
