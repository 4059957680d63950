package io.github.asdf4j.compression.internal.numcodecs;

import io.github.asdf4j.compression.internal.common.Damage;
import io.github.asdf4j.compression.spi.ChunkCodec;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/** Finds the codec that a configuration names. */
final class ChunkCodecs {
  private static final Set<String> PYTHON_ONLY =
      Set.of(
          "pickle",
          "json",
          "json2",
          "msgpack",
          "msgpack2",
          "vlen-array",
          "vlen-bytes",
          "vlen-utf8",
          "categorize");
  private static final Map<String, ChunkCodec> INSTALLED = load();

  private ChunkCodecs() {}

  private static Map<String, ChunkCodec> load() {
    Map<String, ChunkCodec> codecs = new TreeMap<>();
    for (ChunkCodec codec :
        ServiceLoader.load(ChunkCodec.class, ChunkCodec.class.getClassLoader())) {
      if (!PYTHON_ONLY.contains(codec.id())) {
        codecs.putIfAbsent(codec.id(), codec);
      }
    }
    return codecs;
  }

  static String id(Map<String, Object> config) {
    if (config.get("id") instanceof String id) {
      return id;
    }
    throw new IllegalArgumentException("a codec has no id, as in {\"id\": \"zstd\"}");
  }

  static String describe(Map<String, Object> config) {
    ChunkCodec codec = INSTALLED.get(id(config));
    return codec == null ? id(config) : codec.describe(config);
  }

  /** The codec, or else the exception that a function makes of the reason. */
  static ChunkCodec find(Map<String, Object> config, Function<String, RuntimeException> refusal) {
    String id = id(config);
    ChunkCodec codec = INSTALLED.get(id);
    if (codec != null) {
      return codec;
    }
    throw refusal.apply(
        PYTHON_ONLY.contains(id)
            ? "the codec '" + id + "' needs Python, and is not supported"
            : "no installed codec has the id '"
                + Damage.printable(id)
                + "'; there are "
                + String.join(", ", INSTALLED.keySet()));
  }
}
