package io.github.asdf4j.internal.plugin;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The codec that a user asked for, as {@code NAME[:key=value,...]}, with the dialect and tile. Each
 * reading method throws an {@link IllegalArgumentException} that lists what would be right.
 */
public final class CodecChoice {
  private final String name;
  private final Map<String, String> options = new LinkedHashMap<>();
  private final @Nullable String dialect;
  private final long[] tile;

  /** Parses a choice. Text that starts with a bracket is all name, as a list of codecs is. */
  public CodecChoice(String text, @Nullable String dialect, long... tile) {
    String whole = text.strip();
    int colon = whole.startsWith("[") || whole.startsWith("{") ? -1 : whole.indexOf(':');
    this.name = colon < 0 ? whole : whole.substring(0, colon).strip();
    this.dialect = dialect;
    this.tile = tile.clone();
    for (String option : (colon < 0 ? "" : whole.substring(colon + 1)).split(",", -1)) {
      String[] parts = option.split("=", 2);
      if (!option.isBlank()
          && options.put(parts[0].strip(), parts.length == 2 ? parts[1].strip() : "") != null) {
        throw new IllegalArgumentException(name + " has the option " + parts[0].strip() + " twice");
      }
    }
  }

  /** The name, such as {@code blosc}. */
  public String name() {
    return name;
  }

  /** The library that the blocks are meant for, if one was named. */
  public Optional<String> dialect() {
    return Optional.ofNullable(dialect);
  }

  /** The tile's shape; empty if none was asked for. */
  public long[] tile() {
    return tile.clone();
  }

  /** Refuses any option other than these. */
  public void allowOnly(String... keys) {
    for (String key : options.keySet()) {
      if (!List.of(keys).contains(key)) {
        throw new IllegalArgumentException(
            name
                + " has no option '"
                + key
                + "'; it has "
                + (keys.length == 0 ? "none" : String.join(", ", keys)));
      }
    }
  }

  /** An option as it was typed; the empty string for a key without a value. */
  public Optional<String> text(String key) {
    return Optional.ofNullable(options.get(key));
  }

  /** An option that is one of some words, the first of which is the default. */
  public String word(String key, String... words) {
    String value = options.getOrDefault(key, words[0]);
    if (!List.of(words).contains(value)) {
      throw wrong(key, "one of " + String.join(", ", words));
    }
    return value;
  }

  /** An integer option within bounds. The suffixes {@code k} and {@code m} count in 1024s. */
  public int integer(String key, int fallback, int min, int max) {
    String text = options.get(key);
    if (text == null) {
      return fallback;
    }
    Matcher parts = Pattern.compile("(?i)([-+]?[0-9]{1,10})(?:(k)|(m))?(?:i?b)?").matcher(text);
    if (parts.matches()) {
      long value =
          Long.parseLong(parts.group(1))
              << (parts.group(2) != null ? 10 : parts.group(3) != null ? 20 : 0);
      if (value >= min && value <= max) {
        return (int) value;
      }
    }
    throw wrong(key, "an integer from " + min + " to " + max);
  }

  private IllegalArgumentException wrong(String key, String expected) {
    return new IllegalArgumentException(
        "the option "
            + key
            + " of "
            + name
            + " must be "
            + expected
            + ", not '"
            + options.get(key)
            + "'");
  }
}
