package io.github.asdf4j.compression.internal.blosc;

import io.github.asdf4j.compression.internal.common.Damage;
import io.github.asdf4j.spi.ByteSource;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The content of a Blosc2 chunk that is one value, repeated. */
record SpecialValue(ByteSource value) {
  static final int ZEROS = 1;
  static final int NANS = 2;
  static final int REPEATED = 3;
  static final int UNINITIALISED = 4;

  static SpecialValue of(ByteSource chunk, ChunkHeader header) {
    int start = header.headerBytes();
    ByteSource value =
        switch (header.extension().special()) {
          case NANS -> ByteSource.of("NaN", nan(header.typeSize()));
          case REPEATED -> chunk.range(start, chunk.size() - start);
          default -> ByteSource.of("zero", ByteBuffer.allocate(1));
        };
    if (value.size() == 0 || header.size() % value.size() != 0) {
      throw Damage.in(
          ChunkHeader.FORMAT,
          "a value of " + value.size() + " bytes cannot be repeated to fill " + header.size());
    }
    return new SpecialValue(value);
  }

  private static ByteBuffer nan(int typeSize) {
    ByteBuffer value = ByteBuffer.allocate(Double.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    return switch (typeSize) {
      case Float.BYTES -> value.putFloat(Float.NaN).flip();
      case Double.BYTES -> value.putDouble(Double.NaN).flip();
      default -> throw Damage.in(ChunkHeader.FORMAT, "no NaN has " + typeSize + " bytes");
    };
  }

  /** Fills a buffer from 0 to its limit with the content from an offset on. */
  void read(long offset, ByteBuffer into) {
    int phase = (int) (offset % value.size());
    int period = (int) Math.min(value.size(), into.limit());
    int head = (int) Math.min(period, value.size() - phase);
    value.read(phase, into.slice(0, head));
    value.read(0, into.slice(head, period - head));
    repeat(into, 0, period);
  }

  /** Repeats the bytes at {@code start} up to the buffer's limit. */
  static void repeat(ByteBuffer bytes, int start, int period) {
    for (int end = start + period; end < bytes.limit(); ) {
      int count = Math.min(end - start, bytes.limit() - end);
      bytes.put(end, bytes, start, count);
      end += count;
    }
  }

  /** Whether the bytes from 0 to a buffer's limit are copies of its first few. */
  static boolean repeats(ByteBuffer bytes, int period) {
    int rest = bytes.limit() - period;
    return rest >= 0
        && rest % period == 0
        && bytes.slice(0, rest).mismatch(bytes.slice(period, rest)) < 0;
  }
}
