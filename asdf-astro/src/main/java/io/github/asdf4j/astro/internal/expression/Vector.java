package io.github.asdf4j.astro.internal.expression;

import io.github.asdf4j.Datatype.Kind;
import io.github.asdf4j.NdArray;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One value for each row of a batch.
 *
 * @param values an array of {@code boolean}, {@code double} or {@code String}, or for integers of
 *     {@code long} while they fit, and otherwise of {@code BigInteger}
 * @param nulls which values are missing; null if none can be
 */
@SuppressWarnings("ArrayRecordComponent") // Vectors are never compared.
record Vector(Object values, int size, boolean @Nullable [] nulls) {
  private static final BigInteger WORD = BigInteger.ONE.shiftLeft(Long.SIZE);

  static Vector of(NdArray column) {
    boolean[] nulls = column.hasMask() ? column.mask().readBooleans() : null;
    Kind kind = column.datatype().kind();
    NdArray array = kind.isString() ? column.filled("") : column.unmasked();
    Object values;
    if (kind == Kind.UINT64) {
      long[] bits = array.asSigned().readLongs();
      values =
          Arrays.stream(bits).allMatch(value -> value >= 0)
              ? bits
              : Arrays.stream(bits)
                  .mapToObj(value -> BigInteger.valueOf(value).mod(WORD))
                  .toArray(BigInteger[]::new);
    } else if (kind.isInteger()) {
      values = array.readLongs();
    } else if (kind.isFloat()) {
      values = array.readDoubles();
    } else {
      values = kind.isString() ? array.readStrings() : array.readBooleans();
    }
    return new Vector(values, (int) array.size(), nulls);
  }

  static Vector repeating(Object value, int size) {
    if (value instanceof BigInteger integer && integer.bitLength() < Long.SIZE) {
      long[] values = new long[size];
      Arrays.fill(values, integer.longValue());
      return new Vector(values, size, null);
    } else if (value instanceof Double real) {
      double[] values = new double[size];
      Arrays.fill(values, real);
      return new Vector(values, size, null);
    } else if (value instanceof Boolean truth) {
      boolean[] values = new boolean[size];
      Arrays.fill(values, truth);
      return new Vector(values, size, null);
    }
    Object[] values = value instanceof String ? new String[size] : new BigInteger[size];
    Arrays.fill(values, value);
    return new Vector(values, size, null);
  }

  boolean isNull(int row) {
    return nulls != null && nulls[row];
  }

  boolean[] booleans() {
    return (boolean[]) values;
  }

  double[] doubles() {
    if (values instanceof double[] reals) {
      return reals;
    }
    double[] reals = new double[size];
    if (values instanceof long[] longs) {
      for (int row = 0; row < size; row++) {
        reals[row] = (double) longs[row];
      }
    } else {
      Arrays.setAll(reals, row -> integer(row).doubleValue());
    }
    return reals;
  }

  BigInteger integer(int row) {
    return values instanceof long[] longs
        ? BigInteger.valueOf(longs[row])
        : ((BigInteger[]) values)[row];
  }

  /** Other values, which are missing wherever one of their operands is. */
  static Vector from(Object values, Vector... operands) {
    boolean[] nulls = null;
    for (Vector operand : operands) {
      if (operand.nulls != null) {
        nulls = nulls == null ? new boolean[operand.size] : nulls;
        for (int row = 0; row < nulls.length; row++) {
          nulls[row] |= operand.nulls[row];
        }
      }
    }
    return new Vector(values, operands[0].size, nulls);
  }
}
