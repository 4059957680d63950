package io.github.asdf4j.convert.internal.values;

import io.github.asdf4j.Datatype;
import io.github.asdf4j.Datatype.Kind;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.internal.array.Elements;
import java.nio.ByteBuffer;
import java.util.List;

/** Compares the values and masks of two arrays of one shape, in one pass. */
public final class ArrayComparison {
  private final Tolerance tolerance;
  private final Datatype leftType;
  private final Datatype rightType;
  private ByteBuffer left = ByteBuffer.allocate(0);
  private ByteBuffer right = ByteBuffer.allocate(0);
  private long count;
  private long maskedInOne;
  private long first = -1;
  private double greatest;

  /**
   * What differs.
   *
   * @param count the elements that differ
   * @param maskedInOne those of them that only one array masks
   * @param first the index of the first, if there is one
   * @param greatestError the greatest distance of two numbers that differ; 0 if none do
   */
  public record Result(long count, long maskedInOne, List<Long> first, double greatestError) {}

  private ArrayComparison(Datatype leftType, Datatype rightType, Tolerance tolerance) {
    this.leftType = leftType;
    this.rightType = rightType;
    this.tolerance = tolerance;
  }

  public static boolean canCompare(Datatype one, Datatype other) {
    return one.equals(other)
        || (isReal(one) && isReal(other))
        || (one.kind().isComplex() && other.kind().isComplex())
        || (one.kind().isString() && other.kind().isString());
  }

  private static boolean isReal(Datatype type) {
    return type.kind().isInteger() || type.kind().isFloat();
  }

  public static Result of(NdArray one, NdArray other, Tolerance tolerance) {
    ArrayComparison comparison = new ArrayComparison(one.datatype(), other.datatype(), tolerance);
    try (Batches these = new Batches(one);
        Batches those = new Batches(other)) {
      comparison.run(these, those, one.size());
    }
    long[] shape = one.shape();
    Long[] index = new Long[comparison.count == 0 ? 0 : shape.length];
    long rest = comparison.first;
    for (int axis = index.length - 1; axis >= 0; axis--) {
      index[axis] = rest % shape[axis];
      rest /= shape[axis];
    }
    return new Result(
        comparison.count, comparison.maskedInOne, List.of(index), comparison.greatest);
  }

  private void run(Batches these, Batches those, long size) {
    boolean bytesDecide = leftType.equals(rightType) && !these.hasMask() && !those.hasMask();
    int width = leftType.size();
    int leftAt = 0;
    int leftEnd = 0;
    int rightAt = 0;
    int rightEnd = 0;
    long done = 0;
    while (done < size) {
      // The two storages cut their batches at different places.
      if (leftAt == leftEnd) {
        leftEnd = these.next();
        leftAt = 0;
        left = these.values();
      }
      if (rightAt == rightEnd) {
        rightEnd = those.next();
        rightAt = 0;
        right = those.values();
      }
      int run = Math.min(leftEnd - leftAt, rightEnd - rightAt);
      boolean same =
          bytesDecide
              && left.slice(leftAt * width, run * width)
                  .equals(right.slice(rightAt * width, run * width));
      for (int i = 0; !same && i < run; i++) {
        boolean missing = these.isMissing(leftAt + i);
        if (missing != those.isMissing(rightAt + i)) {
          maskedInOne++;
          note(done + i);
        } else if (!missing
            && differ(
                leftType, (leftAt + i) * width, rightType, (rightAt + i) * rightType.size())) {
          note(done + i);
        }
      }
      leftAt += run;
      rightAt += run;
      done += run;
    }
  }

  private void note(long place) {
    if (count++ == 0) {
      first = place;
    }
  }

  private boolean differ(Datatype one, int at, Datatype other, int otherAt) {
    Kind kind = one.kind();
    Kind otherKind = other.kind();
    if (kind.isFloat() && otherKind.isFloat()) {
      double reference = Elements.getReal(otherKind, right, otherAt);
      return exceeds(Tolerance.error(Elements.getReal(kind, left, at), reference), reference);
    } else if (kind == Kind.RECORD) {
      return fieldsDiffer(one, at, otherAt);
    } else if (kind == Kind.BOOL8) {
      return (left.get(at) == 0) != (right.get(otherAt) == 0);
    } else if (kind == Kind.ASCII && otherKind == Kind.ASCII) {
      // Different bytes can read as the same text, one as UTF-8 and one as Latin-1.
      for (int i = 0; i < Math.max(one.size(), other.size()); i++) {
        if ((i < one.size() ? left.get(at + i) : 0)
            != (i < other.size() ? right.get(otherAt + i) : 0)) {
          return true;
        }
      }
      return false;
    } else if (kind.isString()) {
      return !Elements.getString(one, left, at).equals(Elements.getString(other, right, otherAt));
    } else if (kind.isComplex()) {
      Kind part = Elements.partOf(kind);
      Kind otherPart = Elements.partOf(otherKind);
      double real = Elements.getReal(otherPart, right, otherAt);
      double imaginary = Elements.getReal(otherPart, right, otherAt + other.size() / 2);
      return exceeds(
          Math.hypot(
              Tolerance.error(Elements.getReal(part, left, at), real),
              Tolerance.error(Elements.getReal(part, left, at + one.size() / 2), imaginary)),
          Math.hypot(real, imaginary));
    }
    Number value = number(kind, left, at);
    Number reference = number(otherKind, right, otherAt);
    return exceeds(
        fitsDouble(value) && fitsDouble(reference)
            ? Tolerance.error(value.doubleValue(), reference.doubleValue())
            : Tolerance.error(value, reference),
        reference.doubleValue());
  }

  private static boolean fitsDouble(Number number) {
    return number instanceof Double || Math.abs(number.doubleValue()) < 0x1p52;
  }

  private static Number number(Kind kind, ByteBuffer bytes, int at) {
    if (kind.isFloat()) {
      return Double.valueOf(Elements.getReal(kind, bytes, at));
    }
    long bits = Elements.getInteger(kind, bytes, at);
    return kind == Kind.UINT64 ? Elements.unsigned(bits) : Long.valueOf(bits);
  }

  private boolean fieldsDiffer(Datatype record, int at, int otherAt) {
    boolean differ = false;
    int offset = 0;
    for (Datatype.Field field : record.fields()) {
      Datatype type = field.datatype();
      for (int end = offset + field.size(); offset < end; offset += type.size()) {
        differ |= differ(type, at + offset, type, otherAt + offset);
      }
    }
    return differ;
  }

  private boolean exceeds(double error, double reference) {
    if (tolerance.allows(error, reference)) {
      return false;
    }
    greatest = Math.max(greatest, error);
    return true;
  }
}
