package io.github.asdf4j.internal.tree;

import io.github.asdf4j.Complex;
import io.github.asdf4j.LimitExceededException;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The values of scalars, by YAML 1.1 as PyYAML applies it. Text without a value stays text. */
public final class Scalars {
  // Parsing a longer integer takes quadratic time; Python refuses them too.
  private static final int MAX_INTEGER_CHARACTERS = 4300;

  private Scalars() {}

  /** Compiled only for the rarer spellings. */
  private static final class Forms {
    static final Pattern DECIMAL = Pattern.compile("0|[1-9][0-9_]*+");
    static final Pattern OCTAL = Pattern.compile("0[0-7_]++");
    static final Pattern HEX = Pattern.compile("0x[0-9a-fA-F_]++");
    static final Pattern BINARY = Pattern.compile("0b[01_]++");
    static final Pattern BASE_60 = Pattern.compile("[1-9][0-9_]*+(?::[0-5]?[0-9])++");
    static final Pattern FLOAT =
        Pattern.compile("(?:[-+]?[0-9][0-9_]*+\\.|\\.[0-9])[0-9_]*+(?:[eE][-+][0-9]++)?");
    static final Pattern BASE_60_FLOAT =
        Pattern.compile("[-+]?[0-9][0-9_]*+(?::[0-5]?[0-9])++\\.[0-9_]*+");
    static final Pattern ANY_FLOAT =
        Pattern.compile("[-+]?(?:[0-9]++\\.?[0-9]*+|\\.[0-9]++)(?:[eE][-+]?[0-9]++)?");
    static final Pattern TIMESTAMP =
        Pattern.compile(
            "(\\d{4})-(\\d\\d?)-(\\d\\d?)(?:(?:[Tt]|[ \\t]++)(\\d\\d?):(\\d\\d):(\\d\\d)"
                + "(?:\\.(\\d*+))?(?:[ \\t]*+(Z|([-+])(\\d\\d?)(?::(\\d\\d))?))?)?");
    static final String PART =
        "(?:(?:[0-9]++\\.?[0-9]*+|\\.[0-9]++)(?:[eE][-+]?[0-9]++)?|(?i:inf|nan))";
    static final Pattern COMPLEX =
        Pattern.compile("(?:([-+]?" + PART + ")(?=[-+]|$))?(?:([-+]?" + PART + ")[iIjJ])?");
  }

  static @Nullable Object resolve(@Nullable String tag, String text, boolean plain) {
    if (tag == null ? plain : tag.equals(Tags.BARE)) {
      return implicit(text);
    } else if (tag == null) {
      return text;
    } else if (tag.equals(Tags.YAML + "null")) {
      return null;
    }
    Object forced =
        switch (tag) {
          case Tags.YAML + "int" -> integer(text);
          case Tags.YAML + "float" -> anyFloat(text);
          case Tags.YAML + "bool" ->
              implicit(text.toLowerCase(Locale.ROOT)) instanceof Boolean truth ? truth : null;
          case Tags.TIMESTAMP -> timestamp(text);
          case Tags.BINARY -> binary(text);
          case Tags.COMPLEX -> complex(text);
          default -> null;
        };
    return forced == null ? text : forced;
  }

  private static @Nullable Object implicit(String text) {
    return switch (text) {
      case "", "~", "null", "Null", "NULL" -> null;
      case "true", "True", "TRUE", "yes", "Yes", "YES", "on", "On", "ON" -> true;
      case "false", "False", "FALSE", "no", "No", "NO", "off", "Off", "OFF" -> false;
      case ".inf", ".Inf", ".INF", "+.inf", "+.Inf", "+.INF" -> Double.POSITIVE_INFINITY;
      case "-.inf", "-.Inf", "-.INF" -> Double.NEGATIVE_INFINITY;
      case ".nan", ".NaN", ".NAN" -> Double.NaN;
      default -> startsLikeNumber(text) ? Objects.requireNonNullElse(numeric(text), text) : text;
    };
  }

  /** Whether PyYAML takes a plain text for a typed value by its shape, and then fails on it. */
  static boolean hasShapeButNoValue(String text) {
    if (text.startsWith("-", 4) && text.length() >= "2000-01-01".length()) {
      return Forms.TIMESTAMP.matcher(text).matches() && timestamp(text) == null;
    }
    return text.equals("=") || (text.endsWith("_") && text.matches("[-+]?0[xb]_++"));
  }

  static boolean startsLikeNumber(String text) {
    char first = text.charAt(0);
    return (first >= '0' && first <= '9') || first == '-' || first == '+' || first == '.';
  }

  private static @Nullable Object numeric(String text) {
    if (isShortDecimal(text)) {
      return Long.parseLong(text);
    } else if (Forms.FLOAT.matcher(text).matches()) {
      return Double.parseDouble(text.replace("_", ""));
    } else if (Forms.BASE_60_FLOAT.matcher(text).matches()) {
      return base60Float(text.replace("_", ""));
    }
    Object integer = integer(text);
    // A date without a time needs two digits for both month and day.
    return integer != null || text.length() < "2000-01-01".length() ? integer : timestamp(text);
  }

