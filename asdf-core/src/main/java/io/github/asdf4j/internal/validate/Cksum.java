package io.github.asdf4j.internal.validate;

import io.github.asdf4j.spi.ByteSource;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;

/**
 * The CRC of POSIX {@code cksum}. It has zip's polynomial with the bits in the other order, so
 * mirroring each byte lets the JDK's fast routine do the work.
 */
public final class Cksum {
  private static final int RUN_BYTES = 64 << 10;

  private Cksum() {}

  public static long of(ByteSource source) {
    CRC32 crc = new CRC32();
    // These take zip's register from all ones to zero, where cksum starts.
    crc.update(new byte[] {-1, -1, -1, -1});
    ByteBuffer run = ByteBuffer.allocate(RUN_BYTES);
    for (long at = 0; at < source.size(); at += RUN_BYTES) {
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
}
