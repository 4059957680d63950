package io.github.asdf4j.convert.internal.parquet;

import java.util.List;

/** The range of integers or booleans. */
final class IntegerRange implements ValueEncoder.Range {
  private final int size;
  private final long flip;
  private long least = Long.MAX_VALUE;
  private long greatest = Long.MIN_VALUE;

  /** Takes the bytes of a bound, and the bits to flip so that signed order is the right one. */
  IntegerRange(int size, long flip) {
    this.size = size;
    this.flip = flip;
  }

  void scan(long[] values, int count) {
    long low = least;
    long high = greatest;
    for (int i = 0; i < count; i++) {
      long key = values[i] ^ flip;
      low = Math.min(low, key);
      high = Math.max(high, key);
    }
    least = low;
    greatest = high;
  }

  @Override
  public void include(ValueEncoder.Range other) {
    IntegerRange integers = (IntegerRange) other;
    least = Math.min(least, integers.least);
    greatest = Math.max(greatest, integers.greatest);
  }

  @Override
  public List<byte[]> bounds() {
    return least > greatest
        ? List.of()
        : List.of(
            ValueEncoder.bytes(least ^ flip, size), ValueEncoder.bytes(greatest ^ flip, size));
  }
}
