package io.github.asdf4j.compression.internal.ncdx;

import io.github.asdf4j.compression.internal.blosc.Blosc2Settings;
import io.github.asdf4j.compression.internal.blosc.BloscSettings;
import io.github.asdf4j.compression.internal.bzip2.Bzip2Codec;
import io.github.asdf4j.compression.internal.common.Damage;
import io.github.asdf4j.compression.internal.numcodecs.Blosc;
import io.github.asdf4j.compression.internal.numcodecs.Blosc2;
import io.github.asdf4j.compression.internal.numcodecs.ZfpSettings;
import io.github.asdf4j.compression.internal.zstd.ZstdCodec;
import io.github.asdf4j.internal.layout.BlockCodecs;
import io.github.asdf4j.internal.plugin.BlockEncoder;
import io.github.asdf4j.internal.plugin.CodecChoice;
import io.github.asdf4j.internal.plugin.WritingCodec;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Pieces;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The label {@code ncdx}: chunks whose codecs a header names. {@code docs/ncdx.md} defines it. */
public final class NcdxCodec implements WritingCodec {
  static final String LABEL = "ncdx";
  private static final int CHUNK_BYTES = 2 << 20;

  @Override
  public String label() {
    return LABEL;
  }

  @Override
  public Pieces open(ByteSource payload, long decodedSize) {
    return new NcdxPieces(payload, decodedSize);
  }

  @Override
  public Set<String> codecNames() {
    return Set.of(ZfpSettings.NAME, BloscSettings.NAME, Blosc2Settings.NAME);
  }

  @Override
  public Optional<BlockEncoder> encoder(CodecChoice choice) {
    String name = choice.name();
    long[] tile = choice.tile();
    if (name.startsWith("[") || name.startsWith("{")) {
      if (choice.dialect().isPresent()) {
        throw new IllegalArgumentException(
            "a list of codecs is written as ncdx, which has no dialect");
      }
      return Optional.of(new NcdxEncoder(parse(name), tile, CHUNK_BYTES));
    } else if (choice.dialect().isPresent()) {
      return Optional.empty();
    } else if (name.equals(ZfpSettings.NAME)) {
      return Optional.of(
          new NcdxEncoder(List.of(ZfpSettings.parse(choice).config()), tile, CHUNK_BYTES));
    } else if (name.equals(BloscSettings.NAME)) {
      BloscSettings settings = BloscSettings.parse(choice);
      return blosc(choice, Blosc.config(settings), settings.blockSize(), settings.chunkSize());
    } else if (name.equals(Blosc2Settings.NAME)) {
      Blosc2Settings settings = Blosc2Settings.parse(choice);
      return blosc(choice, Blosc2.config(settings), settings.blockSize(), settings.chunkSize());
    }
    return tile.length == 0
        ? Optional.empty()
        : tiled(choice).map(configs -> new NcdxEncoder(configs, tile, CHUNK_BYTES));
  }

  private static Optional<BlockEncoder> blosc(
      CodecChoice choice, Map<String, Object> config, int blockSize, int chunkSize) {
    int chunkBytes =
        choice.text("chunksize").isPresent() ? chunkSize : Math.max(CHUNK_BYTES, blockSize);
    if (choice.tile().length > 0 && choice.text("blocksize").isEmpty()) {
      config.put("blocksize", BloscSettings.TILE_BLOCK_SIZE);
    }
    return Optional.of(new NcdxEncoder(List.of(config), choice.tile(), chunkBytes));
  }

  /** The encoder that spells a choice as a numcodecs list, whether or not it has a tile. */
  public static NcdxEncoder listed(CodecChoice choice) {
    Optional<List<Map<String, Object>>> configs = tiled(choice);
    if (configs.isPresent()) {
      return new NcdxEncoder(configs.get(), choice.tile(), CHUNK_BYTES);
    } else if (BlockCodecs.encoder(choice) instanceof NcdxEncoder encoder) {
      return encoder;
    }
    throw new IllegalArgumentException("the codec " + choice.name() + " cannot encode chunks");
  }

  private static List<Map<String, Object>> parse(String text) {
    try {
      Object value = Json.read(text);
      return Header.codecs(value instanceof Map ? List.of(value) : value);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "the list of codecs must look like [{\"id\": \"zstd\"}], but "
              + Damage.printable(String.valueOf(e.getMessage())),
          e);
    }
  }

  /** The codecs that stand for a label of its own, with that label's options and defaults. */
  private static Optional<List<Map<String, Object>>> tiled(CodecChoice choice) {
    return switch (choice.name()) {
      case "none" -> {
        choice.allowOnly();
        yield Optional.of(List.of());
      }
      case "lz4", "lz4f" -> {
        choice.allowOnly();
        yield Optional.of(List.of(Map.of("id", "lz4")));
      }
      case "zlib" -> {
        choice.allowOnly("level");
        yield withLevel("zlib", choice.integer("level", 6, 0, 9));
      }
      case "bzip2" -> withLevel("bz2", Bzip2Codec.level(choice));
      case "zstd" -> withLevel("zstd", ZstdCodec.level(choice));
      default -> Optional.empty();
    };
  }

  private static Optional<List<Map<String, Object>>> withLevel(String id, int level) {
    return Optional.of(List.of(Map.of("id", id, "level", level)));
  }
}
