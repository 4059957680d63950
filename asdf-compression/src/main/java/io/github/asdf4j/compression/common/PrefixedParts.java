package io.github.asdf4j.compression.common;

import io.github.asdf4j.spi.ByteSource;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Walks a payload whose parts each follow a big-endian length. One small read finds each part. */
public final class PrefixedParts {
  /** Takes the parts in order. */
  public interface Visitor {
    /**
     * Takes one part.
     *
     * @param part the bytes after the length
     * @param head the first of those bytes, as a little-endian buffer
     */
    void visit(ByteSource part, ByteBuffer head);
  }

  private PrefixedParts() {}

  /** Visits every part. Each must have at least {@code headBytes} bytes. */
  public static void walk(String format, ByteSource payload, int headBytes, Visitor visitor) {
    for (long at = 0; at < payload.size(); ) {
      ByteBuffer head = payload.read(at, Integer.BYTES + headBytes);
      long length = Integer.toUnsignedLong(head.getInt());
      long left = payload.size() - at - Integer.BYTES;
      if (length < headBytes || length > left) {
        throw Damage.in(
            format,
            "the length at offset "
                + at
                + " is "
                + length
                + ", but must be from "
                + headBytes
                + " to "
                + left);
      }
      visitor.visit(
          payload.range(at + Integer.BYTES, length), head.slice().order(ByteOrder.LITTLE_ENDIAN));
      at += Integer.BYTES + length;
    }
  }
}
