package io.github.asdf4j.compression.internal.zarr;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.LongStream;

/** The codec lists of Zarr format 3, to and from numcodecs configurations. */
final class Format3Codecs {
  /** zarr-python's prefix for the codecs that have no name of their own in format 3. */
  private static final String PREFIX = "numcodecs.";

  private static final Set<String> OWN_NAMES = Set.of("blosc", "blosc2", "crc32c", "gzip", "zstd");
  private static final Set<String> FILTERS =
      Set.of("astype", "bitround", "delta", "fixedscaleoffset", "quantize");
  private static final String ZFP = "zfpy";
  private static final List<String> SHUFFLES = List.of("noshuffle", "shuffle", "bitshuffle");

  private boolean big;
  private boolean orderless;

  /** Whether the list that was read has a {@code bytes} that names no byte order. */
  boolean lacksEndian() {
    return orderless;
  }

  /** The byte order of the elements in the list that was read. */
  boolean isBigEndian() {
    return big;
  }

  /** Reads the codecs of a chunk whose axes an enclosing shard has put in some order. */
  Layout read(List<?> items, long[] shape, int[] outerOrder) {
    int[] order = outerOrder;
    List<Map<String, Object>> codecs = new ArrayList<>();
    Layout.Shard shard = null;
    boolean serialized = false;
    for (Object item : items) {
      Fields codec = Format3.named("a codec", item);
      String name = codec.text("name");
      String id = name.startsWith(PREFIX) ? name.substring(PREFIX.length()) : name;
      Fields config = codec.child("configuration");
      boolean structural = name.equals("transpose") || name.equals("sharding_indexed");
      boolean forArrays =
          structural || name.equals("bytes") || FILTERS.contains(id) || id.equals(ZFP);
      if (serialized && forArrays) {
        throw Fields.damage("the codec " + name + " comes after the array has become bytes");
      } else if ((!serialized && !forArrays) || (structural && !codecs.isEmpty())) {
        throw Format3.unsupported("codec at this place in the list,", name);
      }
      switch (name) {
        case "transpose" -> order = transposed(order, config);
        case "sharding_indexed" -> shard = shard(config, shape, order);
        case "bytes" -> {
          orderless = config.get("endian") == null;
          big = config.word("endian", "little", "big").equals("big");
          if (big && !codecs.isEmpty()) {
            throw Format3.unsupported("filter on big-endian data", codecs.get(0).get("id"));
          }
        }
        default -> codecs.add(numcodecs(id, config));
      }
      serialized |= shard != null || name.equals("bytes") || id.equals(ZFP);
    }
    if (!serialized) {
      throw Fields.damage("codecs has neither bytes nor sharding_indexed");
    }
    return new Layout(shape, order, codecs, shard);
  }

  private static Map<String, Object> numcodecs(String id, Fields config) {
    Map<String, Object> codec = new LinkedHashMap<>();
    config.values().forEach(codec::put);
    codec.put("id", id);
    if (id.equals("blosc") && codec.get("shuffle") instanceof String word) {
      codec.put("shuffle", SHUFFLES.indexOf(word));
    }
    return codec;
  }

  private static int[] transposed(int[] order, Fields config) {
    long[] axes = config.lengths("order", 0);
    if (axes.length == 0 && order.length == 1) {
      return order;
    } else if (!Arrays.equals(
        Arrays.stream(axes).sorted().toArray(), LongStream.range(0, order.length).toArray())) {
      throw Fields.wrong("the order of transpose", "each axis once", config.get("order"));
    }
    return Arrays.stream(axes).mapToInt(axis -> order[(int) axis]).toArray();
  }

  private Layout.Shard shard(Fields config, long[] shape, int[] order) {
    long[] stored = Metadata.axes(config.lengths("chunk_shape", 1));
    long[] inner = new long[shape.length];
    long[] indexShape = new long[shape.length + 1];
    int[] indexOrder = Arrays.copyOf(order, shape.length + 1);
    for (int i = 0; i < shape.length; i++) {
      if (stored.length != shape.length || shape[order[i]] % stored[i] != 0) {
        throw Fields.wrong("chunk_shape", "a shape that divides the shard's", Fields.list(stored));
      }
      inner[order[i]] = stored[i];
      indexShape[order[i]] = shape[order[i]] / stored[i];
    }
    indexShape[shape.length] = 2;
    indexOrder[shape.length] = shape.length;
    Format3Codecs indexCodecs = new Format3Codecs();
    Layout index = indexCodecs.read(config.items("index_codecs"), indexShape, indexOrder);
    if (index.shard() != null) {
      throw Fields.damage("the index of a shard is sharded");
    }
    return new Layout.Shard(
        read(config.items("codecs"), inner, order),
        index,
        indexCodecs.big,
        config.word("index_location", "end", "start").equals("start"));
  }

  /** The list for little-endian chunks in C order, whose elements have a size. */
  static List<Map<String, Object>> write(List<Map<String, Object>> configs, int itemSize) {
    List<Map<String, Object>> codecs = new ArrayList<>();
    boolean serialized = false;
    int typeSize = itemSize;
    for (Map<String, Object> config : configs) {
      String id = String.valueOf(config.get("id"));
      boolean forArrays = FILTERS.contains(id) || id.equals(ZFP);
      if (serialized && forArrays) {
        throw new IllegalArgumentException(
            "in Zarr format 3, " + id + " must come before the codecs that work on bytes");
      } else if (!serialized && !forArrays) {
        codecs.add(bytes());
      }
      serialized = !FILTERS.contains(id);
      codecs.add(entry(id, config, typeSize));
      typeSize = serialized ? 1 : typeSize;
    }
    if (!serialized) {
      codecs.add(bytes());
    }
    return codecs;
  }

  private static Map<String, Object> bytes() {
    return Format3.entry("bytes", Map.of("endian", "little"));
  }

  private static Map<String, Object> entry(String id, Map<String, Object> config, int typeSize) {
    Map<String, Object> keys = new LinkedHashMap<>(config);
    keys.remove("id");
    if (id.equals("zstd")) {
      keys.putIfAbsent("checksum", true);
    } else if (id.equals("blosc") && keys.get("shuffle") instanceof Integer shuffle) {
      keys.put("shuffle", SHUFFLES.get(shuffle >= 0 ? shuffle : typeSize == 1 ? 2 : 1));
      keys.putIfAbsent("typesize", typeSize);
    } else if (id.equals("crc32c") && !Objects.equals(keys.get("location"), "start")) {
      return Fields.object("name", id);
    }
    boolean ownName = OWN_NAMES.contains(id) && !id.equals("crc32c");
    return Format3.entry(ownName ? id : PREFIX + id, keys);
  }
}
