package io.github.asdf4j.convert.internal.parquet;

import java.nio.ByteBuffer;

/** The integer packings that Parquet's encodings share. Buffers are little-endian. */
final class Bits {
  private Bits() {}

  /** The bits that an unsigned value needs. */
  static int width(long value) {
    return Long.SIZE - Long.numberOfLeadingZeros(value);
  }

  static void putVarint(long value, ByteBuffer into) {
    long rest = value;
    for (; (rest & ~0x7fL) != 0; rest >>>= 7) {
      into.put((byte) (rest | 0x80));
    }
    into.put((byte) rest);
  }

  static void putZigzag(long value, ByteBuffer into) {
    putVarint((value << 1) ^ (value >> 63), into);
  }

  /** Packs values that fit a width, lowest bit first, and pads the last byte with zeros. */
  static void pack(long[] values, int from, int to, int width, ByteBuffer into) {
    int at = into.position();
    long word = 0;
    int used = 0;
    for (int i = from; i < to; i++) {
      long value = values[i];
      word |= value << used;
      used += width;
      if (used >= Long.SIZE) {
        into.putLong(at, word);
        at += Long.BYTES;
        used -= Long.SIZE;
        // In two steps, because a shift by 64 would do nothing.
        word = value >>> 1 >>> (width - used - 1);
      }
    }
    for (; used > 0; used -= Byte.SIZE) {
      into.put(at++, (byte) word);
      word >>>= Byte.SIZE;
    }
    into.position(at);
  }
}
