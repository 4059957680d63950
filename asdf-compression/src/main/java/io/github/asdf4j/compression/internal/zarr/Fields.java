package io.github.asdf4j.compression.internal.zarr;

import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.compression.internal.common.Damage;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JSON object of Zarr metadata. A key with a wrong value is damage, and is named. */
record Fields(Map<String, @Nullable Object> values) {
  @SuppressWarnings("unchecked")
  static Fields of(String name, @Nullable Object value) {
    if (value instanceof Map<?, ?> map) {
      return new Fields((Map<String, @Nullable Object>) map);
    }
    throw wrong(name, "an object", value);
  }

  /** An object to store, from keys and values in turn. */
  static Map<String, Object> object(@Nullable Object... pairs) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (int i = 0; i < pairs.length; i += 2) {
      object.put(String.valueOf(pairs[i]), pairs[i + 1]);
    }
    return object;
  }

  static List<Long> list(long[] lengths) {
    return Arrays.stream(lengths).boxed().toList();
  }

  static DamagedFileException wrong(String name, String expected, @Nullable Object found) {
    return damage(name + " must be " + expected + ", not " + shown(found));
  }

  static DamagedFileException damage(String reason) {
    return new DamagedFileException("the Zarr metadata is damaged: " + reason);
  }

  static String shown(@Nullable Object value) {
    return Damage.printable(value instanceof String ? "'" + value + "'" : String.valueOf(value));
  }

  static boolean isInteger(@Nullable Object value) {
    return value instanceof Integer || value instanceof Long;
  }

  static long[] lengths(String name, @Nullable Object value, long least) {
    if (value instanceof List<?> items
        && items.stream().allMatch(n -> isInteger(n) && ((Number) n).longValue() >= least)) {
      return items.stream().mapToLong(n -> ((Number) n).longValue()).toArray();
    }
    throw wrong(name, "a list of integers of " + least + " or more", value);
  }

  @Nullable Object get(String key) {
    return values.get(key);
  }

  long[] lengths(String key, long least) {
    return lengths(key, get(key), least);
  }

  String text(String key) {
    if (get(key) instanceof String text) {
      return text;
    }
    throw wrong(key, "a string", get(key));
  }

  /** One of some words, the first of which is the default. */
  String word(String key, String... words) {
    String word = get(key) == null ? words[0] : text(key);
    if (!List.of(words).contains(word)) {
      throw wrong(key, String.join(" or ", words), word);
    }
    return word;
  }

  /** A list, which is empty if the key is absent or null. */
  List<?> items(String key) {
    if (get(key) instanceof List<?> items) {
      return items;
    } else if (get(key) == null) {
      return List.of();
    }
    throw wrong(key, "a list", get(key));
  }

  /** An object, which is empty if the key is absent or null. */
  Fields child(String key) {
    return get(key) == null ? new Fields(new LinkedHashMap<>()) : of(key, get(key));
  }

  void checkFormat(int format) {
    if (!(get("zarr_format") instanceof Number found) || found.doubleValue() != format) {
      throw new UnsupportedFeatureException(
          "zarr_format is " + shown(get("zarr_format")) + " where only " + format + " is known");
    }
  }
}
