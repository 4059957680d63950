package io.github.asdf4j.convert.internal.parquet;

import io.github.asdf4j.Datatype.Kind;
import io.github.asdf4j.astro.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.format.Type;

/**
 * One column as Parquet stores it. A complex number is a list of its two parts, since astropy
 * refuses a table with a group.
 *
 * @param kind the type of the leaf's values, which is never complex
 * @param axes the shape of one row
 */
record Leaf(Column column, List<String> path, Kind kind, List<Long> axes) {
  static Leaf of(Column column) {
    List<Long> axes =
        new ArrayList<>(Arrays.stream(column.values().shape()).skip(1).boxed().toList());
    Kind kind = column.values().datatype().kind();
    if (kind.isComplex()) {
      axes.add(2L);
      kind = kind == Kind.COMPLEX64 ? Kind.FLOAT32 : Kind.FLOAT64;
    }
    List<String> path = new ArrayList<>(List.of(column.name()));
    axes.forEach(axis -> path.addAll(List.of("list", "element")));
    return new Leaf(column, path, kind, axes);
  }

  Type physicalType() {
    return switch (kind) {
      case BOOL8 -> Type.BOOLEAN;
      case INT64, UINT64 -> Type.INT64;
      case FLOAT16, FLOAT32 -> Type.FLOAT;
      case FLOAT64 -> Type.DOUBLE;
      case ASCII, UCS4 -> Type.BYTE_ARRAY;
      default -> Type.INT32;
    };
  }

  boolean isNullable() {
    return column.values().hasMask();
  }

  /** The values of the leaf in one element of the column. */
  int parts() {
    return column.values().datatype().kind().isComplex() ? 2 : 1;
  }

  /** The bytes of one value of the leaf, before it is encoded. */
  int valueSize() {
    return column.values().datatype().size() / parts();
  }

  long valuesPerRow() {
    return axes.contains(0L) ? 0 : entriesPerRow();
  }

  /** How many lists enclose each entry. An empty list is itself an entry. */
  int filledAxes() {
    return axes.contains(0L) ? axes.indexOf(0L) : axes.size();
  }

  /** Values, nulls and empty lists: what Parquet gives levels to. */
  long entriesPerRow() {
    long entries = 1;
    for (long length : axes.subList(0, filledAxes())) {
      entries *= length;
    }
    return entries;
  }

  /** The most that one row takes in a page. Levels take under two bytes an entry. */
  long rowBound() {
    long value =
        switch (kind) {
          case ASCII -> Integer.BYTES + 2L * valueSize();
          case UCS4 -> Integer.BYTES + (long) valueSize();
          case BOOL8 -> 1;
          default -> Math.max(Integer.BYTES, valueSize());
        };
    long levels = isNullable() || !axes.isEmpty() ? 2 : 0;
    return entriesPerRow() * (value + levels);
  }

  /** The most rows that fit a size, but at least one. A power of two, as blocks of input are. */
  int rowsWithin(int bytes) {
    return Integer.highestOneBit((int) Math.max(1, bytes / rowBound()));
  }
}
