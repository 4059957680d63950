package io.github.asdf4j.convert.internal.values;

import io.github.asdf4j.ArrayCursor;
import io.github.asdf4j.NdArray;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** One pass over an array's stored values, together with its mask. */
public final class Batches implements AutoCloseable {
  private static final int MAX_EMPTY_ELEMENTS = 1 << 20;

  private final int elementSize;
  private final ArrayCursor cursor;
  private final @Nullable ArrayCursor maskCursor;
  private long remaining;
  private ByteBuffer values = ByteBuffer.allocate(0);
  private ByteBuffer mask = ByteBuffer.allocate(0);

  public Batches(NdArray array) {
    elementSize = array.datatype().size();
    remaining = array.size();
    maskCursor = array.hasMask() ? array.mask().cursor() : null;
    try {
      cursor = (maskCursor == null ? array : array.unmasked()).cursor();
    } catch (RuntimeException e) {
      closeMask();
      throw e;
    }
  }

  /** Moves to the next batch, and returns its number of elements, which is 0 at the end. */
  public int next() {
    int count;
    if (elementSize == 0) {
      count = (int) Math.min(remaining, MAX_EMPTY_ELEMENTS);
    } else {
      values = cursor.readBatch().slice().order(ByteOrder.LITTLE_ENDIAN);
      count = values.remaining() / elementSize;
    }
    remaining -= count;
    if (maskCursor != null && count > 0) {
      if (mask.capacity() < count) {
        mask = ByteBuffer.allocate(count);
      }
      maskCursor.read(mask.clear().limit(count));
    }
    return count;
  }

  /** The batch's elements, from index 0. */
  public ByteBuffer values() {
    return values;
  }

  public boolean hasMask() {
    return maskCursor != null;
  }

  public boolean isMissing(int element) {
    return maskCursor != null && mask.get(element) != 0;
  }

  private void closeMask() {
    if (maskCursor != null) {
      maskCursor.close();
    }
  }

  @Override
  public void close() {
    closeMask();
    cursor.close();
  }
}
