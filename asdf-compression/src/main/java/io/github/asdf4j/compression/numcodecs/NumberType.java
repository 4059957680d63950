package io.github.asdf4j.compression.numcodecs;

import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.compression.spi.ChunkFormat;
import java.nio.ByteBuffer;
import java.util.regex.Pattern;

/**
 * An integer or floating-point type that a filter names, and access to its elements by index in a
 * little-endian buffer. Casts act as in C.
 */
record NumberType(ChunkFormat element, int size, boolean isFloat, boolean signed, boolean swapped) {
  private static final Pattern NAMES = Pattern.compile("[<>|][iu]1|[<>]([iu][248]|f[48])");

  static NumberType of(Config config, String key) {
    Object value = config.values().get(key);
    if ("<f2".equals(value) || ">f2".equals(value)) {
      throw new UnsupportedFeatureException(
          "the codec " + config.values().get("id") + " is not supported for float16");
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

  /** A value as this floating-point type would hold it. */
  double round(double value) {
    return size == Float.BYTES ? (float) value : value;
  }

  long getLong(ByteBuffer bytes, int index) {
    return isFloat ? (long) getDouble(bytes, index) : bits(bytes, index);
  }

  double getDouble(ByteBuffer bytes, int index) {
    long bits = bits(bytes, index);
    if (isFloat) {
      return size == Float.BYTES ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
    }
    return signed || bits >= 0 ? (double) bits : 2.0 * (double) ((bits >>> 1) | (bits & 1));
  }

  /** Appends a value of this floating-point type. */
  void putDouble(ByteBuffer into, double value) {
    putBits(
        into,
        size == Float.BYTES
            ? Float.floatToRawIntBits((float) value)
            : Double.doubleToRawLongBits(value));
  }
}
