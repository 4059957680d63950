package io.github.asdf4j.compression.internal.shuffle;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.ArrayDeque;
import java.util.Deque;

/** The memory that a shuffle needs in either direction: strips of rows, and a run of plain data. */
final class Workspace {
  static final int RUN_BYTES = 32 << 10;
  // The columns of a catalogue take turns among a few element sizes.
  private static final int KEPT_STRIPS = 6;

  final long[] words = new long[RUN_BYTES / Long.BYTES];
  final byte[] oddRow = new byte[RUN_BYTES / 3];
  final byte[] runBytes = new byte[RUN_BYTES];
  final ByteBuffer run = ByteBuffer.wrap(runBytes);
  final LongBuffer runWords = run.duplicate().order(ByteOrder.LITTLE_ENDIAN).asLongBuffer();
  private final Deque<RowStrip> strips = new ArrayDeque<>();

  RowStrip strip(int rows, int laneBits) {
    for (RowStrip strip : strips) {
      if (strip.suits(rows, laneBits)) {
        return strip;
      }
    }
    if (strips.size() == KEPT_STRIPS) {
      strips.removeLast();
    }
    strips.addFirst(new RowStrip(new Transposition(rows, laneBits)));
    return strips.getFirst();
  }
}
