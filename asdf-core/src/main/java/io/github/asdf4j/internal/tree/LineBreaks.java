package io.github.asdf4j.internal.tree;

import io.github.asdf4j.UnsupportedFeatureException;
import java.util.BitSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Carries YAML 1.1's Unicode line breaks through a YAML 1.2 parser. The escapes {@code \L} and
 * {@code \P} and the raw breaks are swapped for private characters, and put back in each scalar
 * once its style is known.
 */
final class LineBreaks {
  private static final char LINE = '\u2028';
  private static final char PARAGRAPH = '\u2029';
  private static final char NEXT_LINE = '\u0085';
  private static final int MARKS = 4;
  private static final char FIRST_PRIVATE = '\uE000';
  private static final char LAST_PRIVATE = '\uF8FF';

  private final String text;

  /** The first of four marks: escaped line, escaped paragraph, raw line, raw paragraph; or 0. */
  private final char mark;

  LineBreaks(String yaml) {
    boolean needed =
        yaml.contains("\\L")
            || yaml.contains("\\P")
            || yaml.indexOf(LINE) >= 0
            || yaml.indexOf(PARAGRAPH) >= 0;
    mark = needed ? unusedMark(yaml) : 0;
    text = (needed ? hide(yaml, mark) : yaml).replace(NEXT_LINE, '\n');
  }

  /** The YAML to parse. */
  String text() {
    return text;
  }

  private static char unusedMark(String yaml) {
    BitSet used = new BitSet();
    yaml.chars().forEach(used::set);
    Matcher escapes = Pattern.compile("\\\\(?:u|U0000)(\\p{XDigit}{4})").matcher(yaml);
    while (escapes.find()) {
      used.set(Integer.parseInt(escapes.group(1), 16));
    }
    for (int first = FIRST_PRIVATE; first + MARKS <= LAST_PRIVATE; first++) {
      if (used.get(first, first + MARKS).isEmpty()) {
        return (char) first;
      }
    }
    throw new UnsupportedFeatureException(
        "the tree has Unicode line breaks beside nearly every private-use character");
  }

  private static String hide(String yaml, char mark) {
    StringBuilder out = new StringBuilder(yaml.length());
    boolean escaped = false;
    for (int i = 0; i < yaml.length(); i++) {
      char c = yaml.charAt(i);
      if (escaped && (c == 'L' || c == 'P')) {
        out.setCharAt(out.length() - 1, (char) (mark + (c == 'L' ? 0 : 1)));
      } else if (c == LINE || c == PARAGRAPH) {
        // A real break follows, so that the parser drops the next line's indentation.
        out.append((char) (mark + (c == LINE ? 2 : 3))).append('\n');
      } else {
        out.append(c);
      }
      escaped = c == '\\' && !escaped;
    }
    return out.toString();
  }

  String restore(String value, boolean doubleQuoted, boolean literal) {
    if (mark == 0) {
      return value;
    }
    String restored =
        value
            .replace(markAt(0), doubleQuoted ? String.valueOf(LINE) : "\\L")
            .replace(markAt(1), doubleQuoted ? String.valueOf(PARAGRAPH) : "\\P");
    String added = literal ? "\n" : " ";
    return restored
        .replace(markAt(2) + added, markAt(2))
        .replace(markAt(3) + added, markAt(3))
        .replace((char) (mark + 2), LINE)
        .replace((char) (mark + 3), PARAGRAPH);
  }

  private String markAt(int index) {
    return String.valueOf((char) (mark + index));
  }
}
