package io.github.asdf4j.compression.internal.zarr;

import io.github.asdf4j.UnsupportedFeatureException;
import java.util.Arrays;
import java.util.LinkedHashMap;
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

  /** Refuses a group that has a field which must be understood, and is not. */
  static void checkGroup(Fields fields) {
    checkKeys(fields, Set.of("zarr_format", "node_type", "attributes", "consolidated_metadata"));
  }

  private static void checkKeys(Fields fields, Set<String> known) {
    fields
        .values()
        .forEach(
            (key, value) -> {
              if (!known.contains(key)
                  && !(value instanceof Map<?, ?> extension
                      && Objects.equals(extension.get("must_understand"), false))) {
                throw unsupported("extension", key);
              }
            });
  }

  static Metadata read(Fields fields) {
    checkKeys(fields, KEYS);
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
          Object little = Dtypes.ofFormat3(fields.get("data_type"), false);
          Object big = Dtypes.ofFormat3(fields.get("data_type"), true);
          Format3Codecs codecs = new Format3Codecs();
          Layout layout = codecs.read(fields.items("codecs"), chunks, Box.inOrder(chunks.length));
          // zarr-python wrote its early records without a byte order, and defines them as little.
          if (codecs.lacksEndian() && little instanceof String && !little.equals(big)) {
            throw Fields.damage("the codec bytes has no endian, which this data_type needs");
          }
          Object dtype = codecs.isBigEndian() ? big : little;
          return new Metadata(
              shape,
              Dtypes.ofFormat2(dtype),
              layout,
              fields.get("fill_value"),
              keys(named("chunk_key_encoding", fields.get("chunk_key_encoding"))),
              Map.of("dtype", dtype));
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
    Map<String, @Nullable Object> others = new LinkedHashMap<>(attributes);
    Object names = others.remove(DirectoryReader.DIMENSIONS);
    Map<String, Object> fields =
        Fields.object(
            "zarr_format", 3,
            "node_type", "array",
            "shape", Fields.list(array.shape),
            "data_type", Dtypes.toFormat3(array.encoding.datatype(), array.zarray.get("dtype")),
            "chunk_grid", entry("regular", Map.of("chunk_shape", chunks)),
            "chunk_key_encoding", entry("default", Map.of("separator", array.keys.separator())),
            "fill_value", array.fillValue,
            "codecs", Format3Codecs.write(array.layout.codecs(), array.storedChunk.itemSize()),
            "attributes", others);
    if (names != null) {
      fields.put("dimension_names", names);
    }
    return fields;
  }
}
