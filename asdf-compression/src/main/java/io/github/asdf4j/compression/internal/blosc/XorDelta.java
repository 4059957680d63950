package io.github.asdf4j.compression.internal.blosc;

import io.github.asdf4j.compression.internal.common.Damage;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * The filter {@code delta}. A chunk's first block is XORed with itself one unit earlier, and every
 * other block with the first. Blocks are little-endian buffers, from 0 to their limits.
 */
final class XorDelta {
  private XorDelta() {}

  static int unit(int typeSize) {
    return typeSize % Long.BYTES == 0 ? Long.BYTES : typeSize == 2 || typeSize == 4 ? typeSize : 1;
  }

  static void encode(ByteBuffer block, @Nullable ByteBuffer first, int typeSize, ByteBuffer coded) {
    int unit = unit(typeSize);
    int end = block.limit() / unit * unit;
    coded.put(0, block, 0, block.limit());
    if (first != null) {
      xor(coded, first, end);
    } else if (end > unit) {
      xor(coded.slice(unit, end - unit).order(ByteOrder.LITTLE_ENDIAN), block, end - unit);
    }
  }

  /** Works in place. */
  static void decode(ByteBuffer block, @Nullable ByteBuffer first, int typeSize) {
    int unit = unit(typeSize);
    int end = block.limit() / unit * unit;
    if (first == null) {
      accumulate(block, unit, end);
    } else if (first.limit() < end) {
      throw Damage.in(ChunkHeader.FORMAT, "with delta, a block is longer than its chunk's first");
    } else {
      xor(block, first, end);
    }
  }

  private static void accumulate(ByteBuffer block, int unit, int end) {
    int bits = unit * Byte.SIZE;
    long carried = 0;
    int at = 0;
    for (; at <= end - Long.BYTES; at += Long.BYTES) {
      long word = block.getLong(at) ^ carried;
      for (int shift = bits; shift < Long.SIZE; shift *= 2) {
        word ^= word << shift;
      }
      block.putLong(at, word);
      carried = word >>> (Long.SIZE - bits);
    }
    for (at = Math.max(at, unit); at < end; at++) {
      block.put(at, (byte) (block.get(at) ^ block.get(at - unit)));
    }
  }

  private static void xor(ByteBuffer target, ByteBuffer other, int end) {
    int at = 0;
    for (; at <= end - Long.BYTES; at += Long.BYTES) {
      target.putLong(at, target.getLong(at) ^ other.getLong(at));
    }
    for (; at < end; at++) {
      target.put(at, (byte) (target.get(at) ^ other.get(at)));
    }
  }
}
