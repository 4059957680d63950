package io.github.asdf4j.convert.internal.fits;

import io.github.asdf4j.Datatype;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.convert.internal.loss.Losses;
import io.github.asdf4j.convert.internal.table.Cells;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.OptionalLong;

/**
 * Integers. FITS has unsigned bytes and wider signed integers; {@code TZERO} makes those unsigned.
 *
 * <p>The standard compares {@code TNULL} with the stored value, and astropy with the value after
 * {@code TZERO}. So a column with missing values is stored as a signed type whenever one holds it.
 */
final class IntegerField extends FitsField {
  private static final int DIGIT_BITS = 16;

  private final boolean unsigned;
  private int size;
  private boolean shifted;
  private OptionalLong blank = OptionalLong.empty();

  IntegerField(Column column) {
    super(column);
    Datatype type = column.values().datatype();
    unsigned = type.kind().isUnsigned();
    size = type.size();
    if (type.kind() == Datatype.Kind.INT8) {
      size = Short.BYTES; // astropy reads bytes with TZERO as floats.
    }
    shifted = unsigned && size > 1;
    if (Cells.anyMissing(column)) {
      chooseBlank();
    }
  }

  private void chooseBlank() {
    if (shifted && size == Long.BYTES) {
      // Larger values than int64 holds go to DigitsField.
      shifted = false;
      blank = OptionalLong.of(Long.MIN_VALUE);
      return;
    } else if (!shifted) {
      long least = unsigned ? 0 : least();
      blank = unused(Byte.SIZE * size, least);
    }
    if (blank.isEmpty()) {
      size *= 2;
      shifted = false;
      blank = OptionalLong.of(least());
    }
  }

  private long least() {
    return -1L << (Byte.SIZE * size - 1);
  }

  /**
   * Finds a value that the column lacks, among the 2^bits from {@code least} on. Each pass settles
   * some more leading bits, by going where the fewest values are.
   */
  private OptionalLong unused(int bits, long least) {
    long all = -1L >>> (Long.SIZE - bits);
    long found = 0;
    for (int open = bits; open > 0; open -= DIGIT_BITS) {
      int shift = Math.max(0, open - DIGIT_BITS);
      long[] counts = new long[1 << (open - shift)];
      long start = found;
      Cells.visit(
          column,
          (cells, i) -> {
            long digit = (((cells.signed(i) - least) & all) ^ start) >>> shift;
            if (digit >= 0 && digit < counts.length && !cells.isMissing(i)) {
              counts[(int) digit]++;
            }
          });
      int rarest = 0;
      for (int digit = 1; digit < counts.length; digit++) {
        rarest = counts[digit] < counts[rarest] ? digit : rarest;
      }
      found |= (long) rarest << shift;
      if (counts[rarest] == 0) {
        return OptionalLong.of(least + found);
      }
    }
    return OptionalLong.empty();
  }

  @Override
  char code() {
    return "BIJK".charAt(Integer.numberOfTrailingZeros(size));
  }

  @Override
  int size() {
    return size;
  }

  @Override
  boolean needsMaskColumn() {
    return false;
  }

  @Override
  void addCards(FitsHeader header, int number, Losses losses) {
    if (shifted) {
      header.add("TZERO" + number, BigInteger.valueOf(least()).negate());
    }
    blank.ifPresent(value -> header.add("TNULL" + number, value));
  }

  @Override
  void put(Cells cells, int element, ByteBuffer rows, int at) {
    long value = unsigned ? cells.unsigned(element) : cells.signed(element);
    if (cells.isMissing(element)) {
      value = blank.orElseThrow();
    } else if (shifted) {
      value += least();
    }
    switch (size) {
      case 1 -> rows.put(at, (byte) value);
      case 2 -> rows.putShort(at, (short) value);
      case 4 -> rows.putInt(at, (int) value);
      default -> rows.putLong(at, value);
    }
  }
}
