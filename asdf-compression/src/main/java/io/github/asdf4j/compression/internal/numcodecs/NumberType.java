package io.github.asdf4j.compression.internal.numcodecs;

import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.compression.spi.ChunkFormat;
import io.github.asdf4j.internal.array.Elements;
import java.nio.ByteBuffer;
import java.util.regex.Pattern;

/**
 * An integer or floating-point type that a filter names, and access to its elements by index in a
 * little-endian buffer. Casts act as in C.
 */
record NumberType(ChunkFormat element, int size, boolean isFloat, boolean signed, boolean swapped) {
  private static final Pattern NAMES = Pattern.compile("[<>|][iu]1|[<>][iuf][248]");
  private static final Pattern OTHERS = Pattern.compile("[<>|][bcmMSUV][0-9]{1,9}(\\[\\w{1,16}])?");

  static NumberType of(Config config, String key) {
    Object value = config.values().get(key);
    if (value instanceof String name && OTHERS.matcher(name).matches()) {
      throw new UnsupportedFeatureException(
          "the codec " + config.values().get("id") + " is not supported for the type " + name);
    } else if (value instanceof String name && NAMES.matcher(name).matches()) {
      int size = name.charAt(2) - '0';
      return new NumberType(
          ChunkFormat.of(size == 1 ? "|" + name.substring(1) : name),
          size,
          name.charAt(1) == 'f',
          name.charAt(1) == 'i',
          name.charAt(0) == '>');
    }
    throw config.wrong(key, "the type string of a number, such as <i8 or <f4");
  }

  static NumberType of(Config config, String key, NumberType fallback) {
    return config.values().get(key) == null ? fallback : of(config, key);
  }

  /** The number of elements in some bytes, which must hold no part of one. */
  static int count(String id, int bytes, int width) {
    if (bytes % width != 0) {
      throw new IllegalArgumentException(
          id + " needs whole elements of " + width + " bytes, but a chunk has " + bytes + " bytes");
    }
    return bytes / width;
  }

  String dtype() {
    return element.dtype();
  }

  /** The bits of an element, extended as its sign requires. */
  long bits(ByteBuffer bytes, int index) {
    long bits =
        switch (size) {
          case 1 -> bytes.get(index);
          case 2 -> bytes.getShort(2 * index);
          case 4 -> bytes.getInt(4 * index);
          default -> bytes.getLong(8 * index);
        };
    return wrap(swapped ? swap(bits) : bits);
  }

  /** Appends the low bits of a value. */
  void putBits(ByteBuffer into, long value) {
    long bits = swapped ? swap(value) : value;
    switch (size) {
      case 1 -> into.put((byte) bits);
      case 2 -> into.putShort((short) bits);
      case 4 -> into.putInt((int) bits);
      default -> into.putLong(bits);
    }
  }

  private long swap(long bits) {
    return Long.reverseBytes(bits) >>> (Long.SIZE - Byte.SIZE * size);
  }

  /** An integer as this type would hold it. */
  long wrap(long value) {
    int spare = Long.SIZE - Byte.SIZE * size;
    return signed ? (value << spare) >> spare : (value << spare) >>> spare;
  }

  /** A value as this type would hold it, if it is a floating-point type; else the same value. */
  double round(double value) {
    return isFloat ? round(value, size) : value;
  }

  /** A value as a float of some bytes would hold it. */
  static double round(double value, int width) {
    return switch (width) {
      case Short.BYTES -> Elements.halfToFloat(Elements.toHalf(value));
      case Float.BYTES -> (float) value;
      default -> value;
    };
  }

  /** The bits of a value's whole part, for this integer type. */
  long truncate(double value) {
    return !signed && value >= 0x1p63 ? (long) (value - 0x1p63) | Long.MIN_VALUE : (long) value;
  }

  /** Whether a cast to this type does no more to a value than round it. */
  boolean isInRange(double value) {
    if (isFloat) {
      return !Double.isFinite(value) || Double.isFinite(round(value));
    }
    double end = Math.scalb(1.0, Byte.SIZE * size - (signed ? 1 : 0));
    return value < end && Math.ceil(value) >= (signed ? -end : 0);
  }

  long getLong(ByteBuffer bytes, int index) {
    return isFloat ? (long) getDouble(bytes, index) : bits(bytes, index);
  }

  double getDouble(ByteBuffer bytes, int index) {
    long bits = bits(bytes, index);
    if (!isFloat) {
      return signed || bits >= 0 ? (double) bits : 2.0 * (double) ((bits >>> 1) | (bits & 1));
    }
    return switch (size) {
      case Short.BYTES -> Elements.halfToFloat((short) bits);
      case Float.BYTES -> Float.intBitsToFloat((int) bits);
      default -> Double.longBitsToDouble(bits);
    };
  }

  /** An element, for a message. */
  String text(ByteBuffer bytes, int index) {
    if (isFloat) {
      double value = getDouble(bytes, index);
      return size == Double.BYTES ? Double.toString(value) : Float.toString((float) value);
    }
    return signed ? Long.toString(bits(bytes, index)) : Long.toUnsignedString(bits(bytes, index));
  }

  /** Appends a value, cast to this type. */
  void putDouble(ByteBuffer into, double value) {
    putBits(into, isFloat ? floatBits(value) : truncate(value));
  }

  private long floatBits(double value) {
    return switch (size) {
      case Short.BYTES -> Elements.toHalf(value);
      case Float.BYTES -> Float.floatToRawIntBits((float) value);
      default -> Double.doubleToRawLongBits(value);
    };
  }

  /** Appends a value, cast to this type, and tells whether it {@link #isInRange}. */
  boolean putIfInRange(ByteBuffer into, double value) {
    putDouble(into, value);
    return isInRange(value);
  }

  /** Appends an element of another type, cast to this one. */
  void putCast(ByteBuffer into, NumberType source, ByteBuffer bytes, int index) {
    if (!isFloat && !source.isFloat) {
      putBits(into, source.bits(bytes, index));
    } else if (!source.isFloat && size == Float.BYTES) {
      // By way of a double, a long would be rounded twice.
      long bits = source.bits(bytes, index);
      putDouble(
          into,
          source.signed || bits >= 0 ? (float) bits : 2f * (float) ((bits >>> 1) | (bits & 1)));
    } else {
      putDouble(into, source.getDouble(bytes, index));
    }
  }
}
