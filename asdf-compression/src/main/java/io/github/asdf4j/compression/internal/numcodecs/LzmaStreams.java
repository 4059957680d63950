package io.github.asdf4j.compression.internal.numcodecs;

import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.compression.internal.xz.XzCodec;
import io.github.asdf4j.compression.spi.ChunkCodec;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.tukaani.xz.ArrayCache;
import org.tukaani.xz.BasicArrayCache;
import org.tukaani.xz.DeltaOptions;
import org.tukaani.xz.FinishableOutputStream;
import org.tukaani.xz.FinishableWrapperOutputStream;
import org.tukaani.xz.LZMA2InputStream;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.LZMAInputStream;
import org.tukaani.xz.LZMAOutputStream;
import org.tukaani.xz.MemoryLimitException;
import org.tukaani.xz.UnsupportedOptionsException;
import org.tukaani.xz.XZ;
import org.tukaani.xz.XZInputStream;
import org.tukaani.xz.XZOutputStream;

/** The work of {@link Lzma}. Apart, so that finding the codec loads none of the library. */
final class LzmaStreams {
  private static final String ID = "lzma";
  private static final int XZ_FILE = 1;
  private static final int LEGACY_FILE = 2;
  private static final int RAW = 3;
  private static final int DELTA = 3;
  private static final int LZMA2 = 33;
  private static final int DEFAULT_CHECK = -1;
  private static final long EXTREME = 1L << 31;

  /** A stream may ask for a dictionary of 64 MiB, however small its chunk. */
  private static final ArrayCache ARRAYS = BasicArrayCache.getInstance();

  private LzmaStreams() {}

  static ChunkCodec.Decoder decoder(Config config) {
    int format = config.integer("format", XZ_FILE, XZ_FILE, RAW);
    List<Config> filters = format == RAW ? filters(config) : List.of();
    return (encoded, plain, into, scratch) ->
        Streams.decode(
            ID, input -> open(input, format, filters, plain.size()), encoded, into, scratch);
  }

  private static InputStream open(InputStream encoded, int format, List<Config> filters, long size)
      throws IOException {
    try {
      if (format == XZ_FILE) {
        return new XZInputStream(encoded, XzCodec.MEMORY_LIMIT_KIB, ARRAYS);
      } else if (format == LEGACY_FILE) {
        return new LZMAInputStream(encoded, XzCodec.MEMORY_LIMIT_KIB, ARRAYS);
      }
    } catch (MemoryLimitException e) {
      throw new LimitExceededException(
          "the lzma data asks for a larger window than is allowed: " + e.getMessage());
    }
    // No match reaches back further than the chunk is long, whatever the writer's dictionary.
    InputStream decoded = new LZMA2InputStream(encoded, dictionary(size));
    for (int i = filters.size() - 2; i >= 0; i--) {
      decoded = delta(filters.get(i)).getInputStream(decoded);
    }
    return decoded;
  }

