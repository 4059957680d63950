package io.github.asdf4j.convert.internal.table;

import io.github.asdf4j.ArrayCursor;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Scan;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.internal.array.Elements;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** Some rows of one column in memory. Elements are counted from the first of those rows. */
public final class Cells {
  static final int MAX_ROW_BYTES = 128 << 20;

  private final Column column;
  private final int width;
  private final int size;
  private final ByteBuffer values;
  private final @Nullable ByteBuffer mask;

  /** Takes a column of a batch. */
  Cells(Column column) {
    this.column = column;
    width = width(column);
    size = column.values().datatype().size();
    values = bytes(column.values().unmasked());
    mask = column.values().hasMask() ? bytes(column.values().mask()) : null;
  }

  private static ByteBuffer bytes(NdArray array) {
    ByteBuffer bytes = ByteBuffer.allocate((int) array.size() * array.datatype().size());
    if (bytes.hasRemaining()) {
      array.read(0, bytes);
    }
    return bytes.order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Shows a visitor each element of a column. */
  public static void visit(Column column, ObjIntConsumer<Cells> visitor) {
    rowBytes(List.of(column));
    try (Scan scan = Table.of(List.of(column), Node.of(Map.of())).scan()) {
      for (Table batch : scan) {
        Cells cells = new Cells(batch.columns().get(0));
        for (int element = 0, end = (int) batch.rows() * cells.width; element < end; element++) {
          visitor.accept(cells, element);
        }
      }
    }
  }

  /** Whether a column has a mask that hides something. */
  public static boolean anyMissing(Column column) {
    if (!column.values().hasMask()) {
      return false;
    }
    try (ArrayCursor mask = column.values().mask().cursor()) {
      for (ByteBuffer flags = mask.readBatch(); flags.hasRemaining(); flags = mask.readBatch()) {
        while (flags.hasRemaining()) {
          if (flags.get() != 0) {
            return true;
          }
        }
      }
    }
    return false;
  }

  /** The size of a row, with a byte for each element's mask. Never zero; refused if too large. */
  public static long rowBytes(List<Column> columns) {
    long bytes = 1;
    for (Column column : columns) {
      bytes += width(column) * (column.values().datatype().size() + 1L);
    }
    checkSize((double) bytes);
    return bytes;
  }

  private static void checkSize(double rowBytes) {
    if (rowBytes > MAX_ROW_BYTES) {
      throw new MismatchException("a row is larger than 128 MiB; write the table to .npz or .asdf");
    }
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
    checkSize(elements * Math.max(1, column.values().datatype().size()));
    return (int) elements;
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
    byte[] bytes = new byte[size];
    values.get(element * size, bytes);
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
