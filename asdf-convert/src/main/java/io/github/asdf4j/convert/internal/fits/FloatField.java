package io.github.asdf4j.convert.internal.fits;

import io.github.asdf4j.Datatype;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.convert.internal.table.Cells;
import io.github.asdf4j.internal.array.Elements;
import java.nio.ByteBuffer;
import java.util.Optional;

/** Real and complex numbers. A missing one is NaN, and {@code float16} is widened. */
final class FloatField extends FitsField {
  private final Datatype.Kind kind;
  private boolean holdsNan;

  FloatField(Column column) {
    super(column);
    kind = column.values().datatype().kind();
    if (Cells.anyMissing(column)) {
      Cells.visit(
          column, (cells, i) -> holdsNan |= !cells.isMissing(i) && isNan(cells.values(), i));
    }
  }

  private boolean isNan(ByteBuffer values, int i) {
    return switch (kind) {
      case FLOAT16 -> Float.isNaN(Elements.halfToFloat(values.getShort(2 * i)));
      case FLOAT32 -> Float.isNaN(values.getFloat(4 * i));
      case FLOAT64 -> Double.isNaN(values.getDouble(8 * i));
      case COMPLEX64 ->
          Float.isNaN(values.getFloat(8 * i)) || Float.isNaN(values.getFloat(8 * i + 4));
      default ->
          Double.isNaN(values.getDouble(16 * i)) || Double.isNaN(values.getDouble(16 * i + 8));
    };
  }

  @Override
  char code() {
    return switch (kind) {
      case FLOAT16, FLOAT32 -> 'E';
      case FLOAT64 -> 'D';
      case COMPLEX64 -> 'C';
      default -> 'M';
    };
  }

  @Override
  int size() {
    return Math.max(Float.BYTES, column.values().datatype().size());
  }

  @Override
  Optional<String> mark() {
    return Optional.of(FitsTable.NULLS).filter(key -> !holdsNan && Cells.anyMissing(column));
  }

  @Override
  boolean needsMaskColumn() {
    return holdsNan;
  }

  @Override
  void put(Cells cells, int i, ByteBuffer rows, int at) {
    ByteBuffer values = cells.values();
    boolean missing = cells.isMissing(i);
    switch (kind) {
      case FLOAT16 ->
          rows.putFloat(at, missing ? Float.NaN : Elements.halfToFloat(values.getShort(2 * i)));
      case FLOAT32 -> rows.putFloat(at, missing ? Float.NaN : values.getFloat(4 * i));
      case FLOAT64 -> rows.putDouble(at, missing ? Double.NaN : values.getDouble(8 * i));
      case COMPLEX64 ->
          rows.putFloat(at, missing ? Float.NaN : values.getFloat(8 * i))
              .putFloat(at + 4, missing ? Float.NaN : values.getFloat(8 * i + 4));
      default ->
          rows.putDouble(at, missing ? Double.NaN : values.getDouble(16 * i))
              .putDouble(at + 8, missing ? Double.NaN : values.getDouble(16 * i + 8));
    }
  }
}
