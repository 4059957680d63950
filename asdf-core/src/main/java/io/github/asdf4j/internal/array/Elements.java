package io.github.asdf4j.internal.array;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.asdf4j.Complex;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.Datatype.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Single values to and from the bytes of an element, in the buffer's byte order. */
public final class Elements {
  private Elements() {}

  /** An integer of any width; a {@code uint64} as its bit pattern. */
  public static long getInteger(Kind kind, ByteBuffer bytes, int at) {
    return switch (kind) {
      case INT8 -> bytes.get(at);
      case UINT8, BOOL8 -> bytes.get(at) & 0xFF;
      case INT16 -> bytes.getShort(at);
      case UINT16 -> bytes.getChar(at);
      case INT32 -> bytes.getInt(at);
      case UINT32 -> bytes.getInt(at) & 0xFFFFFFFFL;
      default -> bytes.getLong(at);
    };
  }

  /** The value of a {@code uint64} with these bits. */
  public static Number unsigned(long bits) {
    return bits >= 0 ? Long.valueOf(bits) : BigInteger.valueOf(bits & Long.MAX_VALUE).setBit(63);
  }

  /** A float, or an integer of up to 32 bits. */
  public static double getReal(Kind kind, ByteBuffer bytes, int at) {
    return switch (kind) {
      case FLOAT16 -> halfToFloat(bytes.getShort(at));
      case FLOAT32 -> bytes.getFloat(at);
      case FLOAT64 -> bytes.getDouble(at);
      default -> (double) getInteger(kind, bytes, at);
    };
  }

  /** The type of the parts of a complex number. */
  public static Kind partOf(Kind complex) {
    return complex == Kind.COMPLEX64 ? Kind.FLOAT32 : Kind.FLOAT64;
  }

  public static String getString(Datatype datatype, ByteBuffer bytes, int at) {
    boolean wide = datatype.kind() == Kind.UCS4;
    int length = datatype.length();
    while (length > 0
        && (wide ? bytes.getInt(at + 4 * (length - 1)) : bytes.get(at + length - 1)) == 0) {
      length--;
    }
    if (!wide) {
      return decode(bytes.slice(at, length));
    }
    StringBuilder text = new StringBuilder(length);
    for (int i = 0; i < length; i++) {
      int code = bytes.getInt(at + 4 * i);
      if (!Character.isValidCodePoint(code)) {
        throw new DamagedFileException(
            "a string holds 0x" + Integer.toHexString(code) + ", which is not a Unicode character");
      }
      text.appendCodePoint(code);
    }
    return text.toString();
  }

  /** The bytes of an {@code ascii} element as UTF-8 or, if they are not that, as Latin-1. */
  private static String decode(ByteBuffer element) {
    byte[] bytes = new byte[element.remaining()];
    element.get(bytes);
    String text = new String(bytes, UTF_8);
    boolean sound = text.indexOf('\ufffd') < 0 || Arrays.equals(text.getBytes(UTF_8), bytes);
    return sound ? text : new String(bytes, ISO_8859_1);
  }

  public static float halfToFloat(short half) {
    int sign = (half & 0x8000) << 16;
    int magnitude = half & 0x7FFF;
    int bits;
    if (magnitude >= 0x7C00) {
      bits = 0x7F800000 | (magnitude << 13);
    } else if (magnitude >= 0x0400) {
      bits = (magnitude << 13) + ((127 - 15) << 23);
    } else {
      bits = Float.floatToRawIntBits(magnitude * 0x1p-24f);
    }
    return Float.intBitsToFloat(sign | bits);
  }

  /** The nearest half float, ties to even. */
  public static short toHalf(double value) {

    int exponent = Math.min(16, Math.max(-14, Math.getExponent(value)));
    double steps = Math.rint(Math.scalb(Math.abs(value), 10 - exponent));
    int magnitude =
        Double.isNaN(value) ? 0x7E00 : (int) Math.min(0x7C00, ((exponent + 14) << 10) + steps);
    return (short) (Double.doubleToRawLongBits(value) < 0 ? 0x8000 | magnitude : magnitude);
  }

  /**
   * Appends a value as one element. Floats are rounded to the nearest; for any other loss it
   * returns false.
   */
  public static boolean put(Object given, Datatype datatype, ByteBuffer bytes) {
    Kind kind = datatype.kind();
    Object value = given instanceof Boolean truth ? (Object) (truth ? 1L : 0L) : given;
    if (kind.isString()) {
      return value instanceof String text && putString(text, datatype, bytes);
    } else if (kind.isComplex() && value instanceof Complex z) {
      return putReal(z.real(), partOf(kind), bytes) && putReal(z.imaginary(), partOf(kind), bytes);
    } else if (!(value instanceof Number number) || kind == Kind.RECORD) {
      return false;
    } else if (kind.isComplex()) {
      return put(new Complex(number.doubleValue(), 0), datatype, bytes);
    } else if (kind.isFloat()) {
      return putReal(number.doubleValue(), kind, bytes);
    } else {
      return putInteger(number, datatype, bytes);
    }
  }

  private static boolean putReal(double value, Kind kind, ByteBuffer bytes) {
    int at = bytes.position();
    switch (kind) {
      case FLOAT16 -> bytes.putShort(toHalf(value));
      case FLOAT32 -> bytes.putFloat((float) value);
      default -> bytes.putDouble(value);
    }
    return Double.isInfinite(value) == Double.isInfinite(getReal(kind, bytes, at));
  }

  private static boolean putInteger(Number number, Datatype datatype, ByteBuffer bytes) {
    BigInteger value;
    if (number instanceof BigInteger big) {
      value = big;
    } else if (number instanceof Long small) {
      value = BigInteger.valueOf(small);
    } else if (Double.isFinite(number.doubleValue())
        && number.doubleValue() == Math.rint(number.doubleValue())) {
      value =
          (number instanceof BigDecimal exact ? exact : new BigDecimal(number.doubleValue()))
              .toBigInteger();
    } else {
      return false;
    }
    boolean truth = datatype.kind() == Kind.BOOL8;
    boolean signed = !truth && !datatype.kind().isUnsigned();
    int bits = truth ? 1 : 8 * datatype.size() - (signed ? 1 : 0);
    if (value.bitLength() > bits || (value.signum() < 0 && !signed)) {
      return false;
    }
    switch (datatype.size()) {
      case 1 -> bytes.put(value.byteValue());
      case 2 -> bytes.putShort(value.shortValue());
      case 4 -> bytes.putInt(value.intValue());
      default -> bytes.putLong(value.longValue());
    }
    return true;
  }

  private static boolean putString(String text, Datatype datatype, ByteBuffer bytes) {
    int at = 0;
    for (int i = 0; i < datatype.length(); i++) {
      int code = at < text.length() ? text.codePointAt(at) : 0;
      at += Character.charCount(code);
      if (datatype.kind() == Kind.UCS4) {
        bytes.putInt(code);
      } else if (code <= 0xFF) {
        bytes.put((byte) code);
      } else {
        return false;
      }
    }
    return at >= text.length();
  }
}
