package io.github.asdf4j.compression.internal.frame;

import io.github.asdf4j.spi.ByteSource;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * The named byte strings that end a frame's header: {@code 93 CD size DE count}, each name with the
 * offset of its content, {@code DC count}, and each content after {@code C6 length}.
 */
final class Metalayers {
  private static final int FIRST_NAME = 7;
  private static final int MARKED_INT = 1 + Integer.BYTES;
  private static final int SHORT_STRING = 0xa0;

  private Metalayers() {}

  /** The content of a layer, if a frame's header has it. */
  static @Nullable ByteSource find(ByteSource header, String name) {
    long at = FrameHeader.FIXED_BYTES + FIRST_NAME;
    int count = part(header, at - Short.BYTES, Short.BYTES).read(0, Short.BYTES).getChar();
    for (int layer = 0; layer < count; layer++) {
      int length = part(header, at, 1).read(0, 1).get() & 0x1f;
      ByteBuffer entry = part(header, at + 1, length + MARKED_INT).read(0, length + MARKED_INT);
      if (entry.slice(0, length).equals(StandardCharsets.US_ASCII.encode(name))) {
        long start = entry.getInt(length + 1);
        int size = part(header, start, MARKED_INT).read(0, MARKED_INT).getInt(1);
        return part(header, start + MARKED_INT, size);
      }
      at += 1 + length + MARKED_INT;
    }
    return null;
  }

  private static ByteSource part(ByteSource header, long start, int length) {
    if (start < FrameHeader.FIXED_BYTES || length < 0 || start + length > header.size()) {
      throw FrameHeader.damage("a metalayer lies outside the header");
    }
    return header.range(start, length);
  }

  static ByteBuffer none() {
    return start(FIRST_NAME + 3, FIRST_NAME, 0).put((byte) 0xdc).putShort((short) 0).flip();
  }

  static ByteBuffer one(String name, ByteBuffer content) {
    int names = FIRST_NAME + 1 + name.length() + MARKED_INT;
    ByteBuffer bytes = start(names + 3 + MARKED_INT + content.remaining(), names, 1);
    bytes.put((byte) (SHORT_STRING + name.length())).put(StandardCharsets.US_ASCII.encode(name));
    bytes.put((byte) 0xd2).putInt(FrameHeader.FIXED_BYTES + names + 3);
    bytes.put((byte) 0xdc).putShort((short) 1);
    return bytes.put((byte) 0xc6).putInt(content.remaining()).put(content).flip();
  }

  private static ByteBuffer start(int capacity, int names, int count) {
    ByteBuffer bytes = ByteBuffer.allocate(capacity).put((byte) 0x93);
    return bytes.put((byte) 0xcd).putShort((short) names).put((byte) 0xde).putShort((short) count);
  }
}
