package io.github.asdf4j.astro;

import io.github.asdf4j.Datatype;
import io.github.asdf4j.NdArray;

/** Stored times as a column of microseconds or, if one of them does not fit, as they are stored. */
final class TimeColumn {
  private static final int RUN_BYTES = 1 << 20;

  private final NdArray stored;
  private final TimeFormat format;

  private TimeColumn(NdArray stored, TimeFormat format) {
    this.stored = stored;
    this.format = format;
  }

  static Column of(String name, NdArray stored, String format, String scale) {
    TimeColumn times = new TimeColumn(stored, new TimeFormat(format, scale));
    return Column.deferred(
        name,
        stored.shape(),
        () -> {
          if (times.allFit()) {
            return Column.of(name, times.microseconds()).withTimeScale(times.format.scale());
          }
          return Column.of(name, stored)
              .withDescription("time in format " + format + ", scale " + scale);
        });
  }

  private boolean allFit() {
    Datatype.Kind kind = stored.datatype().kind();
    if (!kind.isString() && !kind.isFloat() && !kind.isInteger()) {
      return false;
    }
    int run = Math.max(1, RUN_BYTES / Math.max(Long.BYTES, stored.datatype().size()));
    for (long start = 0; start < stored.size(); start += run) {
      for (long time : read(start, (int) Math.min(run, stored.size() - start))) {
        if (time == TimeFormat.UNFIT) {
          return false;
        }
      }
    }
    return true;
  }

  private NdArray microseconds() {
    NdArray times =
        NdArray.produced(
            Datatype.of(Datatype.Kind.INT64),
            stored.shape(),
            (start, into) -> into.asLongBuffer().put(read(start, into.remaining() / Long.BYTES)));
    return stored.hasMask() ? times.withMask(stored.mask()) : times;
  }

  /** Converts a range. What lies under the mask may be anything, and becomes zero. */
  private long[] read(long start, int count) {
    long[] times = new long[count];
    boolean[] missing = new boolean[count];
    if (stored.hasMask()) {
      stored.mask().read(start, missing);
    }
    if (stored.datatype().kind().isString()) {
      String[] texts = new String[count];
      stored.unmasked().read(start, texts);
      for (int i = 0; i < count; i++) {
        times[i] = missing[i] ? 0 : format.ofText(texts[i]);
      }
    } else {
      double[] numbers = readNumbers(start, count);
      for (int i = 0; i < count; i++) {
        times[i] = missing[i] ? 0 : format.ofNumber(numbers[i]);
      }
    }
    return times;
  }

  private double[] readNumbers(long start, int count) {
    double[] numbers = new double[count];
    if (stored.datatype().kind().isInteger() && stored.datatype().size() == Long.BYTES) {
      long[] integers = new long[count];
      stored.unmasked().asSigned().read(start, integers);
      boolean unsigned = stored.datatype().kind().isUnsigned();
      for (int i = 0; i < count; i++) {
        // A double holds every integer that is a time in range.
        numbers[i] = unsigned && integers[i] < 0 ? Double.NaN : (double) integers[i];
      }
    } else {
      stored.unmasked().read(start, numbers);
    }
    return numbers;
  }
}
