package io.github.asdf4j.internal.tree;

import io.github.asdf4j.UnsupportedFeatureException;
import java.util.HexFormat;
import java.util.Set;

/** The spelling of scalars, such that YAML 1.1 and 1.2 readers both get the value back. */
final class ScalarText {
  private static final Set<String> AMBIGUOUS = Set.of("y", "Y", "n", "N", "=", "<<");
  private static final String INDICATORS = "-?:,[]{}#&*!|>'\"%@`";
  private static final String FLOW_INDICATORS = ",[]{}:?";

  private ScalarText() {}

  /** Whether no reader takes the text, unquoted, for anything but a string. */
  static boolean looksLikeText(String text) {
    return !text.isEmpty()
        && !Scalars.startsLikeNumber(text)
        && !AMBIGUOUS.contains(text)
        && Scalars.resolve(null, text, true) instanceof String;
  }

  /** A float with a dot and a signed exponent, as YAML 1.1 needs. */
  static String real(double value) {
    if (!Double.isFinite(value)) {
      return Double.isNaN(value) ? ".nan" : value > 0 ? ".inf" : "-.inf";
    }
    String text = Double.toString(value);
    return text.contains("E-") ? text.replace('E', 'e') : text.replace("E", "e+");
  }

  static String complex(double real, double imaginary) {
    String second = complexPart(imaginary);
    return complexPart(real) + (second.startsWith("-") ? "" : "+") + second + "i";
  }

  private static String complexPart(double value) {
    return Double.isFinite(value) ? real(value) : real(value).replace(".", "");
  }

  /** Whether the syntax allows the text without quotes. */
  static boolean canBePlain(String text, boolean inFlow) {
    if (text.isEmpty()
        || !isPrintable(text, false)
        || text.startsWith("...")
        || text.startsWith("---")) {
      return false;
    }
    boolean signed = text.length() > 1 && text.charAt(0) == '-' && text.charAt(1) != ' ';
    if ((INDICATORS.indexOf(text.charAt(0)) >= 0 && !signed)
        || text.startsWith(" ")
        || text.endsWith(" ")
        || text.endsWith(":")
        || text.contains(": ")
        || text.contains(" #")) {
      return false;
    }
    for (int i = 0; inFlow && i < text.length(); i++) {
      if (FLOW_INDICATORS.indexOf(text.charAt(i)) >= 0) {
        return false;
      }
    }
    return true;
  }

  /** Whether a literal block holds the text with neither an indentation nor a keep indicator. */
  static boolean canBeLiteral(String text) {
    return !text.isBlank()
        && text.charAt(0) != ' '
        && text.charAt(0) != '\n'
        && !text.endsWith("\n\n")
        && isPrintable(text, true);
  }

  static String quoted(String text, boolean preferDouble) {
    if (!preferDouble && isPrintable(text, false)) {
      return "'" + text.replace("'", "''") + "'";
    }
    StringBuilder out = new StringBuilder("\"");
    text.codePoints().forEach(code -> out.append(escaped(code)));
    return out.append('"').toString();
  }

  private static String escaped(int code) {
    if (code >= Character.MIN_SURROGATE && code <= Character.MAX_SURROGATE) {
      throw new UnsupportedFeatureException(
          String.format("YAML cannot hold U+%04X, which is half of a surrogate pair", code));
    }
    return switch (code) {
      case '"' -> "\\\"";
      case '\\' -> "\\\\";
      case '\n' -> "\\n";
      case '\t' -> "\\t";
      default ->
          isPrintable(code)
              ? Character.toString(code)
              : "\\u" + HexFormat.of().toHexDigits((char) code);
    };
  }

  private static boolean isPrintable(String text, boolean lineFeeds) {
    int at = 0;
    while (at < text.length()) {
      int code = text.codePointAt(at);
      if (!isPrintable(code) && !(lineFeeds && code == '\n')) {
        return false;
      }
      at += Character.charCount(code);
    }
    return true;
  }

  private static boolean isPrintable(int code) {
    return code < 0xA0
        ? code >= ' ' && code < 0x7F
        : code != 0x2028
            && code != 0x2029
            && code != 0xFEFF
            && code != 0xFFFE
            && code != 0xFFFF
            && (code < Character.MIN_SURROGATE || code > Character.MAX_SURROGATE);
  }

  /** A tag in its shortest form, given that the handle {@code !} stands for ASDF's prefix. */
  static String tag(String tag) {
    if (tag.equals(Tags.BARE)) {
      return tag;
    }
    String prefix =
        tag.startsWith(Tags.ASDF) ? Tags.ASDF : tag.startsWith(Tags.YAML) ? Tags.YAML : "";
    String rest = tag.substring(prefix.length());
    if (!prefix.isEmpty() && !rest.isEmpty() && Pointers.percentEncode(rest, "/").equals(rest)) {
      return (prefix.equals(Tags.ASDF) ? "!" : "!!") + rest;
    }
    return "!<" + Pointers.percentEncode(tag, "/:,;?@&=+$!*'()[]") + ">";
  }
}
