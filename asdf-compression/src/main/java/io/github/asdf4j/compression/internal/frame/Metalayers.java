package io.github.asdf4j.compression.internal.frame;

import io.github.asdf4j.spi.ByteSource;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The named byte strings that end a frame's header: {@code 93 CD size DE count}, each name with the
 * offset of its content, {@code DC count}, and each content after {@code C6 length}.
 */
final class Metalayers {
  private static final int FIRST_NAME = 7;
  private static final int MARKED_INT = 1 + Integer.BYTES;
  private static final int SHORT_STRING = 0xa0;

  /** A trailer has its version before its layers, and ends in its length and a fingerprint. */
  private static final int TRAILER_START = 2;

  private static final int TRAILER_END = 23;

  private Metalayers() {}

  /** The content of a layer, if a frame's header has it. */
  static @Nullable ByteSource find(ByteSource header, String name) {
    Integer start = offsets(header, FrameHeader.FIXED_BYTES).get(name);
    if (start == null) {
      return null;
    }
    int size = part(header, start, MARKED_INT).read(0, MARKED_INT).getInt(1);
    return part(header, (long) start + MARKED_INT, size);
  }

  /** The names of the layers in a frame's header. */
  static Set<String> inHeader(ByteSource header) {
    return offsets(header, FrameHeader.FIXED_BYTES).keySet();
  }

  /** The names of the layers in a frame's trailer, which python-blosc2 calls vlmeta. */
  static Set<String> inTrailer(ByteSource frame) {
    ByteBuffer length = part(frame, frame.size() - TRAILER_END, MARKED_INT).read(0, MARKED_INT);
    return offsets(frame, frame.size() - length.getInt(1) + TRAILER_START).keySet();
  }

  private static Map<String, Integer> offsets(ByteSource bytes, long start) {
    Map<String, Integer> offsets = new LinkedHashMap<>();
    long at = start + FIRST_NAME;
    int count = part(bytes, at - Short.BYTES, Short.BYTES).read(0, Short.BYTES).getChar();
    for (int layer = 0; layer < count; layer++) {
      int length = part(bytes, at, 1).read(0, 1).get() & 0x1f;
      ByteBuffer entry = part(bytes, at + 1, length + MARKED_INT).read(0, length + MARKED_INT);
      String name = StandardCharsets.UTF_8.decode(entry.slice(0, length)).toString();
      offsets.putIfAbsent(name, entry.getInt(length + 1));
      at += 1 + length + MARKED_INT;
    }
    return offsets;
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
