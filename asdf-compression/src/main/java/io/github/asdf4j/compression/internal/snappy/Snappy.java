package io.github.asdf4j.compression.internal.snappy;

import io.github.asdf4j.compression.internal.common.Damage;
import io.github.asdf4j.compression.internal.common.LzCursor;
import java.nio.ByteBuffer;

/** Raw Snappy: the decoded size, then literals and matches. */
public final class Snappy {
  private static final String FORMAT = "Snappy";

  private Snappy() {}

  /** Fills the rest of one heap buffer from the rest of another. */
  public static void decode(ByteBuffer encoded, ByteBuffer decoded) {
    LzCursor cursor = new LzCursor(FORMAT, encoded, decoded);
    Damage.checkSize(FORMAT, declaredSize(cursor), decoded.remaining());
    while (cursor.hasInput()) {
      int tag = cursor.next();
      int high = tag >> 2;
      switch (tag & 3) {
        case 0 -> cursor.literals(1 + (high < 60 ? high : littleEndian(cursor, high - 59)));
        case 1 -> cursor.match(((tag >> 5) << 8) | cursor.next(), 4L + (high & 7));
        case 2 -> cursor.match(littleEndian(cursor, 2), 1L + high);
        default -> cursor.match(littleEndian(cursor, 4), 1L + high);
      }
    }
    cursor.finish();
  }

  private static long declaredSize(LzCursor cursor) {
    long size = 0;
    for (int shift = 0; shift < Integer.SIZE; shift += 7) {
      int group = cursor.next();
      size |= (group & 0x7FL) << shift;
      if (group < 0x80) {
        return size;
      }
    }
    throw Damage.in(FORMAT, "its size takes more than 5 bytes");
  }

  private static long littleEndian(LzCursor cursor, int bytes) {
    long value = 0;
    for (int i = 0; i < bytes; i++) {
      value |= (long) cursor.next() << (8 * i);
    }
    return value;
  }
}
