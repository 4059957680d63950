package io.github.asdf4j.convert.internal.fits;

import io.github.asdf4j.ArrayCursor;
import io.github.asdf4j.Datatype.Kind;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.internal.io.LocalFiles;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.WritableByteChannel;
import java.util.function.LongConsumer;

/**
 * An array as the data of a FITS image. Missing values become NaN, and so masked integers become
 * doubles, since no integer is sure to be free for {@code BLANK}.
 */
final class ImageData {
  private static final int BATCH = 1 << 17;
  private static final long EXACT_IN_DOUBLE = 1L << 53;

  private final NdArray array;
  private final Kind kind;
  private final boolean isMaskedInteger;
  private final int size;

  ImageData(NdArray values) {
    kind = values.datatype().kind();
    array = kind.isFloat() ? values.filled(Double.NaN) : values;
    isMaskedInteger = !kind.isFloat() && values.hasMask();
    if (isMaskedInteger) {
      size = Double.BYTES;
    } else {
      size = kind == Kind.FLOAT16 ? Float.BYTES : values.datatype().size();
    }
  }

  /** Adds the cards that an image extension must start with, and its scaling. */
  void describe(FitsHeader header) {
    long[] shape = array.shape();
    header.add("XTENSION", "IMAGE");
    header.add("BITPIX", (kind.isFloat() || isMaskedInteger ? -8 : 8) * size);
    header.add("NAXIS", shape.length);
    for (int axis = 1; axis <= shape.length; axis++) {
      header.add("NAXIS" + axis, shape[shape.length - axis]);
    }
    header.add("PCOUNT", 0).add("GCOUNT", 1);
    if (isOffset()) {
      BigInteger half = BigInteger.ONE.shiftLeft(8 * size - 1);
      header.add("BSCALE", 1).add("BZERO", size == 1 ? half.negate() : half);
    }
  }

  /** Writes the data, and tells how many elements each step took. */
  void write(WritableByteChannel out, LongConsumer progress) throws IOException {
    int batch = (int) Math.min(BATCH, array.size());
    ByteBuffer bytes = ByteBuffer.allocate(batch * size);
    float[] widened = new float[kind == Kind.FLOAT16 ? batch : 0];
    try (ArrayCursor values = (isMaskedInteger ? array.unmasked() : array).cursor();
        ArrayCursor mask = isMaskedInteger ? array.mask().cursor() : null) {
      while (values.remaining() > 0) {
        int count;
        if (mask != null) {
          count = readAsDoubles(values, mask, bytes);
        } else if (kind == Kind.FLOAT16) {
          count = values.read(widened);
          bytes.asFloatBuffer().put(widened, 0, count);
        } else {
          count = values.read(bytes);
          reorder(bytes, count * size);
        }
        LocalFiles.writeFully(out, bytes.position(0).limit(count * size));
        bytes.clear().order(ByteOrder.BIG_ENDIAN);
        progress.accept(count);
      }
    }
  }

  /** FITS has unsigned bytes and signed wider integers. The others have their top bit flipped. */
  private boolean isOffset() {
    return !isMaskedInteger && kind.isInteger() && kind.isUnsigned() == (size > 1);
  }

  private void reorder(ByteBuffer bytes, int end) {
    ByteBuffer little = bytes.duplicate().order(ByteOrder.LITTLE_ENDIAN);
    bytes.order(ByteOrder.BIG_ENDIAN);
    long flip = isOffset() ? 1L << (8 * size - 1) : 0;
    switch (size) {
      case 1 -> {
        for (int at = 0; at < end; at++) {
          byte value = little.get(at);
          bytes.put(at, (byte) (kind == Kind.BOOL8 && value != 0 ? 1 : value ^ flip));
        }
      }
      case 2 -> {
        for (int at = 0; at < end; at += 2) {
          bytes.putShort(at, (short) (little.getShort(at) ^ flip));
        }
      }
      case 4 -> {
        for (int at = 0; at < end; at += 4) {
          bytes.putInt(at, little.getInt(at) ^ (int) flip);
        }
      }
      default -> {
        for (int at = 0; at < end; at += 8) {
          bytes.putLong(at, little.getLong(at) ^ flip);
        }
      }
    }
  }

  private int readAsDoubles(ArrayCursor values, ArrayCursor mask, ByteBuffer into) {
    int stored = array.datatype().size();
    int count = (int) Math.min(into.capacity() / size, values.remaining());
    ByteBuffer little = ByteBuffer.allocate(count * stored);
    boolean[] missing = new boolean[count];
    values.read(little);
    mask.read(missing);
    for (int i = 0; i < count; i++) {
      into.putDouble(i * size, missing[i] ? Double.NaN : exactly(little, i * stored, stored));
    }
    return count;
  }

  private double exactly(ByteBuffer little, int at, int stored) {
    byte top = little.get(at + stored - 1);
    long value = kind.isUnsigned() ? top & 0xff : top;
    for (int i = stored - 2; i >= 0; i--) {
      value = (value << 8) | (little.get(at + i) & 0xff);
    }
    if (value > EXACT_IN_DOUBLE || value < (kind.isUnsigned() ? 0 : -EXACT_IN_DOUBLE)) {
      throw new MismatchException(
          "a masked image is written as doubles, which cannot hold integers beyond 2^53;"
              + " fill its missing values first");
    }
    return kind == Kind.BOOL8 && value != 0 ? 1 : (double) value;
  }
}
