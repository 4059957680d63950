package io.github.asdf4j.convert.internal.table;

import io.github.asdf4j.Datatype;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.internal.array.Elements;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Some rows of one column in memory. Elements are counted from the first of those rows. */
public final class Cells {
  private final Column column;
  private final int width;
  private final int size;
  private final ByteBuffer values;
  private final @Nullable ByteBuffer mask;

  Cells(Column column, int rows) {
    this.column = column;
    width = width(column);
    size = column.values().datatype().size();
    values = ByteBuffer.allocate(rows * width * size).order(ByteOrder.LITTLE_ENDIAN);
    mask = column.values().hasMask() ? ByteBuffer.allocate(rows * width) : null;
  }

  /** The shape of one row of a column. */
  public static long[] shape(Column column) {
    long[] shape = column.values().shape();
    return Arrays.copyOfRange(shape, 1, shape.length);
  }

  /** The number of elements in one row of a column. */
  public static int width(Column column) {
    double elements = 1;
    for (long length : shape(column)) {
      elements *= (double) length;
    }
    Rows.checkSize(elements * Math.max(1, column.values().datatype().size()));
    return (int) elements;
  }

  void read(long firstRow, int rows) {
    NdArray array = column.values();
    if (width > 0 && size > 0) {
      array.unmasked().read(firstRow * width, values.clear().limit(rows * width * size));
    }
    if (width > 0 && mask != null) {
      array.mask().read(firstRow * width, mask.clear().limit(rows * width));
    }
  }

  public Column column() {
    return column;
  }

  /** The number of elements in a row. */
  public int width() {
    return width;
  }

  /** The stored values, little-endian. Threads share them, so use only absolute reads. */
  public ByteBuffer values() {
    return values;
  }

  public boolean isMissing(int element) {
    return mask != null && mask.get(element) != 0;
  }

  /** The bits of an element of up to eight bytes, with the sign extended. */
  public long signed(int element) {
    return switch (size) {
      case 1 -> values.get(element);
      case 2 -> values.getShort(2 * element);
      case 4 -> values.getInt(4 * element);
      default -> values.getLong(8 * element);
    };
  }

  /** The bits of an element of up to eight bytes, with zeros above them. */
  public long unsigned(int element) {
    return signed(element) & (-1L >>> (Long.SIZE - Byte.SIZE * size));
  }

  /** Whether a string is of bytes that are not UTF-8, which {@link #text} takes for Latin-1. */
  public boolean isLatin1(int element) {
    if (column.values().datatype().kind() != Datatype.Kind.ASCII) {
      return false;
    }
    byte[] bytes = Arrays.copyOfRange(values.array(), element * size, (element + 1) * size);
    return !Arrays.equals(
        new String(bytes, StandardCharsets.UTF_8).getBytes(StandardCharsets.UTF_8), bytes);
  }

  /** A string without its padding. */
  public String text(int element) {
    int start = element * size;
    if (column.values().datatype().kind() == Datatype.Kind.ASCII) {
      return Elements.getString(column.values().datatype(), values, start);
    }
    int end = start + size;
    while (end > start && values.get(end - 1) == 0) {
      end--;
    }
    StringBuilder text = new StringBuilder();
    for (int at = start; at < end; at += Integer.BYTES) {
      int point = values.getInt(at);
      if (!Character.isValidCodePoint(point) || Character.getType(point) == Character.SURROGATE) {
        throw new MismatchException(
            "the column "
                + column.name()
                + " holds 0x"
                + Integer.toHexString(point)
                + ", which is not a character");
      }
      text.appendCodePoint(point);
    }
    return text.toString();
  }
}
