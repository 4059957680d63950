package io.github.asdf4j.convert.internal.image;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.function.ObjIntConsumer;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;

/** Writes PNG files of 8-bit grey with alpha. */
final class Png {
  private static final long SIGNATURE = 0x89504E470D0A1A0AL;
  private static final byte BITS = 8;
  private static final byte GREY_WITH_ALPHA = 4;
  private static final int NO_FILTER = 0;

  private Png() {}

  /** Asks {@code rows} for each row from the top, as pairs of grey and alpha. */
  static void write(
      OutputStream out, int width, int height, String comment, ObjIntConsumer<byte[]> rows)
      throws IOException {
    out.write(ByteBuffer.allocate(Long.BYTES).putLong(SIGNATURE).array());
    ByteBuffer header = ByteBuffer.allocate(13).putInt(width).putInt(height);
    chunk(out, "IHDR", header.put(BITS).put(GREY_WITH_ALPHA).array());
    chunk(out, "tEXt", ("Comment\0" + comment).getBytes(StandardCharsets.ISO_8859_1));
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    // Sky noise gains little from a longer search.
    Deflater deflater = new Deflater(Deflater.BEST_SPEED);
    try (OutputStream lines = new DeflaterOutputStream(packed, deflater, 64 << 10)) {
      byte[] row = new byte[2 * width];
      for (int y = 0; y < height; y++) {
        rows.accept(row, y);
        lines.write(NO_FILTER);
        lines.write(row);
      }
    } finally {
      deflater.end();
    }
    chunk(out, "IDAT", packed.toByteArray());
    chunk(out, "IEND", new byte[0]);
  }

  private static void chunk(OutputStream out, String type, byte[] data) throws IOException {
    ByteBuffer chunk = ByteBuffer.allocate(data.length + 12).putInt(data.length);
    chunk.put(type.getBytes(StandardCharsets.US_ASCII)).put(data);
    CRC32 crc = new CRC32();
    crc.update(chunk.array(), 4, data.length + 4);
    out.write(chunk.putInt((int) crc.getValue()).array());
  }
}
