package io.github.asdf4j.convert.internal.values;

import io.github.asdf4j.ArrayCursor;
import io.github.asdf4j.Datatype.Kind;
import io.github.asdf4j.NdArray;

/** How far two arrays of one real datatype and size are apart. Masks are ignored. */
public final class Difference {
  private static final int RUN = 1 << 13;

  private Difference() {}

  /** The greatest absolute difference, by streaming. It is infinite where only one has a NaN. */
  public static double greatest(NdArray first, NdArray second) {
    Kind kind = first.datatype().kind();
    try (ArrayCursor left = readable(first).cursor();
        ArrayCursor right = readable(second).cursor()) {
      return kind.isFloat()
          ? ofFloats(left, right)
          : ofIntegers(left, right, kind == Kind.UINT64 ? Long.MIN_VALUE : 0);
    }
  }

  private static NdArray readable(NdArray array) {
    NdArray values = array.unmasked();
    return array.datatype().kind() == Kind.UINT64 ? values.asSigned() : values;
  }

  private static double ofFloats(ArrayCursor left, ArrayCursor right) {
    double[] these = new double[RUN];
    double[] those = new double[RUN];
    double greatest = 0;
    while (left.remaining() > 0) {
      int count = left.read(these);
      right.read(those);
      for (int i = 0; i < count; i++) {
        double error = Math.abs(these[i] - those[i]);
        if (error > greatest) {
          greatest = error;
        } else if (Double.isNaN(error) && Double.compare(these[i], those[i]) != 0) {
          return Double.POSITIVE_INFINITY;
        }
      }
    }
    return greatest;
  }

  /** The bias puts unsigned values in signed order. */
  private static double ofIntegers(ArrayCursor left, ArrayCursor right, long bias) {
    long[] these = new long[RUN];
    long[] those = new long[RUN];
    double greatest = 0;
    while (left.remaining() > 0) {
      int count = left.read(these);
      right.read(those);
      for (int i = 0; i < count; i++) {
        long one = these[i] + bias;
        long other = those[i] + bias;
        long error = Math.max(one, other) - Math.min(one, other);
        greatest = Math.max(greatest, (double) error + (error < 0 ? 0x1p64 : 0));
      }
    }
    return greatest;
  }
}
