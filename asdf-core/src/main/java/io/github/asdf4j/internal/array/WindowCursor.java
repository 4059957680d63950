package io.github.asdf4j.internal.array;

import io.github.asdf4j.ArrayCursor;
import io.github.asdf4j.AsdfException;
import io.github.asdf4j.internal.concurrent.Pipeline;
import io.github.asdf4j.internal.concurrent.Workers;
import io.github.asdf4j.internal.io.Memory;
import io.github.asdf4j.internal.pieces.Target;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Streams an array through a few reused windows, which are decoded ahead of the caller. */
public final class WindowCursor implements ArrayCursor {
  private final StridedArray array;
  private final Encoding packed;
  private final int itemSize;
  private final int threads;
  private final Pipeline<Window> ahead;
  private final Deque<byte[]> spare = new ArrayDeque<>();
  private @Nullable Windows windows;
  private Window current = new Window(new byte[0], 0);
  private int taken;
  private long remaining;
  private long planned;
  private long bytesAhead;
  private boolean closed;

  private static final class Window {
    final byte[] bytes;
    final int length;
    boolean[] missing = {};

    Window(byte[] bytes, int length) {
      this.bytes = bytes;
      this.length = length;
    }
  }

  WindowCursor(StridedArray array) {
    this.array = array;
    this.packed = Encoding.of(array.datatype(), false);
    this.itemSize = array.datatype().size();
    this.threads = Workers.usable(array.origin.options().threads());
    this.ahead = new Pipeline<>(threads);
    this.remaining = array.size();
  }

  @Override
  public long remaining() {
    return remaining;
  }

  @Override
  public ByteBuffer readBatch() {
    int count = available();
    ByteBuffer batch = ByteBuffer.wrap(current.bytes).slice(taken * itemSize, count * itemSize);
    finish(Destination.RAW, batch, 0, count);
    return batch.order(ByteOrder.LITTLE_ENDIAN);
  }

  @Override
  public int read(byte[] into) {
    return read(Destination.BYTES, into, into.length);
  }

  @Override
  public int read(short[] into) {
    return read(Destination.SHORTS, into, into.length);
  }

  @Override
  public int read(int[] into) {
    return read(Destination.INTS, into, into.length);
  }

  @Override
  public int read(long[] into) {
    return read(Destination.LONGS, into, into.length);
  }

  @Override
  public int read(float[] into) {
    return read(Destination.FLOATS, into, into.length);
  }

  @Override
  public int read(double[] into) {
    return read(Destination.DOUBLES, into, into.length);
  }

  @Override
  public int read(boolean[] into) {
    return read(Destination.BOOLEANS, into, into.length);
  }

  @Override
  public int read(String[] into) {
    return read(Destination.STRINGS, into, into.length);
  }

  @Override
  public int read(ByteBuffer into) {
    int count =
        read(
            Destination.RAW, into, itemSize == 0 ? Integer.MAX_VALUE : into.remaining() / itemSize);
    into.position(into.position() + count * itemSize);
    return count;
  }

  private int read(Destination destination, Object into, int capacity) {
    array.check(destination);
    int done = 0;
    while (done < capacity && available() > 0) {
      int count = Math.min(capacity - done, available());
      try {
        destination
            .target(into, done, packed)
            .put(ByteBuffer.wrap(current.bytes), taken * itemSize, itemSize, count, 0, 1);
      } catch (AsdfException e) {
        close();
        throw array.origin.located(e);
      }
      finish(destination, into, done, count);
      done += count;
    }
    return done;
  }

  /** Fills the missing ones among the next elements, and moves past them. */
  private void finish(Destination destination, Object into, int base, int count) {
    Filler filler = array.filler(destination, into, base);
    if (filler != null) {
      filler.apply(current.missing, taken, count);
    }
    taken += count;
    remaining -= count;
  }

  /** The elements left in the current window, after moving to the next if there were none. */
  private int available() {
    if (closed) {
      throw new IllegalStateException("the cursor is closed, or has failed");
    } else if (taken == current.length && remaining > 0) {
      // If a window fails, going on would skip its elements.
      closed = true;
      spare.push(current.bytes);
      planAhead();
      current = ahead.take();
      taken = 0;
      bytesAhead -= (long) current.length * itemSize;
      if (threads > 1) {
        planAhead();
      }
      closed = false;
    }
    return current.length - taken;
  }

  private void planAhead() {
    if (windows == null) {
      windows = new Windows(array.view, array.origin.pieces());
    }
    int depth = threads == 1 || windows.areSerial() ? 1 : 2 * threads;
    while (planned < array.size() && ahead.pending() < depth) {
      long start = planned;
      int length = windows.lengthAt(start);
      long bytes = (long) length * itemSize;
      boolean wide = bytes > Windows.NARROW_BYTES;
      if (ahead.pending() > 0 && (wide || bytesAhead + 2 * bytes > Windows.BUDGET)) {
        return;
      }
      Window window = new Window(buffer(bytes), length);
      ahead.submit(() -> decode(window, start, wide ? threads : 1));
      planned += length;
      bytesAhead += bytes;
    }
  }

  private byte[] buffer(long bytes) {
    byte[] kept = spare.poll();
    return kept != null && kept.length >= bytes ? kept : Memory.allocate(bytes, byte[]::new);
  }

  private Window decode(Window window, long start, int width) {
    Target target = Destination.RAW.target(ByteBuffer.wrap(window.bytes), 0, array.encoding);
    array.copy(start, window.length, target, width);
    window.missing = array.readMissing(start, window.length, width);
    return window;
  }

  @Override
  public void close() {
    closed = true;
    ahead.close();
    spare.clear();
  }
}
