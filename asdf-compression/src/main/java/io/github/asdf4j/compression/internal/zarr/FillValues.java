package io.github.asdf4j.compression.internal.zarr;

import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.internal.array.Elements;
import io.github.asdf4j.internal.array.Encoding;
import io.github.asdf4j.internal.io.Memory;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The value of missing chunks, between its JSON form and the bytes of one element. */
final class FillValues {
  private FillValues() {}

  /**
   * The first bytes of the element in its stored order. The rest are zero, and are left out because
   * an element may be of any size.
   */
  static byte[] parse(@Nullable Object value, Encoding encoding) {
    Datatype type = encoding.datatype();
    if (value == null) {
      return new byte[0];
    }
    byte[] bytes =
        switch (type.kind()) {
          case ASCII -> base64(value, type);
          case RECORD ->
              value instanceof Map<?, ?> fields ? record(fields, encoding) : base64(value, type);
          case UCS4 -> text(value, type, encoding.big());
          case COMPLEX64, COMPLEX128 -> complex(value, type, encoding.big());
          case FLOAT16, FLOAT32, FLOAT64 ->
              word(floatBits(value, type.size(), type), type.size(), encoding.big());
          default -> word(integer(value, type), type.size(), encoding.big());
        };
    if (bytes.length > type.size()) {
      throw wrong(value, type);
    }
    return bytes;
  }

  /** Ends with the last field that is not zero, since a field may claim any size. */
  private static byte[] record(Map<?, ?> values, Encoding encoding) {
    List<Datatype.Field> fields = encoding.datatype().fields();
    byte[] bytes = new byte[0];
    for (int i = 0; i < fields.size(); i++) {
      String name = fields.get(i).name();
      byte[] field = parse(values.get(name), encoding.fields().get(i));
      if (!Arrays.equals(field, new byte[field.length])) {
        int offset = Objects.requireNonNull(encoding.places().get(name)).offset();
        byte[] longer = Memory.allocate((long) offset + field.length, byte[]::new);
        System.arraycopy(bytes, 0, longer, 0, bytes.length);
        System.arraycopy(field, 0, longer, offset, field.length);
        bytes = longer;
      }
    }
    return bytes;
  }

  private static byte[] base64(Object value, Datatype type) {
    if (value instanceof String text) {
      try {
        return Base64.getDecoder().decode(text);
      } catch (IllegalArgumentException e) {
        throw wrong(value, type);
      }
    }
    return legacyZero(value, type);
  }

  private static byte[] text(Object value, Datatype type, boolean big) {
    if (value instanceof String text) {
      int[] points = text.codePoints().toArray();
      ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * points.length);
      bytes.order(big ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN).asIntBuffer().put(points);
      return bytes.array();
    }
    return legacyZero(value, type);
  }

  /** Early zarr-python wrote 0 for every type. */
  private static byte[] legacyZero(Object value, Datatype type) {
    if (Fields.isInteger(value) && ((Number) value).longValue() == 0) {
      return new byte[0];
    }
    throw wrong(value, type);
  }

  private static byte[] complex(Object value, Datatype type, boolean big) {
    List<?> parts = value instanceof List<?> list ? list : List.of(value, 0);
    if (parts.size() != 2) {
      throw wrong(value, type);
    }
    int half = type.size() / 2;
    ByteBuffer bytes = ByteBuffer.allocate(type.size());
    parts.forEach(part -> bytes.put(word(floatBits(part, half, type), half, big)));
    return bytes.array();
  }

  private static long integer(Object value, Datatype type) {
    if (value instanceof Boolean flag) {
      return flag ? 1 : 0;
    } else if (value.equals("NaT") && type.kind() == Datatype.Kind.INT64) {
      return Long.MIN_VALUE;
    } else if (value instanceof Number number && number.doubleValue() % 1 == 0) {
      BigInteger whole =
          number instanceof Double
              ? new BigDecimal(number.doubleValue()).toBigInteger()
              : new BigInteger(number.toString());
      int bits = type.kind() == Datatype.Kind.BOOL8 ? 1 : Byte.SIZE * type.size();
      boolean signed = type.kind().isInteger() && !type.kind().isUnsigned();
      if (signed ? whole.bitLength() < bits : whole.signum() >= 0 && whole.bitLength() <= bits) {
        return whole.longValue();
      }
    }
    throw wrong(value, type);
  }

  private static long floatBits(@Nullable Object value, int size, Datatype type) {
    double number;
    if (value instanceof Number given) {
      number = given.doubleValue();
    } else if (value instanceof String text && text.matches("NaN|-?Infinity")) {
      number = Double.parseDouble(text);
    } else if (value instanceof String text && text.matches("0x\\p{XDigit}{" + 2 * size + "}")) {
      return Long.parseUnsignedLong(text.substring(2), 16);
    } else {
      throw wrong(value, type);
    }
    return switch (size) {
      case Double.BYTES -> Double.doubleToLongBits(number);
      case Float.BYTES -> Float.floatToIntBits((float) number);
      default -> Short.toUnsignedLong(Elements.toHalf(number));
    };
  }

  private static byte[] word(long bits, int size, boolean big) {
    byte[] bytes = new byte[size];
    for (int i = 0; i < size; i++) {
      bytes[big ? size - 1 - i : i] = (byte) (bits >>> (Byte.SIZE * i));
    }
    return bytes;
  }

  /** The JSON form of the element whose bytes are all zero. */
  static Object zero(Datatype type) {
    return switch (type.kind()) {
      case BOOL8 -> false;
      case ASCII, UCS4 -> "";
      case RECORD -> Base64.getEncoder().encodeToString(new byte[type.size()]);
      case COMPLEX64, COMPLEX128 -> List.of(0.0, 0.0);
      case FLOAT16, FLOAT32, FLOAT64 -> 0.0;
      default -> 0;
    };
  }

  /** Fills a buffer, from 0 to its limit, with whole elements. */
  static void repeat(byte[] fill, int itemSize, ByteBuffer into) {
    for (int i = 0; i < itemSize; i++) {
      into.put(i, i < fill.length ? fill[i] : 0);
    }
    for (long done = itemSize; done < into.limit(); done *= 2) {
      into.put((int) done, into, 0, (int) Math.min(done, into.limit() - done));
    }
  }

  private static DamagedFileException wrong(@Nullable Object value, Datatype type) {
    return Fields.wrong("fill_value", "a value of type " + type, value);
  }
}
