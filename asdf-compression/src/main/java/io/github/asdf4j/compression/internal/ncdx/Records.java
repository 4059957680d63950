package io.github.asdf4j.compression.internal.ncdx;

import io.github.asdf4j.compression.internal.common.Damage;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32C;

/** The framing of the header and of each chunk: u32 size, u32 CRC-32C, then the body. */
final class Records {
  static final int PREFIX_BYTES = 8;

  private Records() {}

  static ByteBuffer prefix(ByteBuffer body) {
    return ByteBuffer.allocate(PREFIX_BYTES).putInt(body.remaining()).putInt(crc(body)).flip();
  }

  /**
   * Checks a whole record, and returns its body.
   *
   * @param chunk its number, or -1 for the header
   */
  static ByteBuffer body(ByteBuffer record, long chunk) {
    long size = Integer.toUnsignedLong(record.order(ByteOrder.BIG_ENDIAN).getInt());
    int stored = record.getInt();
    if (size != record.remaining()) {
      throw Damage.in(
          NcdxCodec.LABEL,
          name(chunk) + " claims " + size + " bytes, but the index gives it " + record.remaining());
    }
    int found = crc(record);
    if (found != stored) {
      throw Damage.in(
          NcdxCodec.LABEL,
          String.format(
              "%s has the CRC-32C checksum %08x, but %08x is stored", name(chunk), found, stored));
    }
    return record.slice();
  }

  private static String name(long chunk) {
    return chunk < 0 ? "the header" : "chunk " + chunk;
  }

  private static int crc(ByteBuffer body) {
    CRC32C crc = new CRC32C();
    crc.update(body.duplicate());
    return (int) crc.getValue();
  }
}
