package io.github.asdf4j.astro.internal.fits;

import io.github.asdf4j.Datatype;
import io.github.asdf4j.Datatype.Kind;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * How stored values become physical ones, with the types and the arithmetic of astropy.
 *
 * @param blank the stored integer that becomes NaN, if the result is a float
 */
record Scaling(Kind stored, Kind result, double scale, double zero, @Nullable Long blank) {
  /** The scaling of an image, where a float of 32 bits is enough for integers of up to 16. */
  static Scaling ofImage(Kind stored, double scale, double zero, @Nullable Long blank) {
    Kind result = resultOf(stored, scale, zero);
    // No float holds every integer of 64 bits, so those are masked instead.
    if (result.isFloat() || (blank != null && result == stored && stored != Kind.INT64)) {
      result = stored == Kind.FLOAT32 || sizeOf(stored) <= 2 ? Kind.FLOAT32 : Kind.FLOAT64;
    }
    return new Scaling(stored, result, scale, zero, blank);
  }

  static Scaling ofColumn(Kind stored, double scale, double zero, @Nullable Long blank) {
    return new Scaling(stored, resultOf(stored, scale, zero), scale, zero, blank);
  }

  private static Kind resultOf(Kind stored, double scale, double zero) {
    if (scale == 1 && zero == 0) {
      return stored;
    }
    Kind shifted =
        switch (stored) {
          case UINT8 -> zero == -0x1p7 ? Kind.INT8 : Kind.FLOAT64;
          case INT16 -> zero == 0x1p15 ? Kind.UINT16 : Kind.FLOAT64;
          case INT32 -> zero == 0x1p31 ? Kind.UINT32 : Kind.FLOAT64;
          case INT64 -> zero == 0x1p63 ? Kind.UINT64 : Kind.FLOAT64;
          default -> Kind.FLOAT64;
        };
    return scale == 1 ? shifted : Kind.FLOAT64;
  }

  static int sizeOf(Kind kind) {
    return kind == Kind.ASCII ? 1 : Datatype.of(kind).size();
  }

  boolean changesNothing() {
    return stored == result && scale == 1 && zero == 0 && stored != Kind.BOOL8;
  }

  /** Converts values from one big-endian heap buffer to another, and moves both past them. */
  void apply(ByteBuffer from, ByteBuffer to, int count) {
    if (stored == Kind.BOOL8) {
      for (int i = 0; i < count; i++) {
        to.put((byte) (from.get() == 'T' ? 1 : 0));
      }
    } else if (changesNothing() || result.isInteger()) {
      int size = sizeOf(stored);
      byte[] bytes = to.array();
      int start = to.arrayOffset() + to.position();
      int end = start + count * size;
      from.get(bytes, start, end - start);
      to.position(end - to.arrayOffset());
      for (int at = start; result != stored && at < end; at += size) {
        bytes[at] ^= Byte.MIN_VALUE;
      }
    } else if (result == Kind.FLOAT32) {
      for (int i = 0; i < count; i++) {
        to.putFloat((float) next(from) * (float) scale + (float) zero);
      }
    } else {
      for (int i = 0; i < count; i++) {
        to.putDouble(next(from) * scale + zero);
      }
    }
  }

  private double next(ByteBuffer from) {
    if (stored.isFloat()) {
      return stored == Kind.FLOAT32 ? from.getFloat() : from.getDouble();
    }
    long value =
        switch (stored) {
          case UINT8 -> Byte.toUnsignedLong(from.get());
          case INT16 -> from.getShort();
          case INT32 -> from.getInt();
          default -> from.getLong();
        };
    return blank != null && value == blank ? Double.NaN : (double) value;
  }
}
