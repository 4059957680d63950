package io.github.asdf4j.cli.values;

import io.github.asdf4j.Datatype;
import io.github.asdf4j.Datatype.Kind;
import io.github.asdf4j.internal.array.Elements;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Gathers the statistics of one stream of integers, real numbers or booleans. */
final class Accumulator {
  /** Values widened at a time, few enough to stay in the fastest cache. */
  static final int CHUNK = 1024;

  private static final long LOW_HALF = 0xffffffffL;

  private final Kind kind;
  private final int size;
  private final Moments moments = new Moments();
  private final @Nullable Histogram histogram;

  /** For 64 bits: what an exclusive or needs to put the values in signed order. */
  private final long flip;

  private long lowest = Long.MAX_VALUE;
  private long highest = Long.MIN_VALUE;

  /** For 64 bits: the moments are of distances from here, which doubles hold more exactly. */
  private long origin;

  /** Working arrays, which all the accumulators of one thread share. */
  static final class Chunk {
    final ByteBuffer gathered =
        ByteBuffer.allocate(CHUNK * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    final byte[] bytes = new byte[CHUNK];
    final short[] shorts = new short[CHUNK];
    final int[] ints = new int[CHUNK];
    final long[] longs = new long[CHUNK];
    final float[] floats = new float[CHUNK];
    final double[] doubles = new double[CHUNK];
  }

  Accumulator(Kind kind, @Nullable Histogram histogram) {
    this.histogram = histogram;
    this.kind = kind;
    this.size = Datatype.of(kind).size();
    this.flip = kind == Kind.UINT64 ? Long.MIN_VALUE : 0;
    this.origin = flip;
  }

  /** Adds the first {@code count} values of a little-endian buffer. */
  void add(ByteBuffer values, int count, Chunk chunk) {
    for (int done = 0; done < count; done += CHUNK) {
      int length = Math.min(CHUNK, count - done);
      widen(values.position(done * size), length, chunk);
      if (histogram != null) {
        histogram.add(chunk, length);
      }
      if (histogram == null || !histogram.isCounting()) {
        moments.add(chunk.doubles, length);
      }
    }
  }

  private void widen(ByteBuffer from, int count, Chunk chunk) {
    switch (kind) {
      case INT8, UINT8, BOOL8 -> {
        from.get(chunk.bytes, 0, count);
        widen(chunk.bytes, count, chunk.doubles);
      }
      case INT16, UINT16, FLOAT16 -> {
        from.asShortBuffer().get(chunk.shorts, 0, count);
        widen(chunk.shorts, count, chunk.doubles);
      }
      case INT32, UINT32 -> {
        from.asIntBuffer().get(chunk.ints, 0, count);
        widen(chunk.ints, count, chunk.doubles);
      }
      case INT64, UINT64 -> {
        from.asLongBuffer().get(chunk.longs, 0, count);
        widen(chunk.longs, count, chunk.doubles);
      }
      case FLOAT32 -> {
        from.asFloatBuffer().get(chunk.floats, 0, count);
        widen(chunk.floats, count, chunk.doubles);
      }
      default -> from.asDoubleBuffer().get(chunk.doubles, 0, count);
    }
  }

  private void widen(byte[] from, int count, double[] to) {
    int bits = kind == Kind.INT8 ? -1 : 0xff;
    int cap = kind == Kind.BOOL8 ? 1 : 0xff;
    for (int i = 0; i < count; i++) {
      to[i] = Math.min(from[i] & bits, cap);
    }
  }

  private void widen(short[] from, int count, double[] to) {
    if (kind == Kind.FLOAT16) {
      for (int i = 0; i < count; i++) {
        to[i] = Elements.halfToFloat(from[i]);
      }
      return;
    }
    int bits = kind == Kind.INT16 ? -1 : 0xffff;
    for (int i = 0; i < count; i++) {
      to[i] = from[i] & bits;
    }
  }

  private void widen(int[] from, int count, double[] to) {
    int sign = kind == Kind.INT32 ? 0 : Integer.MIN_VALUE;
    double offset = sign;
    for (int i = 0; i < count; i++) {
      to[i] = (from[i] ^ sign) - offset;
    }
  }

  private static void widen(float[] from, int count, double[] to) {
    for (int i = 0; i < count; i++) {
      to[i] = from[i];
    }
  }

  private void widen(long[] from, int count, double[] to) {
    long low = lowest;
    long high = highest;
    for (int i = 0; i < count; i++) {
      long value = from[i] ^ flip;
      if (value < low) {
        low = value;
      }
      if (value > high) {
        high = value;
      }
    }
    if (!moments.hasValues() && (high - low) >>> 53 == 0) {
      origin = low;
    }
    lowest = low;
    highest = high;
    for (int i = 0; i < count; i++) {
      to[i] = difference(from[i] ^ flip, origin);
    }
  }

  /** Subtracts by halves, which cannot overflow, and rounds once. */
  private static double difference(long a, long b) {
    return (double) ((a >> 32) - (b >> 32)) * 0x1p32 + (double) ((a & LOW_HALF) - (b & LOW_HALF));
  }

  long nans() {
    return moments.nans();
  }

  Statistics.@Nullable Spread spread() {
    return moments.hasValues()
        ? new Statistics.Spread(
            exact(moments.minimum(), lowest),
            exact(moments.maximum(), highest),
            moments.mean() + difference(origin, flip),
            moments.deviation())
        : null;
  }

  private Number exact(double value, long wide) {
    return switch (kind) {
      case INT64 -> Long.valueOf(wide);
      case UINT64 -> Elements.unsigned(wide ^ flip);
      case FLOAT16, FLOAT32 -> Float.valueOf((float) value);
      case FLOAT64 -> Double.valueOf(value);
      default -> Long.valueOf((long) value);
    };
  }
}
