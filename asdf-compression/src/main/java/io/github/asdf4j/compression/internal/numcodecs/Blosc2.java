package io.github.asdf4j.compression.internal.numcodecs;

import io.github.asdf4j.compression.internal.blosc.Blosc2Settings;
import io.github.asdf4j.compression.internal.blosc.Chunk;
import io.github.asdf4j.compression.internal.blosc.ChunkEncoder;
import io.github.asdf4j.compression.internal.blosc.Filter;
import io.github.asdf4j.compression.internal.common.Elements;
import io.github.asdf4j.compression.spi.ChunkCodec;
import io.github.asdf4j.compression.spi.ChunkFormat;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The id {@code blosc2}: one Blosc2 chunk. */
public final class Blosc2 implements ChunkCodec {
  private static final String ID = Blosc2Settings.NAME;
  private static final List<String> DEFAULT_FILTERS = List.of("shuffle");

  /** The configuration that means the same as some settings. */
  public static Map<String, Object> config(Blosc2Settings settings) {
    Map<String, Object> config = stored(settings);
    if (settings.typeSize() > 0) {
      config.put("typesize", settings.typeSize());
    }
    if (settings.dictionary()) {
      config.put("dict", true);
    }
    return config;
  }

  /** Has only the keys that the codec's specification lists. Chunks tell the rest themselves. */
  private static Map<String, Object> stored(Blosc2Settings settings) {
    List<Filter> filters = settings.filters();
    Map<String, Object> config =
        Config.of(
            ID,
            "cname",
            settings.cname(),
            "clevel",
            settings.clevel(),
            "blocksize",
            settings.blockSize(),
            "filters",
            filters.stream().map(Filter::name).toList());
    if (filters.stream().anyMatch(filter -> filter.meta() != 0)) {
      config.put("filters_meta", filters.stream().map(Filter::meta).toList());
    }
    return config;
  }

  @Override
  public String id() {
    return ID;
  }

  @Override
  public String describe(Map<String, Object> config) {
    String filters =
        config.getOrDefault("filters", DEFAULT_FILTERS) instanceof List<?> names
            ? names.stream().map(String::valueOf).collect(Collectors.joining("+"))
            : "";
    return (ID + " " + config.getOrDefault("cname", "zstd") + " " + filters).strip();
  }

  @Override
  public Decoder decoder(Map<String, Object> config) {
    return new BloscDecoder(ID, Chunk::of);
  }

  @Override
  public Encoder encoder(Map<String, Object> values) {
    Config config =
        new Config(values)
            .allowOnly(
                "cname", "clevel", "blocksize", "filters", "filters_meta", "typesize", "dict");
    return new Configured(
        new Blosc2Settings(
            config.word("cname", "zstd", "blosclz", "lz4", "lz4hc", "zlib"),
            config.integer("clevel", 1, 0, 9),
            Blosc2Settings.filters(names(config), metas(config)),
            config.integer("typesize", 0, 1, 255),
            config.integer("blocksize", 0, 0, 256 << 20),
            0,
            config.flag("dict")));
  }

  private static List<String> names(Config config) {
    if (config.values().getOrDefault("filters", DEFAULT_FILTERS) instanceof List<?> names) {
      return names.stream().map(String::valueOf).toList();
    }
    throw config.wrong("filters", "a list of names");
  }

  private static List<Integer> metas(Config config) {
    if (config.values().getOrDefault("filters_meta", List.of()) instanceof List<?> metas
        && metas.stream()
            .allMatch(meta -> meta instanceof Number n && n.doubleValue() == n.intValue())) {
      return metas.stream().map(meta -> ((Number) meta).intValue()).toList();
    }
    throw config.wrong("filters_meta", "a list of integers");
  }

  private record Configured(Blosc2Settings settings) implements ValueEncoder {
    @Override
    public Map<String, Object> config() {
      return stored(settings);
    }

    @Override
    public boolean isLossy() {
      return settings.isLossy();
    }

    @Override
    public boolean suits(ChunkFormat plain) {
      return !isLossy() || (plain.isExact() && settings.suits(plain.dtype(), plain.itemSize()));
    }

    @Override
    public void encode(ByteBuffer bytes, ChunkFormat plain, ByteBuffer into, Scratch scratch) {
      int width = isLossy() ? plain.itemSize() : Elements.typeSizeOf(plain);
      into.put(new ChunkEncoder(settings, width, bytes.remaining()).whole(bytes, scratch));
    }
  }
}
