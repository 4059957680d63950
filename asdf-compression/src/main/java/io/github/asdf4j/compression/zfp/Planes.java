package io.github.asdf4j.compression.zfp;

import java.util.Arrays;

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
        planes[i] = rows[i - 32] >>> 32 | (rows[i] & ~HALF);
      }
      transposeBytes(planes, at + 32);
      if (lowest < 32) {
        for (int i = at; i < at + 32; i++) {
          planes[i] = (rows[i] & HALF) | rows[i + 32] << 32;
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
    if (size >= 64) {
      for (int at = 0; at < size; at += 64) {
        joinSquare(block, at, lowest);
      }
      return;
    }
    Arrays.fill(rows, 0);
    for (int k = lowest; k < 64; k++) {
      rows[k & (size - 1)] |= planes[k] << (k & -size);
    }
    transposeSquares(rows);
    for (int i = 0; i < size; i++) {
      block[order[i]] = signed(rows[i]);
    }
  }

  private void joinSquare(long[] block, int at, int lowest) {
    long[] rows = planes;
    int[] places = order;
    for (int k = lowest < 32 ? 0 : 32; k < lowest; k++) {
      rows[at + k] = 0;
    }
    for (int k = lowest & -8; k < 64; k += 8) {
      transposeBits(rows, at + k);
    }
    transposeBytes(rows, at + 32);
    if (lowest < 32) {
      transposeBytes(rows, at);
      for (int i = at; i < at + 32; i++) {
        block[places[i]] = signed(rows[i + 32] << 32 | (rows[i] & HALF));
        block[places[i + 32]] = signed((rows[i + 32] & ~HALF) | rows[i] >>> 32);
      }
    } else {
      for (int i = at; i < at + 32; i++) {
        long pair = rows[i + 32];
        block[places[i]] = signed(pair << 32);
        block[places[i + 32]] = signed(pair & ~HALF);
      }
    }
  }

  private static long signed(long negabinary) {
    return (negabinary ^ NEGABINARY) - NEGABINARY;
  }

  /** Transposes the squares of 4 or 16 bits a side that lie abreast in as many words. */
  private static void transposeSquares(long[] rows) {
    if (rows.length == 4) {
      swapTwice(rows, 0, 1, PAIRS, BITS);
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
      swapTwice(rows, i, 8, SHORTS, BYTES);
    }
  }

  /** Transposes the eight squares of 8 bits a side in eight words. */
  private static void transposeBits(long[] rows, int at) {
    swap(rows, at + 3, 4, NIBBLES);
    swap(rows, at, 4, NIBBLES);
    swap(rows, at + 1, 4, NIBBLES);
    swap(rows, at + 2, 4, NIBBLES);
    swapTwice(rows, at, 1, PAIRS, BITS);
    swapTwice(rows, at + 4, 1, PAIRS, BITS);
  }

  /** Swaps at twice the distance and then at the distance, with four words held in registers. */
  private static void swapTwice(long[] rows, int at, int distance, long farMask, long nearMask) {
    long a = rows[at];
    long d = rows[at + 3 * distance];
    long b = rows[at + distance];
    long c = rows[at + 2 * distance];
    long first = (a >>> (2 * distance) ^ c) & farMask;
    long second = (b >>> (2 * distance) ^ d) & farMask;
    a ^= first << (2 * distance);
    b ^= second << (2 * distance);
    c ^= first;
    d ^= second;
    first = (a >>> distance ^ b) & nearMask;
    second = (c >>> distance ^ d) & nearMask;
    rows[at] = a ^ first << distance;
    rows[at + distance] = b ^ first;
    rows[at + 2 * distance] = c ^ second << distance;
    rows[at + 3 * distance] = d ^ second;
  }

  private static void swap(long[] rows, int at, int distance, long mask) {
    long first = rows[at];
    long second = rows[at + distance];
    long change = (first >>> distance ^ second) & mask;
    rows[at] = first ^ change << distance;
    rows[at + distance] = second ^ change;
  }
}