  static ChunkCodec.Encoder encoder(Config config) {
    int format = config.integer("format", XZ_FILE, XZ_FILE, RAW);
    int check = config.integer("check", DEFAULT_CHECK, DEFAULT_CHECK, XZ.CHECK_SHA256);
    List<Integer> checks =
        format == XZ_FILE
            ? List.of(DEFAULT_CHECK, XZ.CHECK_NONE, XZ.CHECK_CRC32, XZ.CHECK_CRC64, XZ.CHECK_SHA256)
            : List.of(DEFAULT_CHECK, XZ.CHECK_NONE);
    if (!checks.contains(check)) {
      throw config.wrong("check", "one of " + checks);
    }
    String unused = format == RAW ? "preset" : "filters";
    if (config.values().get(unused) != null) {
      throw config.wrong(unused, "null in format " + format);
    }
    List<Config> filters = format == RAW ? filters(config) : List.of(config);
    Config last = filters.get(filters.size() - 1);
    if (format == RAW) {
      last.allowOnly("preset", "dict_size");
      filters.subList(0, filters.size() - 1).forEach(filter -> filter.allowOnly("dist"));
    }
    int preset = preset(last);
    int longest =
        last.integer(
            "dict_size",
            LZMA2Options.DICT_SIZE_MAX,
            LZMA2Options.DICT_SIZE_MIN,
            LZMA2Options.DICT_SIZE_MAX);
    Map<String, Object> stored = Config.of(ID, "format", format, "check", check);
    String used = format == RAW ? "filters" : "preset";
    if (config.values().get(used) != null) {
      stored.put(used, config.values().get(used));
    }
    return new Compressor(
        stored,
        (bytes, plain, into, scratch) ->
            Streams.encode(
                output -> {
                  LZMA2Options options =
                      options(preset, Math.min(longest, dictionary(plain.size())));
                  return switch (format) {
                    case XZ_FILE ->
                        new XZOutputStream(
                            output, options, check == DEFAULT_CHECK ? XZ.CHECK_CRC64 : check);
                    case LEGACY_FILE -> new LZMAOutputStream(output, options, -1L);
                    default -> raw(output, options, filters);
                  };
                },
                bytes,
                into,
                scratch));
  }

  private static OutputStream raw(OutputStream output, LZMA2Options options, List<Config> filters)
      throws IOException {
    FinishableOutputStream stream =
        options.getOutputStream(new FinishableWrapperOutputStream(output));
    for (int i = filters.size() - 2; i >= 0; i--) {
      stream = delta(filters.get(i)).getOutputStream(stream);
    }
    return stream;
  }

  private static LZMA2Options options(int preset, int longestDictionary) throws IOException {
    LZMA2Options options = new LZMA2Options(preset);
    options.setDictSize(Math.min(options.getDictSize(), longestDictionary));
    return options;
  }

  /** The library has no extreme presets, which only search for longer. */
  private static int preset(Config config) {
    if (config.values().get("preset") instanceof Long preset
        && preset >= EXTREME
        && preset <= EXTREME + LZMA2Options.PRESET_MAX) {
      return (int) (preset - EXTREME);
    }
    return config.integer("preset", LZMA2Options.PRESET_DEFAULT, 0, LZMA2Options.PRESET_MAX);
  }

  /** The smallest power of two that holds a chunk. */
  private static int dictionary(long size) {
    long wanted = Math.max(LZMA2Options.DICT_SIZE_MIN, Math.min(1 << 30, size));
    return (int) Long.highestOneBit(2 * wanted - 1);
  }

  private static DeltaOptions delta(Config filter) throws UnsupportedOptionsException {
    return new DeltaOptions(distance(filter));
  }

  private static int distance(Config filter) {
    return filter.integer("dist", 1, DeltaOptions.DISTANCE_MIN, DeltaOptions.DISTANCE_MAX);
  }

  /** The filters of a raw stream, in encoding order: any deltas, then LZMA2. */
  private static List<Config> filters(Config config) {
    if (!(config.values().get("filters") instanceof List<?> items)
        || items.isEmpty()
        || items.size() > 4) {
      throw config.wrong("filters", "a list of 1 to 4 filters in format 3");
    }
    List<Config> filters = new ArrayList<>();
    for (Object item : items) {
      if (!(item instanceof Map<?, ?> keys) || !(keys.get("id") instanceof Number id)) {
        throw config.wrong("filters", "a list of objects that each have a numeric id");
      }
      boolean isLast = filters.size() == items.size() - 1;
      if (id.longValue() != (isLast ? LZMA2 : DELTA)) {
        throw new UnsupportedFeatureException(
            "the lzma filter "
                + id
                + " is not supported there; a raw stream may have deltas (3), then LZMA2 (33)");
      }
      Map<String, Object> values = new HashMap<>();
      keys.forEach((key, value) -> values.put(String.valueOf(key), value));
      values.put("id", "an lzma filter");
      Config filter = new Config(values);
      distance(filter);
      filters.add(filter);
    }
    return filters;
  }
}
