package io.github.asdf4j.compression.internal.numcodecs;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads the parameters of one codec. A wrong one is an {@link IllegalArgumentException}. */
record Config(Map<String, Object> values) {
  /** A configuration to store, from an id and then keys and values in turn. */
  static Map<String, Object> of(String id, Object... pairs) {
    Map<String, Object> config = new LinkedHashMap<>();
    config.put("id", id);
    for (int i = 0; i < pairs.length; i += 2) {
      config.put((String) pairs[i], pairs[i + 1]);
    }
    return config;
  }

  Config allowOnly(String... keys) {
    for (String key : values.keySet()) {
      if (!key.equals("id") && !List.of(keys).contains(key)) {
        throw new IllegalArgumentException(
            values.get("id")
                + " has no option '"
                + key
                + "'; it has "
                + (keys.length == 0 ? "none" : String.join(", ", keys)));
      }
    }
    return this;
  }

  int integer(String key, int fallback, int min, int max) {
    return values.get(key) == null ? fallback : integer(key, min, max);
  }

  int integer(String key, int min, int max) {
    if (values.get(key) instanceof Number number
        && number.doubleValue() == number.intValue()
        && number.intValue() >= min
        && number.intValue() <= max) {
      return number.intValue();
    }
    throw wrong(key, "an integer from " + min + " to " + max);
  }

  Number number(String key) {
    if (values.get(key) instanceof Number number && Double.isFinite(number.doubleValue())) {
      return number;
    }
    throw wrong(key, "a number");
  }

  boolean flag(String key) {
    if (values.getOrDefault(key, false) instanceof Boolean flag) {
      return flag;
    }
    throw wrong(key, "true or false");
  }

  /** One of some words, the first of which is the default. */
  String word(String key, String... words) {
    if (values.getOrDefault(key, words[0]) instanceof String word
        && List.of(words).contains(word)) {
      return word;
    }
    throw wrong(key, "one of " + String.join(", ", words));
  }

  IllegalArgumentException wrong(String key, String expected) {
    return new IllegalArgumentException(
        "the option "
            + key
            + " of "
            + values.get("id")
            + " must be "
            + expected
            + (values.get(key) == null ? "" : ", not '" + values.get(key) + "'"));
  }
}
