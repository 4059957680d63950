package io.github.asdf4j.compression.zfp;

/**
 * Turns a block's coefficients into bit planes and back, by transposing a matrix of bits.
 *
 * <p>Plane k is bit k of every coefficient in sequency order and negabinary, so 63 comes first for
 * all types. It is at {@code planes[k]}, with three more words 64 apart in four dimensions. Only
 * the planes from {@code lowest} up are moved.
 */
final class Planes {
  private static final long NEGABINARY = 0xAAAAAAAAAAAAAAAAL;
  private static final long HALF = 0x00000000FFFFFFFFL;
  private static final long SHORTS = 0x0000FFFF0000FFFFL;
  private static final long BYTES = 0x00FF00FF00FF00FFL;
  private static final long NIBBLES = 0x0F0F0F0F0F0F0F0FL;
  private static final long PAIRS = 0x3333333333333333L;
  private static final long BITS = 0x5555555555555555L;

  final long[] planes;
  private final int[] order;
  private final long[] coefficients;

  Planes(int rank) {
    order = Sequency.of(rank);
    coefficients = new long[order.length];
    planes = new long[Math.max(64, order.length)];
  }

  void split(long[] block, int lowest) {
    long[] rows = coefficients;
    int size = rows.length;
    for (int i = 0; i < size; i++) {
      rows[i] = (block[order[i]] + NEGABINARY) ^ NEGABINARY;
    }
    if (size < 64) {
      transposeSquares(rows);
      for (int k = lowest; k < 64; k++) {
        planes[k] = rows[k & (size - 1)] >>> (k & -size) & ~(-1L << size);
      }
      return;
    }
    for (int at = 0; at < size; at += 64) {
      for (int i = at + 32; i < at + 64; i++) {
        planes[i] = rows[i - 32] >>> 32 | rows[i] & ~HALF;
      }
      transposeBytes(planes, at + 32);
      if (lowest < 32) {
        for (int i = at; i < at + 32; i++) {
          planes[i] = rows[i] & HALF | rows[i + 32] << 32;
        }
        transposeBytes(planes, at);
      }
      for (int k = lowest & -8; k < 64; k += 8) {
        transposeBits(planes, at + k);
      }
    }
  }

  void join(long[] block, int lowest) {
    long[] rows = coefficients;
    int size = rows.length;
    if (size < 64) {
      java.util.Arrays.fill(rows, 0);
      for (int k = lowest; k < 64; k++) {
        rows[k & (size - 1)] |= planes[k] << (k & -size);
      }
      transposeSquares(rows);
    } else {
      for (int at = 0; at < size; at += 64) {
        joinSquare(at, lowest);
      }
    }
    for (int i = 0; i < size; i++) {
      block[order[i]] = (rows[i] ^ NEGABINARY) - NEGABINARY;
    }
  }

  private void joinSquare(int at, int lowest) {
    long[] rows = coefficients;
    for (int k = lowest < 32 ? 0 : 32; k < lowest; k++) {
      planes[at + k] = 0;
    }
    for (int k = lowest & -8; k < 64; k += 8) {
      transposeBits(planes, at + k);
    }
    transposeBytes(planes, at + 32);
    for (int i = at + 32; i < at + 64; i++) {
      rows[i - 32] = planes[i] << 32;
      rows[i] = planes[i] & ~HALF;
    }
    if (lowest < 32) {
      transposeBytes(planes, at);
      for (int i = at; i < at + 32; i++) {
        rows[i] |= planes[i] & HALF;
        rows[i + 32] |= planes[i] >>> 32;
      }
    }
  }

  /** Transposes the squares of 4 or 16 bits a side that lie abreast in as many words. */
  private static void transposeSquares(long[] rows) {
    if (rows.length == 4) {
      swap(rows, 0, 2, PAIRS);
      swap(rows, 1, 2, PAIRS);
      swap(rows, 0, 1, BITS);
      swap(rows, 2, 1, BITS);
    } else {
      for (int i = 0; i < 8; i++) {
        swap(rows, i, 8, BYTES);
      }
      transposeBits(rows, 0);
      transposeBits(rows, 8);
    }
  }

  /** The first two steps in transposing the two squares of 32 bits a side in 32 words. */
  private static void transposeBytes(long[] rows, int at) {
    for (int i = at; i < at + 8; i++) {
      swap(rows, i, 16, SHORTS);
      swap(rows, i + 8, 16, SHORTS);
      swap(rows, i, 8, BYTES);
      swap(rows, i + 16, 8, BYTES);
    }
  }

  /** Transposes the eight squares of 8 bits a side in eight words. */
  private static void transposeBits(long[] rows, int at) {
    swap(rows, at, 4, NIBBLES);
    swap(rows, at + 1, 4, NIBBLES);
    swap(rows, at + 2, 4, NIBBLES);
    swap(rows, at + 3, 4, NIBBLES);
    swap(rows, at, 2, PAIRS);
    swap(rows, at + 1, 2, PAIRS);
    swap(rows, at + 4, 2, PAIRS);
    swap(rows, at + 5, 2, PAIRS);
    swap(rows, at, 1, BITS);
    swap(rows, at + 2, 1, BITS);
    swap(rows, at + 4, 1, BITS);
    swap(rows, at + 6, 1, BITS);
  }

  private static void swap(long[] rows, int at, int distance, long mask) {
    long first = rows[at];
    long second = rows[at + distance];
    long change = (first >>> distance ^ second) & mask;
    rows[at] = first ^ change << distance;
    rows[at + distance] = second ^ change;
  }
}
