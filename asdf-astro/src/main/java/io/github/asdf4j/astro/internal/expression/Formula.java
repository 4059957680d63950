package io.github.asdf4j.astro.internal.expression;

import io.github.asdf4j.MismatchException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.astro.internal.expression.Operand.ValueType;
import java.math.BigInteger;
import java.util.List;
import java.util.function.Function;

/** An expression that is tied to a table, and can be worked out for its batches. */
public final class Formula {
  private final String text;
  private final Operand operand;
  private final List<String> columns;
  private final boolean mayBeNull;

  Formula(String text, Operand operand, List<String> columns, boolean mayBeNull) {
    this.text = text;
    this.operand = operand;
    this.columns = columns;
    this.mayBeNull = mayBeNull;
  }

  /** The columns that a batch must have. */
  public List<String> columns() {
    return columns;
  }

  /** Returns this formula, or refuses it if it is not true or false. */
  public Formula asCondition() {
    if (operand.type() != ValueType.BOOLEAN) {
      throw new MismatchException(
          "`"
              + text
              + "` is "
              + operand.type().described
              + ", not a condition; compare it, as in N > 0");
    }
    return this;
  }

  /** Clears the flag of each row for which this condition is false or null. */
  public void narrow(Table batch, boolean[] kept) {
    Vector truth = operand.of(batch);
    boolean[] values = truth.booleans();
    for (int row = 0; row < kept.length; row++) {
      kept[row] &= values[row] && !truth.isNull(row);
    }
  }

  /** The values as a column: {@code bool8}, {@code int64}, {@code float64} or text. */
  public Column evaluate(String name, Table batch) {
    Function<Table, Column> view = operand.view();
    if (view != null) {
      return view.apply(batch).withName(name);
    }
    Vector result = operand.of(batch);
    long rows = result.size();
    NdArray values =
        switch (operand.type()) {
          case BOOLEAN -> NdArray.of(result.booleans(), rows);
          case REAL -> NdArray.of(result.doubles(), rows);
          case TEXT -> NdArray.of((String[]) result.values(), rows);
          case INTEGER, TIME -> NdArray.of(longs(name, result), rows);
        };
    boolean[] nulls = result.nulls() == null ? new boolean[result.size()] : result.nulls();
    return Column.of(name, mayBeNull ? values.withMask(NdArray.of(nulls, rows)) : values);
  }

  private static long[] longs(String name, Vector integers) {
    if (integers.values() instanceof long[] longs) {
      return longs;
    }
    long[] longs = new long[integers.size()];
    for (int row = 0; row < longs.length; row++) {
      BigInteger value = integers.isNull(row) ? BigInteger.ZERO : integers.integer(row);
      if (value.bitLength() >= Long.SIZE) {
        throw new MismatchException(
            "the column "
                + name
                + " would hold "
                + value
                + ", which int64 cannot; multiply by 1.0 for a float");
      }
      longs[row] = value.longValue();
    }
    return longs;
  }
}
