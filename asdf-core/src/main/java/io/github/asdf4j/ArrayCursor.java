package io.github.asdf4j;

import io.github.asdf4j.internal.array.WindowCursor;
import java.nio.ByteBuffer;

/**
 * One pass over an array in C order, in bounded memory. It decodes ahead in parallel, and serves
 * one thread at a time.
 *
 * <p>Each {@code read} fills the caller's buffer, of any length, by the rules of {@link NdArray}.
 * It returns the number of elements, which is less than the buffer holds only at the array's end.
 */
public sealed interface ArrayCursor extends AutoCloseable permits WindowCursor {
  /** The number of elements not yet given out. */
  long remaining();

  /**
   * The next elements without a copy: little-endian, records packed, usually a few megabytes. The
   * buffer is empty at the end, and is valid until the next call on this cursor.
   */
  ByteBuffer readBatch();

  /** Reads the next elements. */
  int read(byte[] into);

  /** Reads the next elements. */
  int read(short[] into);

  /** Reads the next elements. */
  int read(int[] into);

  /** Reads the next elements. */
  int read(long[] into);

  /** Reads the next elements. */
  int read(float[] into);

  /** Reads the next elements. */
  int read(double[] into);

  /** Reads the next elements. */
  int read(boolean[] into);

  /** Reads the next elements. */
  int read(String[] into);

  /** Reads as many whole elements as fit, as bytes, and moves the buffer's position past them. */
  int read(ByteBuffer into);

  /** Stops the work ahead and gives back the buffers. */
  @Override
  void close();
}
