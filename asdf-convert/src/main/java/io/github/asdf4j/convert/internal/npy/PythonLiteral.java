package io.github.asdf4j.convert.internal.npy;

import io.github.asdf4j.DamagedFileException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Parses the Python values of a header: dictionaries, lists, tuples, strings, integers, booleans.
 */
final class PythonLiteral {
  private static final int MAX_DEPTH = 100;
  private static final Pattern WORD = Pattern.compile("(True)|(False)|(-?[0-9]{1,18})L?");

  private final String text;
  private int at;

  private PythonLiteral(String text) {
    this.text = text;
  }

  /** Gives maps, lists (also for tuples), strings, longs and booleans. */
  static Object parse(String text) {
    PythonLiteral parser = new PythonLiteral(text);
    Object value = parser.value(0);
    if (!text.substring(parser.at).isBlank()) {
      throw parser.malformed();
    }
    return value;
  }

  private Object value(int depth) {
    if (depth > MAX_DEPTH) {
      throw malformed();
    } else if (take("{")) {
      Map<String, Object> entries = new LinkedHashMap<>();
      while (hasItem("}", entries.isEmpty())) {
        if (!(value(depth + 1) instanceof String key)
            || !take(":")
            || entries.put(key, value(depth + 1)) != null) {
          throw malformed();
        }
      }
      return entries;
    } else if (take("[") || take("(")) {
      String end = text.charAt(at - 1) == '[' ? "]" : ")";
      List<Object> items = new ArrayList<>();
      while (hasItem(end, items.isEmpty())) {
        items.add(value(depth + 1));
      }
      return items;
    } else if (take("'") || take("\"") || take("u'") || take("u\"")) {
      return string(text.charAt(at - 1));
    }
    Matcher word = WORD.matcher(text).region(at, text.length());
    if (!word.lookingAt()) {
      throw malformed();
    }
    at = word.end();
    return word.group(3) == null
        ? (Object) (word.group(1) != null)
        : (Object) Long.valueOf(word.group(3));
  }

  private boolean hasItem(String end, boolean first) {
    boolean separated = first || take(",");
    if (take(end)) {
      return false;
    } else if (!separated) {
      throw malformed();
    }
    return true;
  }

  private String string(char quote) {
    StringBuilder string = new StringBuilder();
    for (char c = next(); c != quote; c = next()) {
      string.appendCodePoint(c == '\\' ? escaped() : c);
    }
    return string.toString();
  }

  private int escaped() {
    char c = next();
    return switch (c) {
      case '\\', '\'', '"' -> c;
      case 'n' -> '\n';
      case 'r' -> '\r';
      case 't' -> '\t';
      case 'x' -> codePoint(2);
      case 'u' -> codePoint(4);
      case 'U' -> codePoint(8);
      default -> throw malformed();
    };
  }

  private int codePoint(int digits) {
    int point = 0;
    for (int i = 0; i < digits; i++) {
      int digit = Character.digit(next(), 16);
      point = point * 16 + digit;
      if (digit < 0 || point > Character.MAX_CODE_POINT) {
        throw malformed();
      }
    }
    return point;
  }

  private char next() {
    if (at == text.length()) {
      throw malformed();
    }
    return text.charAt(at++);
  }

  private boolean take(String token) {
    while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
    boolean found = text.startsWith(token, at);
    at += found ? token.length() : 0;
    return found;
  }

  private DamagedFileException malformed() {
    return new DamagedFileException("the .npy header is malformed at character " + at);
  }
}
