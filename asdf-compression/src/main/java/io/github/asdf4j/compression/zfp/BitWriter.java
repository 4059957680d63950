package io.github.asdf4j.compression.zfp;

import java.util.Arrays;

/**
 * Collects bits, the lowest of each word first. The word at the position is zero from there up, and
 * later words may hold anything.
 */
final class BitWriter {
  /** Room for the plane that overshoots a block's budget before it is cut. */
  private static final int SPARE_WORDS = 16;

  long[] words = new long[SPARE_WORDS];
  int position;

  void clear() {
    position = 0;
    words[0] = 0;
  }

  void reserve(int bits) {
    int needed = (position + bits) / 64 + SPARE_WORDS;
    if (needed > words.length) {
      words = Arrays.copyOf(words, Math.max(needed, 2 * words.length));
    }
  }

  /** Appends up to 64 bits. The value has no others set. */
  void write(long value, int count) {
    put(words, position, value);
    position += count;
  }

  static void put(long[] words, int position, long value) {
    int index = position >>> 6;
    words[index] |= value << position;
    words[index + 1] = value >>> 1 >>> ~position;
  }

  /** Drops what lies beyond a position. */
  void cut(int end) {
    if (position > end) {
      position = end;
      words[end >>> 6] &= ~(-1L << end);
    }
  }

  /** Appends zeros up to a position. */
  void pad(int end) {
    if (position < end) {
      for (int index = (position >>> 6) + 1; index <= end >>> 6; index++) {
        words[index] = 0;
      }
      position = end;
    }
  }

  /** Moves every bit up, to put fewer than 64 others in front. */
  void prepend(long bits, int count) {
    if (count > 0) {
      long[] all = words;
      long carry = bits;
      int last = position >>> 6;
      for (int index = 0; index <= last; index++) {
        long word = all[index];
        all[index] = word << count | carry;
        carry = word >>> -count;
      }
      all[last + 1] = carry;
      position += count;
    }
  }
}
