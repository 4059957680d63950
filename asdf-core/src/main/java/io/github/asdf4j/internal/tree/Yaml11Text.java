package io.github.asdf4j.internal.tree;

import io.github.asdf4j.UnsupportedFeatureException;
import java.util.BitSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Carries what PyYAML reads and a YAML 1.2 parser does not through such a parser. Each such thing
 * is swapped for a private character, and put back in each scalar once its style is known.
 */
final class Yaml11Text {
  private static final char LINE = '\u2028';
  private static final char PARAGRAPH = '\u2029';
  private static final char NEXT_LINE = '\u0085';
  private static final String BREAKS = "\n" + LINE + PARAGRAPH;
  private static final char FIRST_PRIVATE = '\uE000';
  private static final char LAST_PRIVATE = '\uF8FF';

  // The marks, counted from the first. Those for the three BREAKS come before these.
  private static final int ESCAPED_LINE = 3;
  private static final int ESCAPED_PARAGRAPH = 4;
  private static final int DASH = 5;
  private static final int END_OF_ALIAS = 6;
  private static final int MARKS = 7;

  private final String text;

  /** The first mark, or 0 if the text has none. */
  private final char mark;

  /**
   * Prepares a text.
   *
   * @param thorough whether to look for what is slow to find, and makes a parse fail if it is there
   */
  Yaml11Text(String yaml, boolean thorough) {
    String fed = yaml.replace(NEXT_LINE, '\n');
    boolean needed =
        thorough
            || yaml.contains("\\L")
            || yaml.contains("\\P")
            || yaml.indexOf(LINE) >= 0
            || yaml.indexOf(PARAGRAPH) >= 0;
    mark = needed ? unusedMark(yaml) : 0;
    String hidden = needed ? hideBreaks(hideEscapes(fed)) : fed;
    text =
        thorough
            ? hidden
                .replaceAll("(?<=[\\[{,\\s])-(?=[,\\]}])", markAt(DASH))
                .replaceAll(
                    "(?<=[\\[{,\\s])(\\*[\\w-]++)(?=:\\s)", "$1" + markAt(END_OF_ALIAS) + " ")
            : hidden;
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
    throw new UnsupportedFeatureException("the tree uses nearly every private-use character");
  }

  private String hideEscapes(String yaml) {
    StringBuilder out = new StringBuilder(yaml.length());
    boolean escaped = false;
    for (int i = 0; i < yaml.length(); i++) {
      char c = yaml.charAt(i);
      if (escaped && (c == 'L' || c == 'P')) {
        out.setCharAt(
            out.length() - 1, (char) (mark + (c == 'L' ? ESCAPED_LINE : ESCAPED_PARAGRAPH)));
      } else {
        out.append(c);
      }
      escaped = c == '\\' && !escaped;
    }
    return out.toString();
  }

  /** A run of breaks with a Unicode one among them becomes a mark for each, then as many feeds. */
  private String hideBreaks(String yaml) {
    return Pattern.compile("[\r" + BREAKS + "]++")
        .matcher(yaml)
        .replaceAll(
            found -> {
              String run = found.group().replace("\r\n", "\n").replace('\r', '\n');
              if (run.indexOf(LINE) < 0 && run.indexOf(PARAGRAPH) < 0) {
                return run;
              }
              if (run.length() > 1 && followsBlockHeader(yaml, found.start())) {
                throw new UnsupportedFeatureException(
                    "a block scalar starts with the line break U+2028 or U+2029");
              }
              StringBuilder marks = new StringBuilder();
              run.chars().forEach(c -> marks.append(markAt(BREAKS.indexOf(c))));
              return marks + "\n".repeat(run.length());
            });
  }

  /** There, the marks would be taken for a part of the header or of its comment. */
  private static boolean followsBlockHeader(String yaml, int end) {
    int start = end;
    while (start > 0 && BREAKS.indexOf(yaml.charAt(start - 1)) < 0) {
      start--;
    }
    return Pattern.compile("(?:[:?-]|!\\S*+) +[|>][-+1-9]{0,2}(?: ++(?:#.*)?)?$")
        .matcher(yaml.substring(start, end))
        .find();
  }

  String restore(String value, Style style, boolean folded) {
    if (mark == 0) {
      return value;
    }
    boolean escapes = style == Style.DOUBLE_QUOTED;
    return restoreBreaks(value, style, folded)
        .replace(markAt(ESCAPED_LINE), escapes ? String.valueOf(LINE) : "\\L")
        .replace(markAt(ESCAPED_PARAGRAPH), escapes ? String.valueOf(PARAGRAPH) : "\\P")
        .replace(markAt(DASH), "-")
        .replace(markAt(END_OF_ALIAS) + " ", "")
        .replace(markAt(END_OF_ALIAS), "");
  }

  /** The feeds that the parser left after the marks show whether it folded or chomped the run. */
  private String restoreBreaks(String value, Style style, boolean folded) {
    StringBuilder out = new StringBuilder(value.length());
    int at = 0;
    while (at < value.length()) {
      StringBuilder run = new StringBuilder();
      for (; at < value.length() && isBreakMark(value.charAt(at)); at++) {
        run.append(BREAKS.charAt(value.charAt(at) - mark));
      }
      if (run.isEmpty()) {
        out.append(value.charAt(at++));
        continue;
      }
      int feeds = 0;
      for (; feeds < run.length() && value.startsWith("\n", at); at++) {
        feeds++;
      }
      boolean chomped = at == value.length() && (style == Style.BLOCK || style == Style.PLAIN);
      if (feeds == run.length() || chomped || !folded) {
        out.append(run, 0, feeds);
      } else {
        // Only a line feed is folded away; a Unicode break stays, and no space stands for it.
        out.append(run, run.charAt(0) == '\n' ? 1 : 0, run.length());
        at += run.length() == 1 && value.startsWith(" ", at) ? 1 : 0;
      }
    }
    return out.toString();
  }

  private boolean isBreakMark(char c) {
    return c >= mark && c < mark + BREAKS.length();
  }

  private String markAt(int index) {
    return String.valueOf((char) (mark + index));
  }
}
