package io.github.asdf4j.internal.io;

import io.github.asdf4j.spi.ByteSource;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;

/**
 * The CRC of POSIX {@code cksum}. It has zip's polynomial with the bits in the other order, so
 * mirroring each byte lets the JDK's fast routine do the work.
 */
public final class Cksum {
  private static final int RUN_BYTES = 64 << 10;
  private static final int POLYNOMIAL = 0x04C11DB7;

  private Cksum() {}

  public static long of(ByteSource source) {
    return extended(0xFFFF_FFFFL, 0, source);
  }

  /** The CRC of a source, given that of its first {@code known} bytes, which are not read. */
  static long extended(long knownCrc, long known, ByteSource source) {
    // Take back the length, which cksum adds after the data, lowest byte first.
    int register = ~(int) knownCrc;
    for (int i = (Long.SIZE - Long.numberOfLeadingZeros(known) + 7) / 8 - 1; i >= 0; i--) {
      register = rewound(register, Byte.SIZE) ^ ((int) (known >>> (8 * i)) << 24);
    }
    // These four bytes take zip's register from all ones to that value.
    int seed = Integer.reverseBytes(Integer.reverse(~rewound(register, Integer.SIZE)));
    CRC32 crc = new CRC32();
    crc.update(ByteBuffer.allocate(Integer.BYTES).putInt(seed).array());
    ByteBuffer run = ByteBuffer.allocate(RUN_BYTES);
    for (long at = known; at < source.size(); at += RUN_BYTES) {
      int length = (int) Math.min(RUN_BYTES, source.size() - at);
      source.read(at, run.clear().limit(length));
      run.clear();
      for (int i = 0; i < length; i += Long.BYTES) {
        run.putLong(i, Long.reverseBytes(Long.reverse(run.getLong(i))));
      }
      crc.update(run.array(), 0, length);
    }
    for (long size = source.size(); size != 0; size >>>= 8) {
      crc.update(Integer.reverse((int) size) >>> 24);
    }
    return Integer.toUnsignedLong(Integer.reverse((int) crc.getValue()));
  }

  private static int rewound(int register, int bits) {
    int value = register;
    for (int i = 0; i < bits; i++) {
      value = (value & 1) == 0 ? value >>> 1 : ((value ^ POLYNOMIAL) >>> 1) | Integer.MIN_VALUE;
    }
    return value;
  }
}
