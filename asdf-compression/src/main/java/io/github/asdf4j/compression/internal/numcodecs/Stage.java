package io.github.asdf4j.compression.internal.numcodecs;

import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The two scratch buffers that the steps of a chain write to in turn. */
enum Stage {
  EVEN,
  ODD;

  static ByteBuffer buffer(int step, long size, Scratch scratch) {
    return scratch.direct(step % 2 == 0 ? EVEN : ODD, size);
  }

  /** What a step wrote, ready for the next. */
  static ByteBuffer written(ByteBuffer buffer) {
    return buffer.flip().order(ByteOrder.LITTLE_ENDIAN);
  }
}
