package io.github.asdf4j.convert.internal.parquet;

import io.github.asdf4j.Datatype.Kind;
import io.github.asdf4j.compression.internal.zstd.ZstdEncoder;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Booleans as bits, and integers as they are or as differences, whichever compresses better. */
final class IntegerEncoder implements ValueEncoder {
  private static final int SAMPLE = 4096;
  private static final Object TRIAL = new Object();
  private static final Object COMPRESSED_TRIAL = new Object();

  private final Kind kind;
  private final int valueSize;
  private final int storedSize;
  private final PageCodec codec;
  private final Scratch scratch;
  private final IntegerRange range;
  private @Nullable Encoding encoding;

  IntegerEncoder(Leaf leaf, @Nullable Encoding earlier, PageCodec codec, Scratch scratch) {
    this.encoding = earlier;
    this.kind = leaf.kind();
    this.valueSize = leaf.valueSize();
    this.storedSize = leaf.physicalType() == Type.INT32 ? Integer.BYTES : valueSize;
    this.codec = codec;
    this.scratch = scratch;
    this.range = new IntegerRange(storedSize, kind == Kind.UINT64 ? Long.MIN_VALUE : 0);
  }

  @Override
  public Encoding encode(ByteBuffer values, int count, ByteBuffer into) {
    long[] wide = scratch.state(Widened.class, Widened::new).atLeast(count);
    widen(values, count, wide);
    range.scan(wide, count);
    if (encoding == null) {
      int sample = Math.min(count, SAMPLE);
      boolean deltas =
          kind != Kind.BOOL8
              && trial(Encoding.DELTA_BINARY_PACKED, wide, sample)
                  < trial(Encoding.PLAIN, wide, sample);
      encoding = deltas ? Encoding.DELTA_BINARY_PACKED : Encoding.PLAIN;
    }
    return put(encoding, wide, count, into);
  }

  private int trial(Encoding candidate, long[] wide, int count) {
    ByteBuffer page = scratch.direct(TRIAL, Deltas.bound((long) count * storedSize));
    put(candidate, wide, count, page);
    ByteBuffer compressed = scratch.direct(COMPRESSED_TRIAL, ZstdEncoder.bound(page.limit()));
    return codec.append(page.flip(), compressed, scratch);
  }

  /** Returns the encoding that was used, which is plain if the chosen one does not fit. */
  private Encoding put(Encoding chosen, long[] wide, int count, ByteBuffer into) {
    if (chosen == Encoding.DELTA_BINARY_PACKED
        && Deltas.encode(wide, count, storedSize * Byte.SIZE, into)) {
      return chosen;
    } else if (kind == Kind.BOOL8) {
      Bits.pack(wide, 0, count, 1, into);
    } else if (storedSize == Long.BYTES) {
      into.asLongBuffer().put(wide, 0, count);
      into.position(into.position() + count * Long.BYTES);
    } else {
      putInts(wide, count, into);
    }
    return Encoding.PLAIN;
  }

  private static void putInts(long[] wide, int count, ByteBuffer into) {
    int start = into.position();
    for (int i = 0; i < count; i++) {
      into.putInt(start + i * Integer.BYTES, (int) wide[i]);
    }
    into.position(start + count * Integer.BYTES);
  }

  private void widen(ByteBuffer values, int count, long[] wide) {
    long kept = kind.isUnsigned() ? -1L >>> (Long.SIZE - valueSize * Byte.SIZE) : -1L;
    switch (valueSize) {
      case Byte.BYTES -> widenBytes(values, count, kept, wide);
      case Short.BYTES -> widenShorts(values, count, kept, wide);
      case Integer.BYTES -> widenInts(values, count, kept, wide);
      default -> values.asLongBuffer().get(wide, 0, count);
    }
  }

  private void widenBytes(ByteBuffer values, int count, long kept, long[] wide) {
    for (int i = 0; i < count; i++) {
      long value = values.get(i) & kept;
      wide[i] = kind == Kind.BOOL8 && value != 0 ? 1 : value;
    }
  }

  private static void widenShorts(ByteBuffer values, int count, long kept, long[] wide) {
    for (int i = 0; i < count; i++) {
      wide[i] = values.getShort(i * Short.BYTES) & kept;
    }
  }

  private static void widenInts(ByteBuffer values, int count, long kept, long[] wide) {
    for (int i = 0; i < count; i++) {
      wide[i] = values.getInt(i * Integer.BYTES) & kept;
    }
  }

  @Override
  public Range range() {
    return range;
  }

  /** An array that a scratch keeps from page to page. */
  private static final class Widened {
    private long[] values = {};

    long[] atLeast(int count) {
      if (values.length < count) {
        values = new long[count];
      }
      return values;
    }
  }
}
