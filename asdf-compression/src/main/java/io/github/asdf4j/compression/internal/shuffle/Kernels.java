package io.github.asdf4j.compression.internal.shuffle;

/** The hot loops. Each is a method of its own, so that a new JVM compiles it soon. */
final class Kernels {
  private Kernels() {}

  static void exchange(long[] low, long[] high, int words, int shift, long mask) {
    for (int i = 0; i < words; i++) {
      long a = low[i];
      long b = high[i];
      long moved = ((a >>> shift) ^ b) & mask;
      low[i] = a ^ (moved << shift);
      high[i] = b ^ moved;
    }
  }

  /** Lists word {@code from} of every row, then the next word, up to {@code to}. */
  static void interleave(long[][] rows, int from, int to, long[] plain) {
    int row = 0;
    for (; row + 8 <= rows.length; row += 8) {
      interleave8(rows, row, from, to, plain);
    }
    if (row + 4 <= rows.length) {
      interleave4(rows, row, from, to, plain);
      row += 4;
    }
    if (row < rows.length) {
      interleave2(rows, row, from, to, plain);
    }
  }

  private static void interleave8(long[][] rows, int first, int from, int to, long[] plain) {
    long[] a = rows[first];
    long[] b = rows[first + 1];
    long[] c = rows[first + 2];
    long[] d = rows[first + 3];
    long[] e = rows[first + 4];
    long[] f = rows[first + 5];
    long[] g = rows[first + 6];
    long[] h = rows[first + 7];
    for (int i = from, at = first; i < to; i++, at += rows.length) {
      plain[at] = a[i];
      plain[at + 7] = h[i];
      plain[at + 1] = b[i];
      plain[at + 2] = c[i];
      plain[at + 3] = d[i];
      plain[at + 4] = e[i];
      plain[at + 5] = f[i];
      plain[at + 6] = g[i];
    }
  }

  private static void interleave4(long[][] rows, int first, int from, int to, long[] plain) {
    long[] a = rows[first];
    long[] b = rows[first + 1];
    long[] c = rows[first + 2];
    long[] d = rows[first + 3];
    for (int i = from, at = first; i < to; i++, at += rows.length) {
      plain[at] = a[i];
      plain[at + 3] = d[i];
      plain[at + 1] = b[i];
      plain[at + 2] = c[i];
    }
  }

  private static void interleave2(long[][] rows, int first, int from, int to, long[] plain) {
    long[] a = rows[first];
    long[] b = rows[first + 1];
    for (int i = from, at = first; i < to; i++, at += rows.length) {
      plain[at] = a[i];
      plain[at + 1] = b[i];
    }
  }

  /** The reverse of {@link #interleave}. */
  static void deinterleave(long[][] rows, int from, int to, long[] plain) {
    int row = 0;
    for (; row + 8 <= rows.length; row += 8) {
      deinterleave8(rows, row, from, to, plain);
    }
    if (row + 4 <= rows.length) {
      deinterleave4(rows, row, from, to, plain);
      row += 4;
    }
    if (row < rows.length) {
      deinterleave2(rows, row, from, to, plain);
    }
  }

  private static void deinterleave8(long[][] rows, int first, int from, int to, long[] plain) {
    long[] a = rows[first];
    long[] b = rows[first + 1];
    long[] c = rows[first + 2];
    long[] d = rows[first + 3];
    long[] e = rows[first + 4];
    long[] f = rows[first + 5];
    long[] g = rows[first + 6];
    long[] h = rows[first + 7];
    for (int i = from, at = first; i < to; i++, at += rows.length) {
      a[i] = plain[at];
      h[i] = plain[at + 7];
      b[i] = plain[at + 1];
      c[i] = plain[at + 2];
      d[i] = plain[at + 3];
      e[i] = plain[at + 4];
      f[i] = plain[at + 5];
      g[i] = plain[at + 6];
    }
  }

  private static void deinterleave4(long[][] rows, int first, int from, int to, long[] plain) {
    long[] a = rows[first];
    long[] b = rows[first + 1];
    long[] c = rows[first + 2];
    long[] d = rows[first + 3];
    for (int i = from, at = first; i < to; i++, at += rows.length) {
      a[i] = plain[at];
      d[i] = plain[at + 3];
      b[i] = plain[at + 1];
      c[i] = plain[at + 2];
    }
  }

  private static void deinterleave2(long[][] rows, int first, int from, int to, long[] plain) {
    long[] a = rows[first];
    long[] b = rows[first + 1];
    for (int i = from, at = first; i < to; i++, at += rows.length) {
      a[i] = plain[at];
      b[i] = plain[at + 1];
    }
  }

  /** The reverse of {@link #scatter}. */
  static void gather(byte[] plain, int first, int stride, byte[] row, int count) {
    for (int i = 0, at = first; i < count; i++, at += stride) {
      row[i] = plain[at];
    }
  }

  /** Puts the bytes of one row at every {@code stride}th place. */
  static void scatter(byte[] row, int count, byte[] plain, int first, int stride) {
    for (int i = 0, at = first; i < count; i++, at += stride) {
      plain[at] = row[i];
    }
  }
}