  private static boolean isShortDecimal(String text) {
    int start = text.charAt(0) == '-' ? 1 : 0;
    int digits = text.length() - start;
    if (digits < 1 || digits > 18 || (digits > 1 && text.charAt(start) == '0')) {
      return false;
    }
    for (int i = start; i < text.length(); i++) {
      if (text.charAt(i) < '0' || text.charAt(i) > '9') {
        return false;
      }
    }
    return true;
  }

  private static @Nullable Object integer(String text) {
    String body = unsigned(text);
    if (body.length() > MAX_INTEGER_CHARACTERS
        && Stream.of(Forms.DECIMAL, Forms.OCTAL, Forms.HEX, Forms.BINARY, Forms.BASE_60)
            .anyMatch(form -> form.matcher(body).matches())) {
      throw new LimitExceededException(
          "the integer has "
              + body.length()
              + " characters, and the limit is "
              + MAX_INTEGER_CHARACTERS);
    }
    String digits = body.replace("_", "");
    BigInteger value;
    if (Forms.DECIMAL.matcher(body).matches()) {
      value = new BigInteger(digits);
    } else if (Forms.OCTAL.matcher(body).matches()) {
      value = new BigInteger(digits, 8);
    } else if (digits.length() > 2 && Forms.HEX.matcher(body).matches()) {
      value = new BigInteger(digits.substring(2), 16);
    } else if (digits.length() > 2 && Forms.BINARY.matcher(body).matches()) {
      value = new BigInteger(digits.substring(2), 2);
    } else if (Forms.BASE_60.matcher(body).matches()) {
      value = BigInteger.ZERO;
      for (String part : digits.split(":", -1)) {
        value = value.multiply(BigInteger.valueOf(60)).add(new BigInteger(part));
      }
    } else {
      return null;
    }
    value = text.startsWith("-") ? value.negate() : value;
    return value.bitLength() < 64 ? (Object) value.longValue() : value;
  }

  private static String unsigned(String text) {
    return text.startsWith("-") || text.startsWith("+") ? text.substring(1) : text;
  }

  private static double base60Float(String text) {
    String[] parts = unsigned(text).split(":", -1);
    double value = 0;
    double unit = 1;
    // From the right, as PyYAML adds them, so that the rounding agrees.
    for (int i = parts.length - 1; i >= 0; i--, unit *= 60) {
      value += Double.parseDouble(parts[i]) * unit;
    }
    return text.startsWith("-") ? -value : value;
  }

  /** A float in any usual spelling, such as {@code 1e5} or {@code nan}; null if it is none. */
  public static @Nullable Double anyFloat(String text) {
    String bare = text.replace("_", "");
    if (Forms.ANY_FLOAT.matcher(bare).matches()) {
      return Double.parseDouble(bare);
    } else if (Forms.BASE_60_FLOAT.matcher(bare).matches()) {
      return base60Float(bare);
    }
    return switch (unsigned(bare).toLowerCase(Locale.ROOT)) {
      case "inf", ".inf", "infinity" ->
          bare.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
      case "nan", ".nan" -> Double.NaN;
      default -> null;
    };
  }

  private static @Nullable Object timestamp(String text) {
    Matcher parts = Forms.TIMESTAMP.matcher(text);
    if (!parts.matches() || number(parts, 1) == 0) {
      return null;
    }
    try {
      LocalDate day = LocalDate.of(number(parts, 1), number(parts, 2), number(parts, 3));
      if (parts.group(4) == null) {
        return day;
      }
      String fraction = Objects.requireNonNullElse(parts.group(7), "") + "000000000";
      int nanos = Integer.parseInt(fraction.substring(0, 9));
      LocalDateTime time = day.atTime(number(parts, 4), number(parts, 5), number(parts, 6), nanos);
      if (parts.group(8) == null) {
        return time;
      }
      int seconds = 3600 * number(parts, 10) + 60 * number(parts, 11);
      return time.atOffset(
          ZoneOffset.ofTotalSeconds("-".equals(parts.group(9)) ? -seconds : seconds));
    } catch (DateTimeException e) {
      return null;
    }
  }

  private static int number(Matcher parts, int group) {
    String digits = parts.group(group);
    return digits == null ? 0 : Integer.parseInt(digits);
  }

  private static byte @Nullable [] binary(String text) {
    try {
      return Base64.getDecoder().decode(text.replaceAll("\\s", ""));
    } catch (IllegalArgumentException e) {
      return null;
    }
  }

  private static @Nullable Complex complex(String text) {
    boolean bracketed = text.startsWith("(") && text.endsWith(")");
    String bare = bracketed ? text.substring(1, text.length() - 1) : text;
    Matcher parts = Forms.COMPLEX.matcher(bare);
    if (bare.isEmpty() || !parts.matches()) {
      return null;
    }
    return new Complex(complexPart(parts.group(1)), complexPart(parts.group(2)));
  }

  private static double complexPart(@Nullable String text) {
    return text == null ? 0 : Objects.requireNonNull(anyFloat(text));
  }
}
