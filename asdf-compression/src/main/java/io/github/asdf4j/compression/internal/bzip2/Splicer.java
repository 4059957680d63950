package io.github.asdf4j.compression.internal.bzip2;

import io.github.asdf4j.internal.plugin.BlockWriter;
import java.nio.ByteBuffer;

/**
 * Joins bzip2 streams of one block each into one stream. A stream is four bytes of header, blocks
 * that end at any bit, a magic of 48 bits, a CRC of the blocks' CRCs, and zeros up to a whole byte.
 */
final class Splicer {
  private static final int HEADER_BYTES = 4;
  private static final int MAGIC_BYTES = 6;
  private static final int TRAILER_BYTES = MAGIC_BYTES + Integer.BYTES;
  private static final long END_MAGIC = 0x177245385090L;

  private final BlockWriter payload;
  private int crc;

  /** Its lowest {@link #pendingBits} bits, fewer than eight, are not yet written. */
  private int pending;

  private int pendingBits;

  Splicer(BlockWriter payload, int level) {
    this.payload = payload;
    payload.write(ByteBuffer.wrap(new byte[] {'B', 'Z', 'h', (byte) ('0' + level)}));
  }

  /** Takes the block from a big-endian buffer that is one whole stream, and overwrites it. */
  void add(ByteBuffer stream) {
    crc = Integer.rotateLeft(crc, 1) ^ stream.getInt(HEADER_BYTES + MAGIC_BYTES);
    int bytes = stream.limit() - HEADER_BYTES - TRAILER_BYTES;
    append(stream.slice(HEADER_BYTES, bytes), Byte.SIZE * bytes - padding(stream));
  }

  void finish() {
    ByteBuffer trailer = ByteBuffer.allocate(TRAILER_BYTES + 1);
    trailer.putLong(0, END_MAGIC << Short.SIZE).putInt(MAGIC_BYTES, crc);
    append(trailer, Byte.SIZE * TRAILER_BYTES + Byte.SIZE - 1);
  }

  /** The magic matches itself at no shift this small, so only one padding fits. */
  private static int padding(ByteBuffer stream) {
    long window = stream.getLong(stream.limit() - Integer.BYTES - Long.BYTES);
    for (int bits = 0; bits < Byte.SIZE; bits++) {
      if (((window >>> bits) & (-1L >>> Short.SIZE)) == END_MAGIC) {
        return bits;
      }
    }
    throw new IllegalStateException("the bzip2 library wrote a stream without an end");
  }

  /** Writes the first bits of a buffer, shifting them in place. */
  private void append(ByteBuffer bytes, int bits) {
    int written = 0;
    for (int read = 0; Byte.SIZE * read < bits; read++) {
      int count = Math.min(Byte.SIZE, bits - Byte.SIZE * read);
      pending = (pending << count) | ((bytes.get(read) & 0xFF) >>> (Byte.SIZE - count));
      pendingBits += count;
      if (pendingBits >= Byte.SIZE) {
        pendingBits -= Byte.SIZE;
        bytes.put(written++, (byte) (pending >>> pendingBits));
      }
    }
    payload.write(bytes.limit(written));
  }
}
