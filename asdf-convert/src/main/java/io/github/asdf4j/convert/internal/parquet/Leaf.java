package io.github.asdf4j.convert.internal.parquet;

import io.github.asdf4j.Datatype.Kind;
import io.github.asdf4j.astro.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.format.Type;

/**
 * One column as Parquet stores it. A table's column has one leaf, or two if it is complex.
 *
 * @param kind the type of the leaf's values, which is never complex
 * @param part 1 for imaginary parts, otherwise 0
 * @param axes the shape of one row
 */
record Leaf(Column column, List<String> path, Kind kind, int part, List<Long> axes) {
  static final List<String> COMPLEX_PARTS = List.of("real", "imag");

  static List<Leaf> of(Column column) {
    List<Long> axes = Arrays.stream(column.values().shape()).skip(1).boxed().toList();
    List<String> path = new ArrayList<>(List.of(column.name()));
    axes.forEach(axis -> path.addAll(List.of("list", "element")));
    Kind kind = column.values().datatype().kind();
    if (!kind.isComplex()) {
      return List.of(new Leaf(column, path, kind, 0, axes));
    }
    Kind half = kind == Kind.COMPLEX64 ? Kind.FLOAT32 : Kind.FLOAT64;
    List<Leaf> leaves = new ArrayList<>();
    for (String name : COMPLEX_PARTS) {
      List<String> longer = new ArrayList<>(path);
      longer.add(name);
      leaves.add(new Leaf(column, longer, half, leaves.size(), axes));
    }
    return leaves;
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

  /** The bytes of one element of the column. */
  int elementSize() {
    return column.values().datatype().size();
  }

  /** The bytes of one value of the leaf, before it is encoded. */
  int valueSize() {
    return column.values().datatype().kind().isComplex() ? elementSize() / 2 : elementSize();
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
