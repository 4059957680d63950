package io.github.asdf4j.compression.internal.zarr;

import io.github.asdf4j.Datatype;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.internal.array.Encoding;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The metadata of an array in Zarr format 3: the content of {@code zarr.json}. */
final class Format3 {
  static final ChunkKeys DEFAULT_KEYS = new ChunkKeys(true, "/");

  private static final Set<String> KEYS =
      Set.of(
          "zarr_format",
          "node_type",
          "shape",
          "data_type",
          "chunk_grid",
          "chunk_key_encoding",
          "fill_value",
          "codecs",
          "attributes",
          "dimension_names",
          "storage_transformers");

  private Format3() {}

  static Metadata read(Fields fields) {
    fields
        .values()
        .forEach(
            (key, value) -> {
              if (!KEYS.contains(key)
                  && !(value instanceof Map<?, ?> extension
                      && Objects.equals(extension.get("must_understand"), false))) {
                throw unsupported("extension", key);
              }
            });
    if (!fields.items("storage_transformers").isEmpty()) {
      throw unsupported("storage transformer", fields.items("storage_transformers").get(0));
    }
    Fields grid = named("chunk_grid", fields.get("chunk_grid"));
    if (!grid.text("name").equals("regular")) {
      throw unsupported("chunk grid", grid.text("name"));
    }
    long[] shape = fields.lengths("shape", 0);
    long least = Arrays.stream(shape).anyMatch(length -> length == 0) ? 0 : 1;
    long[] chunks = Metadata.axes(grid.child("configuration").lengths("chunk_shape", least));
    Arrays.setAll(chunks, axis -> Math.max(1, chunks[axis]));
    return Metadata.checked(
        () -> {
          Datatype type = Dtypes.ofFormat3(fields.get("data_type"));
          Format3Codecs codecs = new Format3Codecs();
          Layout layout = codecs.read(fields.items("codecs"), chunks, Box.inOrder(chunks.length));
          return new Metadata(
              shape,
              Encoding.of(type, codecs.isBigEndian()),
              layout,
              fields.get("fill_value"),
              keys(named("chunk_key_encoding", fields.get("chunk_key_encoding"))),
              Map.of());
        });
  }

  private static ChunkKeys keys(Fields encoding) {
    Fields config = encoding.child("configuration");
    return switch (encoding.text("name")) {
      case "default" -> new ChunkKeys(true, config.word("separator", "/", "."));
      case "v2" -> new ChunkKeys(false, config.word("separator", ".", "/"));
      default -> throw unsupported("chunk key encoding", encoding.text("name"));
    };
  }

  /** An object with a name and a configuration, for which the name alone may stand. */
  static Fields named(String what, @Nullable Object value) {
    return Fields.of(what, value instanceof String ? Map.of("name", value) : value);
  }

  static Map<String, Object> entry(String name, Map<String, ?> configuration) {
    return Fields.object("name", name, "configuration", configuration);
  }

  static UnsupportedFeatureException unsupported(String what, @Nullable Object name) {
    return new UnsupportedFeatureException(
        "the Zarr " + what + " " + Fields.shown(name) + " is not supported");
  }

  /** Describes a little-endian array in C order. */
  static Map<String, Object> write(
      Metadata array, Map<String, ? extends @Nullable Object> attributes) {
    List<Long> chunks = Fields.list(Arrays.copyOf(array.layout.shape(), array.shape.length));
    return Fields.object(
        "zarr_format", 3,
        "node_type", "array",
        "shape", Fields.list(array.shape),
        "data_type", Dtypes.toFormat3(array.encoding.datatype()),
        "chunk_grid", entry("regular", Map.of("chunk_shape", chunks)),
        "chunk_key_encoding", entry("default", Map.of("separator", array.keys.separator())),
        "fill_value", array.fillValue,
        "codecs", Format3Codecs.write(array.layout.codecs(), array.storedChunk.typeSize()),
        "attributes", attributes);
  }
}
