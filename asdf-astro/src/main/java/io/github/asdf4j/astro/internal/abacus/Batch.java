package io.github.asdf4j.astro.internal.abacus;

import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;

/** Some rows of a part, whose stored columns are read on demand. */
record Batch(Part part, long from, int count, Scratch scratch) {
  float[] floats(Stored column) {
    float[] values = new float[count * column.width()];
    bytes(column).asFloatBuffer().get(values);
    return values;
  }

  short[] shorts(Stored column) {
    short[] values = new short[count * column.width()];
    bytes(column).asShortBuffer().get(values);
    return values;
  }

  int[] ints(Stored column) {
    int[] values = new int[count * column.width()];
    bytes(column).asIntBuffer().get(values);
    return values;
  }

  long[] longs(Stored column) {
    long[] values = new long[count * column.width()];
    bytes(column).asLongBuffer().get(values);
    return values;
  }

  /** The buffer is valid until the next read. */
  ByteBuffer bytes(Stored column) {
    ByteBuffer bytes = scratch.heap(Batch.class, (long) count * column.rowBytes());
    part.read(column, from, bytes);
    return bytes.rewind();
  }
}
