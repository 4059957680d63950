package io.github.asdf4j.compression.internal.common;

import io.github.asdf4j.internal.plugin.BlockWriter;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.PieceGrid;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A payload whose parts each follow a big-endian length. One small read finds each part. */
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

  /** Writes each encoded piece of a block as one part. */
  public static void write(BlockWriter block, PieceGrid grid, BlockWriter.PieceEncoder encoder) {
    block.encode(
        grid,
        encoder,
        (piece, plain, encoded) -> {
          block.write(ByteBuffer.allocate(Integer.BYTES).putInt(0, encoded.remaining()));
          block.write(encoded);
        });
  }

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
