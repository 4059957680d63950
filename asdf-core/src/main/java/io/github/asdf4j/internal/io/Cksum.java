package io.github.asdf4j.internal.io;

import io.github.asdf4j.spi.ByteSource;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.zip.CRC32;

/**
 * The CRC of POSIX {@code cksum}: the remainder of the data and then its length, as a polynomial.
 * That is linear, so parts are worked out apart and joined.
 */
public final class Cksum {
  private static final int RUN_BYTES = 64 << 10;
  private static final int POLYNOMIAL = 0x04C11DB7;

  private Cksum() {}

  public static long of(ByteSource source) {
    return joined(part(source, 0, source.size()), source.size());
  }

  /** The CRC of a source, given that of its first {@code known} bytes, which are not read. */
  static long extended(long knownCrc, long known, ByteSource source) {
    int register = ~(int) knownCrc;
    for (int i = (Long.SIZE - Long.numberOfLeadingZeros(known) + 7) / 8 - 1; i >= 0; i--) {
      for (int bit = 0; bit < Byte.SIZE; bit++) {
        register = (register & 1) == 0 ? register >>> 1 : ((register ^ POLYNOMIAL) >>> 1) | 1 << 31;
      }
      register ^= (int) (known >>> (8 * i)) << 24;
    }
    long size = source.size();
    return joined(shifted(register, size - known) ^ part(source, known, size), size);
  }

  /** The CRC of a source, given the exclusive or of all its {@link #part}s. */
  public static long joined(int parts, long size) {
    int register = parts;
    // The length follows the data, lowest byte first.
    for (long rest = size; rest != 0; rest >>>= 8) {
      register = shifted(register ^ ((int) rest << 24), 1);
    }
    return Integer.toUnsignedLong(~register);
  }

  /** What a range of a source adds to its CRC. */
  public static int part(ByteSource source, long from, long to) {
    ByteBuffer run = ByteBuffer.allocate(RUN_BYTES);
    LongBuffer view = run.duplicate().order(ByteOrder.nativeOrder()).asLongBuffer();
    long[] words = new long[view.limit()];
    CRC32 crc = new CRC32();
    // Zip has this polynomial with the bits in the other order, so the JDK's fast routine serves.
    // These bytes take its register from all ones to zero.
    crc.update(new byte[] {-1, -1, -1, -1});
    for (long at = from; at < to; at += RUN_BYTES) {
      int length = (int) Math.min(RUN_BYTES, to - at);
      source.read(at, run.clear().limit(length));
      view.get(0, words);
      swapBits(words, 1, 0x5555_5555_5555_5555L);
      swapBits(words, 2, 0x3333_3333_3333_3333L);
      swapBits(words, 4, 0x0F0F_0F0F_0F0F_0F0FL);
      view.put(0, words);
      crc.update(run.array(), 0, length);
    }
    return shifted(Integer.reverse(~(int) crc.getValue()), source.size() - to);
  }

  /** Short enough for the JIT to vectorise. */
  private static void swapBits(long[] words, int shift, long mask) {
    for (int i = 0; i < words.length; i++) {
      words[i] = ((words[i] >>> shift) & mask) | ((words[i] & mask) << shift);
    }
  }

  /** A remainder after some more bytes that are zero. */
  private static int shifted(int remainder, long bytes) {
    int result = remainder;
    int power = 1 << Byte.SIZE;
    for (long rest = bytes; rest != 0; rest >>>= 1, power = product(power, power)) {
      result = (rest & 1) == 0 ? result : product(result, power);
    }
    return result;
  }

  private static int product(int a, int b) {
    int sum = 0;
    for (int bit = Integer.SIZE - 1; bit >= 0; bit--) {
      sum = (sum << 1) ^ (sum < 0 ? POLYNOMIAL : 0) ^ (((b >>> bit) & 1) == 0 ? 0 : a);
    }
    return sum;
  }
}
