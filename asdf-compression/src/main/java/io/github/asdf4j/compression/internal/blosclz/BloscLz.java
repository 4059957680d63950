package io.github.asdf4j.compression.internal.blosclz;

import io.github.asdf4j.compression.internal.common.LzCursor;
import java.nio.ByteBuffer;

/** Blosc's own LZ format. */
public final class BloscLz {
  static final int LONG_MATCH = 7;
  static final int FAR_DISTANCE = 8192;

  private BloscLz() {}

  /** Fills the rest of one heap buffer from the rest of another. */
  public static void decode(ByteBuffer encoded, ByteBuffer decoded) {
    LzCursor cursor = new LzCursor("BloscLZ", encoded, decoded);
    // The first instruction is always literals; writers put a version in its top bits.
    cursor.literals((cursor.next() & 31) + 1L);
    while (cursor.hasInput()) {
      int instruction = cursor.next();
      if (instruction < 32) {
        cursor.literals(instruction + 1L);
      } else {
        match(cursor, instruction);
      }
    }
    cursor.finish();
  }

  private static void match(LzCursor cursor, int instruction) {
    int kind = instruction >> 5;
    long length = kind + 2L;
    if (kind == LONG_MATCH) {
      int more;
      do {
        more = cursor.next();
        length += more;
      } while (more == 255);
    }
    int distance = ((instruction & 31) << 8) + cursor.next() + 1;
    if (distance == FAR_DISTANCE) {
      distance += (cursor.next() << 8) | cursor.next();
    }
    cursor.match(distance, length);
  }
}
