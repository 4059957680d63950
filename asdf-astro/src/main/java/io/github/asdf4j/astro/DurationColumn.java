package io.github.asdf4j.astro;

import io.github.asdf4j.Datatype;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.NdArray;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A {@code TimeDelta} as days, which astropy stores as the sum of two doubles. */
record DurationColumn(NdArray whole, NdArray part) {
  private static final int RUN = 1 << 16;
  private static final double MICROS_IN_DAY = 86_400e6;
  private static final double NANOSECOND = 1e-3;
  private static final Datatype DAYS = Datatype.of(Datatype.Kind.FLOAT64);

  static Column of(String name, NdArray whole, NdArray part) {
    if (!Arrays.equals(whole.shape(), part.shape())) {
      throw new MismatchException("the column " + name + " has jd1 " + whole + " but jd2 " + part);
    }
    DurationColumn days = new DurationColumn(whole, part);
    Column sum = Column.of(name, days.sum()).withUnit("d");
    Column exact = Column.of(name, days.exactText()).withUnit("d");
    return Column.deferred(
        name, whole.shape(), () -> sum, () -> days.sumRounds() ? exact : sum, exact);
  }

  private NdArray sum() {
    return masked(
        NdArray.produced(
            DAYS,
            whole.shape(),
            (start, into) -> {
              double[] first = read(whole, start, into.remaining() / Double.BYTES);
              double[] second = read(part, start, first.length);
              for (int i = 0; i < first.length; i++) {
                into.putDouble(first[i] + second[i]);
              }
            }));
  }

  /** Whether a sum is off by a nanosecond that rounding to microseconds would not give back. */
  private boolean sumRounds() {
    for (long start = 0; start < whole.size(); start += RUN) {
      double[] first = read(whole, start, (int) Math.min(RUN, whole.size() - start));
      double[] second = read(part, start, first.length);
      for (int i = 0; i < first.length; i++) {
        double error = Math.abs(first[i] - (first[i] + second[i]) + second[i]) * MICROS_IN_DAY;
        double micros = (first[i] % 1 + second[i] % 1) * MICROS_IN_DAY;
        boolean finer = Math.abs(micros - Math.rint(micros)) > NANOSECOND;
        if (error > (finer ? NANOSECOND : 0.5)) {
          return true;
        }
      }
    }
    return false;
  }

  /** The sums in decimal, with more digits than a double has. */
  private NdArray exactText() {
    Datatype type = Datatype.string(Datatype.Kind.ASCII, 40);
    return masked(
        NdArray.produced(
            type,
            whole.shape(),
            (start, into) -> {
              double[] first = read(whole, start, into.remaining() / type.size());
              double[] second = read(part, start, first.length);
              for (int i = 0; i < first.length; i++) {
                String text =
                    Double.isFinite(first[i] + second[i])
                        ? new BigDecimal(first[i])
                            .add(new BigDecimal(second[i]), new MathContext(30))
                            .toString()
                        : String.valueOf(first[i] + second[i]);
                into.put(Arrays.copyOf(text.getBytes(StandardCharsets.US_ASCII), type.size()));
              }
            }));
  }

  private NdArray masked(NdArray values) {
    NdArray masked = part.hasMask() ? part : whole;
    return masked.hasMask() ? values.withMask(masked.mask()) : values;
  }

  private static double[] read(NdArray array, long start, int count) {
    double[] values = new double[count];
    array.unmasked().read(start, values);
    return values;
  }
}
