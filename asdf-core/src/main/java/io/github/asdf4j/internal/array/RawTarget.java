package io.github.asdf4j.internal.array;

import io.github.asdf4j.internal.pieces.Target;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Fills a buffer with packed little-endian elements. */
final class RawTarget implements Target {
  private final ByteBuffer into;
  private final int base;
  private final Encoding source;
  private final int size;
  private final boolean swap;

  /** Counts elements from the buffer's position. */
  RawTarget(ByteBuffer into, int base, Encoding source) {
    this.into = into.slice().order(ByteOrder.LITTLE_ENDIAN);
    this.base = base;
    this.source = source;
    this.size = source.datatype().size();
    this.swap = !source.isLittleEndian();
  }

  @Override
  public void put(ByteBuffer bytes, int position, int stride, int count, int index, int step) {
    int start = (base + index) * size;
    if (stride == size && step == 1) {
      into.put(start, bytes, position, count * size);
      if (swap) {
        source.toLittleEndian(into, start, count * size);
      }
      return;
    }
    bytes.order(ByteOrder.LITTLE_ENDIAN);
    for (int i = 0; i < count; i++) {
      int from = position + i * stride;
      int to = start + i * step * size;
      switch (size) {
        case 1 -> into.put(to, bytes.get(from));
        case 2 -> into.putShort(to, bytes.getShort(from));
        case 4 -> into.putInt(to, bytes.getInt(from));
        case 8 -> into.putLong(to, bytes.getLong(from));
        default -> into.put(to, bytes, from, size);
      }
      if (swap) {
        source.toLittleEndian(into, to, size);
      }
    }
  }
}
