package io.github.asdf4j.astro.internal.fits;

import java.math.BigInteger;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One card of a FITS header.
 *
 * @param value a string, boolean or number; null if it is undefined. A card of commentary has its
 *     text here, and so has a value of any other kind.
 */
public record Card(String key, @Nullable Object value, String comment) {
  static final int BYTES = 80;
  private static final int KEY_BYTES = 8;
  private static final Pattern INTEGER = Pattern.compile("[-+]?[0-9]+");
  private static final Pattern REAL =
      Pattern.compile("[-+]?([0-9]+\\.?[0-9]*|\\.[0-9]+)([EDed][-+]?[0-9]+)?");

  static Card parse(String line) {
    String key = line.substring(0, KEY_BYTES).strip();
    String rest = line.substring(KEY_BYTES);
    boolean commentary = key.isEmpty() || key.equals("COMMENT") || key.equals("HISTORY");
    int equals = rest.indexOf('=');
    if (key.equals("HIERARCH") && equals > 0) {
      return valued(rest.substring(0, equals).strip(), rest.substring(equals + 1).strip());
    } else if (key.equals("CONTINUE") && rest.strip().startsWith("'")) {
      return valued(key, rest.strip());
    } else if (!commentary && equals == 0) {
      return valued(key, rest.substring(1).strip());
    }
    return new Card(key, rest.stripTrailing(), "");
  }

  private static Card valued(String key, String text) {
    int end = text.startsWith("'") ? closingQuote(text) : 0;
    if (end < 0) {
      return new Card(key, text, "");
    }
    int slash = text.indexOf('/', end);
    Object value =
        end > 0
            ? text.substring(1, end).replace("''", "'").stripTrailing()
            : unquoted(slash < 0 ? text : text.substring(0, slash).strip());
    return new Card(key, value, slash < 0 ? "" : text.substring(slash + 1).strip());
  }

  private static int closingQuote(String text) {
    int at = text.indexOf('\'', 1);
    while (at > 0 && text.startsWith("''", at)) {
      at = text.indexOf('\'', at + 2);
    }
    return at;
  }

  private static @Nullable Object unquoted(String text) {
    if (text.equals("T") || text.equals("F")) {
      return text.equals("T");
    } else if (INTEGER.matcher(text).matches()) {
      BigInteger value = new BigInteger(text);
      return value.bitLength() < Long.SIZE ? Long.valueOf(value.longValue()) : value;
    } else if (REAL.matcher(text).matches()) {
      return Double.valueOf(text.replace('D', 'E').replace('d', 'E'));
    }
    return text.isEmpty() ? null : text;
  }
}
