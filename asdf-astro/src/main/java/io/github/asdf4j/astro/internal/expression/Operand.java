package io.github.asdf4j.astro.internal.expression;

import io.github.asdf4j.NdArray;
import io.github.asdf4j.Slice;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Table;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A term whose type is known.
 *
 * @param column the column, if the term is nothing but its values
 * @param view those values, or a constant text, in a batch, with their type and meaning
 * @param values works out the term for a batch
 */
record Operand(
    ValueType type,
    @Nullable Column column,
    @Nullable Function<Table, Column> view,
    Function<Table, Vector> values) {
  enum ValueType {
    BOOLEAN("true or false"),
    INTEGER("an integer"),
    REAL("a number"),
    TEXT("text"),
    TIME("a time");

    final String described;

    ValueType(String described) {
      this.described = described;
    }

    boolean isNumber() {
      return this == INTEGER || this == REAL;
    }
  }

  Operand(ValueType type, Function<Table, Vector> values) {
    this(type, null, null, values);
  }

  static Operand constant(ValueType type, Object value) {
    return new Operand(
        type,
        null,
        value instanceof String text ? batch -> repeated(text, (int) batch.rows()) : null,
        batch -> Vector.repeating(value, (int) batch.rows()));
  }

  /** A schema has no rows, and must still have the width of the text. */
  private static Column repeated(String text, int rows) {
    String[] texts = new String[Math.max(1, rows)];
    Arrays.fill(texts, text);
    return Column.of("text", NdArray.of(texts).slice(Slice.range(0, rows)));
  }

  Vector of(Table batch) {
    return values.apply(batch);
  }
}
