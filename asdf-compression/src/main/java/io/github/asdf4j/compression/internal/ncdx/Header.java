package io.github.asdf4j.compression.internal.ncdx;

import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.compression.internal.common.Damage;
import io.github.asdf4j.compression.spi.ChunkFormat;
import io.github.asdf4j.internal.tree.Utf8;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The JSON of record 0. */
record Header(Tiling tiling, List<Map<String, Object>> codecs) {
  static final int MAX_BYTES = 64 << 10;
  private static final Integer VERSION = 1;

  static Header parse(ByteBuffer body) {
    try {
      String text = Utf8.decode(body, "the ncdx header", 0);
      if (!(Json.read(text) instanceof Map<?, ?> keys)
          || !(keys.get("version") instanceof Number)) {
        throw new IllegalArgumentException("it is not a JSON object with a version number");
      }
      if (!VERSION.equals(keys.get("version"))) {
        throw new UnsupportedFeatureException(
            "ncdx version "
                + Damage.printable(String.valueOf(keys.get("version")))
                + " is not supported; only version 1 is");
      }
      if (!(keys.get("dtype") instanceof String dtype)) {
        throw new IllegalArgumentException("dtype must be a string");
      }
      return new Header(
          new Tiling(ChunkFormat.of(dtype, lengths(keys, "shape")), lengths(keys, "chunks")),
          codecs(keys.get("codecs")));
    } catch (IllegalArgumentException e) {
      throw new DamagedFileException(
          "the ncdx header is damaged: " + Damage.printable(String.valueOf(e.getMessage())), e);
    }
  }

  private static long[] lengths(Map<?, ?> keys, String key) {
    if (keys.get(key) instanceof List<?> items
        && items.stream().allMatch(item -> item instanceof Integer || item instanceof Long)) {
      return items.stream().mapToLong(item -> ((Number) item).longValue()).toArray();
    }
    throw new IllegalArgumentException(key + " must be a list of integers");
  }

  /** Takes parsed JSON as a list of configurations. */
  @SuppressWarnings("unchecked") // The keys of a JSON object are strings.
  static List<Map<String, Object>> codecs(@Nullable Object value) {
    if (value instanceof List<?> items
        && items.stream()
            .allMatch(item -> item instanceof Map<?, ?> keys && keys.get("id") instanceof String)) {
      return (List<Map<String, Object>>) items;
    }
    throw new IllegalArgumentException("codecs must be a list of objects that each have an id");
  }

  ByteBuffer encode() {
    Map<String, Object> keys = new LinkedHashMap<>();
    keys.put("version", VERSION);
    keys.put("dtype", tiling.whole().dtype());
    keys.put("shape", Arrays.stream(tiling.whole().shape()).boxed().toList());
    keys.put("chunks", Arrays.stream(tiling.chunks()).boxed().toList());
    keys.put("codecs", codecs);
    byte[] json = Json.write(keys);
    if (json.length > MAX_BYTES) {
      throw new IllegalArgumentException("the codecs need an ncdx header of more than 64 KiB");
    }
    return ByteBuffer.wrap(json);
  }
}
