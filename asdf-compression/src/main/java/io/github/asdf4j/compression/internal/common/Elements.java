package io.github.asdf4j.compression.internal.common;

import io.github.asdf4j.compression.spi.ChunkFormat;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A chunk's format, with the width to shuffle by: the item size, unless its source knew better. */
@SuppressWarnings("ArrayRecordComponent")
public record Elements(String dtype, int itemSize, int typeSize, long[] shape, boolean isExact)
    implements ChunkFormat {
  private static final Pattern DTYPE =
      Pattern.compile("[<>|]([biufcmMSUV])([1-9][0-9]{0,9})(?:\\[[0-9A-Za-z]{1,16}])?");

  public Elements {
    shape = shape.clone();
    long bytes = itemSize;
    for (long length : shape) {
      if (length < 0 || (length > 0 && bytes > Long.MAX_VALUE / 2 / length)) {
        throw new IllegalArgumentException("no array has the shape " + Arrays.toString(shape));
      }
      bytes *= length;
    }
  }

  public static Elements parse(String dtype, long[] shape) {
    Matcher parts = DTYPE.matcher(dtype);
    long itemSize =
        parts.matches() ? Long.parseLong(parts.group(2)) * (parts.group(1).equals("U") ? 4 : 1) : 0;
    if (itemSize == 0 || itemSize > Integer.MAX_VALUE) {
      throw new IllegalArgumentException("'" + dtype + "' is not a type string such as <f4");
    }
    return new Elements(dtype, (int) itemSize, (int) itemSize, shape, true);
  }

  public static int typeSizeOf(ChunkFormat format) {
    return ((Elements) format).typeSize;
  }

  public Elements withTypeSize(int width) {
    return new Elements(dtype, itemSize, width, shape, isExact);
  }

  @Override
  public Elements withShape(long... lengths) {
    return new Elements(dtype, itemSize, typeSize, lengths, isExact);
  }

  @Override
  public long[] shape() {
    return shape.clone();
  }

  @Override
  public long size() {
    return Arrays.stream(shape).reduce(itemSize, (bytes, length) -> bytes * length);
  }
}
