package io.github.asdf4j.astro.internal.expression;

import io.github.asdf4j.Datatype.Kind;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Locale;

/** The values of literals, which depend on the column that they stand beside. */
final class Literals {
  private static final int HALF_MIN_EXPONENT = -14;
  private static final int HALF_FRACTION_BITS = 10;

  private Literals() {}

  /** A {@code BigInteger} or a {@code Double}. */
  static Number number(String text) {
    String lower = text.toLowerCase(Locale.ROOT);
    if (lower.contains("0x")) {
      return new BigInteger(lower.replace("0x", ""), 16);
    }
    return lower.matches("-?[0-9]+") ? new BigInteger(lower) : (Number) Double.valueOf(lower);
  }

  /** The nearest value of a narrow float type, so that a value is found as it was printed. */
  static double rounded(String text, Kind kind) {
    Number number = number(text);
    double exact = number.doubleValue();
    if (kind == Kind.FLOAT16) {
      int shift = HALF_FRACTION_BITS - Math.max(HALF_MIN_EXPONENT, Math.getExponent(exact));
      return Double.isFinite(exact)
          ? Math.scalb(Math.rint(Math.scalb(exact, shift)), -shift)
          : exact;
    }
    float nearest = number instanceof Double ? Float.parseFloat(text) : number.floatValue();
    return Float.isInfinite(nearest) ? exact : nearest;
  }

  /** Nanoseconds since the start of 1970, of an ISO date with or without a time of day. */
  static BigInteger nanoseconds(String text) {
    String iso = text.strip().toUpperCase(Locale.ROOT).replace(' ', 'T').replaceFirst("Z$", "");
    LocalDateTime time =
        iso.contains("T") ? LocalDateTime.parse(iso) : LocalDate.parse(iso).atStartOfDay();
    return BigInteger.valueOf(time.toEpochSecond(ZoneOffset.UTC))
        .multiply(BigInteger.valueOf(1_000_000_000))
        .add(BigInteger.valueOf(time.toLocalTime().toNanoOfDay() % 1_000_000_000));
  }
}
