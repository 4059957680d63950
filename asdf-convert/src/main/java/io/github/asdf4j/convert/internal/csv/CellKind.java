package io.github.asdf4j.convert.internal.csv;

import io.github.asdf4j.Complex;
import io.github.asdf4j.Datatype.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the text of a cell looks like, and the value that it stands for. */
enum CellKind {
  /** An integer that a double holds too. */
  INTEGER,
  /** A larger one of 64 bits, which must not become a float. */
  LONG,
  /** One that only {@code uint64} holds. */
  UNSIGNED,
  DECIMAL,
  DECIMAL_COMMA,
  COMPLEX,
  BOOLEAN,
  TIME,
  ZONED_TIME,
  /** A word for a missing value. */
  GAP,
  TEXT;

  static final Set<CellKind> INTEGERS = Set.of(INTEGER, LONG, UNSIGNED);

  private static final long NO_TIME = Long.MIN_VALUE;
  private static final String DIGITS = "(?:\\d++\\.?+\\d*+|\\.\\d++)(?:e[-+]?\\d++)?+";
  private static final String REAL = "(?:" + DIGITS + "|nan|inf(?:inity)?+)";
  private static final Pattern NUMBER = Pattern.compile("(?i)[-+]?" + REAL);
  private static final Pattern PAIR =
      Pattern.compile("(?i)\\(?+(?:([-+]?" + REAL + ")(?=[-+]))?([-+]?" + REAL + ")j\\)?");
  private static final Pattern WHOLE = Pattern.compile("([-+]?\\d{16,20})\\.0*");
  private static final Pattern NOT_ZERO = Pattern.compile("[-+0.]*+[1-9]");
  private static final Pattern ISO =
      Pattern.compile(
          "(\\d{4})-(\\d\\d)-(\\d\\d)(?:[T ](\\d\\d):(\\d\\d)(?::(\\d\\d)(?:\\.(\\d{1,6})0*+)?)?"
              + "(Z|[-+]\\d\\d(?::?\\d\\d)?)?)?");
  private static final Set<String> GAPS =
      Set.of("NA", "N/A", "n/a", "#N/A", "<NA>", "NULL", "null", "None", "NaT", "\\N", "--");

  static CellKind of(String text) {
    int start = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
    int end = start;
    while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
      end++;
    }
    if (end == 4 && text.startsWith("-", end)) {
      Matcher time = ISO.matcher(text);
      if (time.matches() && micros(time) != NO_TIME) {
        return time.group(8) == null ? TIME : ZONED_TIME;
      }
    }
    if (end - start > 1 && text.charAt(start) == '0') {
      return TEXT;
    } else if (end > start && end == text.length()) {
      return end - start < 16 ? INTEGER : end - start > 20 ? TEXT : ofLarge(new BigInteger(text));
    } else if (isDouble(text)) {
      return DECIMAL;
    } else if (text.startsWith(",", end) && end > start && isDouble(text.replace(',', '.'))) {
      return DECIMAL_COMMA;
    } else if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
      return BOOLEAN;
    } else if (text.startsWith("(") && text.endsWith("j)") && PAIR.matcher(text).matches()) {
      return COMPLEX;
    }
    return isGap(text) ? GAP : TEXT;
  }

  static boolean isGap(String text) {
    return GAPS.contains(text);
  }

  private static CellKind ofLarge(BigInteger value) {
    if (value.bitLength() < Long.SIZE) {
      return value.bitLength() <= 53 ? INTEGER : LONG;
    }
    return value.signum() > 0 && value.bitLength() == Long.SIZE ? UNSIGNED : TEXT;
  }

  /** False for a number beyond a double's range, and for an identifier with {@code .0} added. */
  private static boolean isDouble(String text) {
    if (!NUMBER.matcher(text).matches()) {
      return false;
    } else if (text.length() > 300 || text.indexOf('e') > 0 || text.indexOf('E') > 0) {
      double value = Double.parseDouble(text);
      return value == 0 ? !NOT_ZERO.matcher(text).lookingAt() : Double.isFinite(value);
    } else if (text.indexOf('.') < 16 || !WHOLE.matcher(text).matches()) {
      return true;
    }
    return new BigDecimal(text).compareTo(new BigDecimal(Double.parseDouble(text))) == 0;
  }

  /** The microseconds since 1970 of a {@link #TIME} or {@link #ZONED_TIME}. */
  static long micros(String text) {
    Matcher time = ISO.matcher(text);
    return time.matches() ? micros(time) : NO_TIME;
  }

  private static long micros(Matcher time) {
    int[] parts = new int[6];
    Arrays.setAll(parts, i -> time.group(i + 1) == null ? 0 : Integer.parseInt(time.group(i + 1)));
    String fraction = Objects.requireNonNullElse(time.group(7), "") + "000000";
    try {
      ZoneOffset zone = ZoneOffset.of(Objects.requireNonNullElse(time.group(8), "Z"));
      LocalDateTime utc =
          LocalDateTime.of(parts[0], parts[1], parts[2], parts[3], parts[4], parts[5])
              .minusSeconds(zone.getTotalSeconds());
      return utc.getYear() < 0 || utc.getYear() > 9999
          ? NO_TIME
          : utc.toEpochSecond(ZoneOffset.UTC) * 1_000_000 + Integer.parseInt(fraction, 0, 6, 10);
    } catch (DateTimeException e) {
      return NO_TIME;
    }
  }

  /** The value of a number or boolean of a known kind, or null if the text is not one. */
  static @Nullable Object value(String text, Kind kind) {
    if (kind == Kind.BOOL8) {
      boolean isTrue = text.equalsIgnoreCase("true") || text.equals("1");
      boolean isFalse = text.equalsIgnoreCase("false") || text.equals("0");
      return (isTrue || isFalse) ? isTrue : null;
    } else if (kind.isInteger()) {
      try {
        return text.length() > 40 ? null : new BigInteger(text);
      } catch (NumberFormatException e) {
        return null;
      }
    } else if (NUMBER.matcher(text).matches()) {
      return real(text, kind);
    }
    Matcher pair = PAIR.matcher(text);
    return kind.isComplex() && pair.matches()
        ? new Complex(
            real(Objects.requireNonNullElse(pair.group(1), "0"), kind), real(pair.group(2), kind))
        : null;
  }

  /** A single float is parsed as one, since going through a double would round twice. */
  private static double real(String text, Kind kind) {
    if (text.charAt(text.length() - 1) > '9') {
      double infinity = text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
      return text.endsWith("n") || text.endsWith("N") ? Double.NaN : infinity;
    } else if (kind == Kind.FLOAT32 || kind == Kind.COMPLEX64) {
      float single = Float.parseFloat(text);
      return Float.isFinite(single) ? single : Double.parseDouble(text);
    }
    return Double.parseDouble(text);
  }
}
