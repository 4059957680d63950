package io.github.asdf4j.convert.internal.text;

import io.github.asdf4j.Complex;
import io.github.asdf4j.internal.array.Elements;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** Spells single values, the same in every locale. */
public final class Values {
  private static final int MIN_PLAIN_EXPONENT = -4;
  private static final int MAX_PLAIN_EXPONENT = 15;

  private Values() {}

  /** A value of a scalar or of an array's element, with enough digits to read it back. */
  public static String spell(@Nullable Object value) {
    if (value instanceof Double || value instanceof Float) {
      return decimal(value.toString());
    } else if (value instanceof Complex complex) {
      return complex(complex.real(), complex.imaginary());
    } else if (value instanceof byte[] bytes) {
      return Base64.getEncoder().encodeToString(bytes);
    } else if (value instanceof LocalDateTime time) {
      return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time);
    } else if (value instanceof OffsetDateTime time) {
      return DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time);
    }
    return String.valueOf(value);
  }

  /** A complex number as Python reads it, from floats or doubles. */
  public static String complex(Object real, Object imaginary) {
    String second = spell(imaginary);
    return spell(real) + (second.startsWith("-") ? "" : "+") + second + "j";
  }

  /** Respells Java's digits in the style of Python, with the point that YAML 1.1 needs. */
  private static String decimal(String java) {
    int mark = java.indexOf('E');
    if (mark < 0) {
      return java.equals("NaN") ? "nan" : java.replace("Infinity", "inf");
    }
    int exponent = Integer.parseInt(java, mark + 1, java.length(), 10);
    if (exponent >= MIN_PLAIN_EXPONENT && exponent <= MAX_PLAIN_EXPONENT) {
      String plain = new BigDecimal(java).stripTrailingZeros().toPlainString();
      return plain.indexOf('.') < 0 ? plain + ".0" : plain;
    }
    int size = Math.abs(exponent);
    return java.substring(0, mark) + (exponent < 0 ? "e-" : "e+") + (size < 10 ? "0" : "") + size;
  }

  /** The value of a {@code uint64} with these bits. */
  public static Number unsigned(long bits) {
    return bits >= 0 ? Long.valueOf(bits) : BigInteger.valueOf(bits & Long.MAX_VALUE).setBit(63);
  }

  /** The value of a {@code float16} with these bits. */
  public static float half(short bits) {
    return Elements.halfToFloat(bits);
  }
}
