package io.github.asdf4j.internal.array;

import io.github.asdf4j.Datatype.Kind;
import io.github.asdf4j.internal.pieces.Target;
import java.nio.ByteBuffer;

/** Fills a Java array: by bulk copy where the types match, else by widening each element. */
final class TypedTarget implements Target {
  // Below this, making a typed view of the buffer costs more than the loop.
  private static final int MIN_BULK_COUNT = 16;

  private final Destination destination;
  private final Object into;
  private final int base;
  private final Encoding source;
  private final Kind kind;
  private final int size;
  private final boolean bulk;

  TypedTarget(Destination destination, Object into, int base, Encoding source, boolean sameKind) {
    this.destination = destination;
    this.into = into;
    this.base = base;
    this.source = source;
    this.kind = source.datatype().kind();
    this.size = source.datatype().size();
    this.bulk = sameKind && (kind.isInteger() || kind.isFloat());
  }

  @Override
  public void put(ByteBuffer bytes, int position, int stride, int count, int index, int step) {
    int at = base + index;
    if (bulk && stride == size && step == 1 && count >= MIN_BULK_COUNT) {
      copy(bytes.slice(position, count * size).order(source.order()), at, count);
      return;
    }
    bytes.order(source.order());
    switch (destination) {
      case FLOATS -> putFloats(bytes, position, stride, count, at, step);
      case DOUBLES -> putDoubles(bytes, position, stride, count, at, step);
      case INTS -> putInts(bytes, position, stride, count, at, step);
      case LONGS -> putLongs(bytes, position, stride, count, at, step);
      default -> {
        for (int i = 0; i < count; i++) {
          putOne(bytes, position + i * stride, at + i * step);
        }
      }
    }
  }

  private void copy(ByteBuffer run, int at, int count) {
    switch (destination) {
      case BYTES -> run.get((byte[]) into, at, count);
      case SHORTS -> run.asShortBuffer().get((short[]) into, at, count);
      case INTS -> run.asIntBuffer().get((int[]) into, at, count);
      case LONGS -> run.asLongBuffer().get((long[]) into, at, count);
      case FLOATS -> run.asFloatBuffer().get((float[]) into, at, count);
      default -> run.asDoubleBuffer().get((double[]) into, at, count);
    }
  }

  private void putFloats(ByteBuffer bytes, int position, int stride, int count, int at, int step) {
    float[] floats = (float[]) into;
    for (int i = 0; i < count; i++) {
      int from = position + i * stride;
      // Not through a double, which would change the bits of a signalling NaN.
      floats[at + i * step] =
          switch (kind) {
            case FLOAT32 -> bytes.getFloat(from);
            case FLOAT16 -> Elements.halfToFloat(bytes.getShort(from));
            default -> (float) Elements.getInteger(kind, bytes, from);
          };
    }
  }

  private void putDoubles(ByteBuffer bytes, int position, int stride, int count, int at, int step) {
    double[] doubles = (double[]) into;
    for (int i = 0; i < count; i++) {
      doubles[at + i * step] = Elements.getReal(kind, bytes, position + i * stride);
    }
  }

  private void putInts(ByteBuffer bytes, int position, int stride, int count, int at, int step) {
    int[] ints = (int[]) into;
    for (int i = 0; i < count; i++) {
      ints[at + i * step] = (int) Elements.getInteger(kind, bytes, position + i * stride);
    }
  }

  private void putLongs(ByteBuffer bytes, int position, int stride, int count, int at, int step) {
    long[] longs = (long[]) into;
    for (int i = 0; i < count; i++) {
      longs[at + i * step] = Elements.getInteger(kind, bytes, position + i * stride);
    }
  }

  private void putOne(ByteBuffer bytes, int from, int at) {
    switch (destination) {
      case BYTES -> ((byte[]) into)[at] = bytes.get(from);
      case SHORTS -> ((short[]) into)[at] = (short) Elements.getInteger(kind, bytes, from);
      case BOOLEANS -> ((boolean[]) into)[at] = bytes.get(from) != 0;
      case STRINGS -> ((String[]) into)[at] = Elements.getString(source.datatype(), bytes, from);
      default -> {
        double[] pairs = (double[]) into;
        pairs[2 * at] = Elements.getReal(Elements.partOf(kind), bytes, from);
        pairs[2 * at + 1] = Elements.getReal(Elements.partOf(kind), bytes, from + size / 2);
      }
    }
  }
}
