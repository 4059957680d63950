package io.github.asdf4j.cli.shell;

import io.github.asdf4j.internal.text.Spelling;

/** Makes text from a file harmless to a terminal. */
public final class Text {
  private Text() {}

  /** The text on one line, with escapes for control characters. */
  public static String safe(String text) {
    return Spelling.escape(text, false, "");
  }

  /** As {@link #safe}, but line feeds and tabs stay. */
  public static String safeLines(String text) {
    return Spelling.escape(text, false, "\n\t");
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
}
