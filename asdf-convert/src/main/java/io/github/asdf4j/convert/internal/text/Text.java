package io.github.asdf4j.convert.internal.text;

import java.util.HexFormat;

/** Makes text from a file harmless to a terminal. */
public final class Text {
  private Text() {}

  /** The text on one line, with escapes for control characters. */
  public static String safe(String text) {
    return escape(text, false, "");
  }

  /** As {@link #safe}, but line feeds and tabs stay. */
  public static String safeLines(String text) {
    return escape(text, false, "\n\t");
  }

  /** A string in double quotes, which both JSON and YAML read. */
  public static String quote(String text) {
    return '"' + escape(text, true, "") + '"';
  }

  /** The text, cut to a number of characters. */
  public static String shorten(String text, int width) {
    if (width(text) <= width) {
      return text;
    }
    return text.substring(0, text.offsetByCodePoints(0, width - 1)) + "…";
  }

  /** The number of characters. */
  public static int width(String text) {
    return text.codePointCount(0, text.length());
  }

  private static String escape(String text, boolean quoted, String kept) {
    StringBuilder escaped = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); ) {
      int point = text.codePointAt(i);
      i += Character.charCount(point);
      if (quoted && (point == '"' || point == '\\')) {
        escaped.append('\\').append((char) point);
      } else if (isControl(point) && kept.indexOf(point) < 0) {
        escaped.append(
            switch (point) {
              case '\n' -> "\\n";
              case '\r' -> "\\r";
              case '\t' -> "\\t";
              default -> "\\u" + HexFormat.of().toHexDigits((char) point);
            });
      } else {
        escaped.appendCodePoint(point);
      }
    }
    return escaped.toString();
  }

  private static boolean isControl(int point) {
    return Character.isISOControl(point)
        || (point >= 0x2028 && point <= 0x202e) // line breaks and changes of direction
        || (point >= 0x2066 && point <= 0x2069) // isolates of direction
        || (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE)
        || point == 0xfeff;
  }
}
