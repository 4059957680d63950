package io.github.asdf4j.compression.internal.shuffle;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The plan for turning an even number of shuffled rows back into elements, a 64-bit word at a time.
 *
 * <p>A word of each row is cut into lanes, of one bit or one byte at first. The plain data is lane
 * 0 of every row in turn, then lane 1, and so on. Exchanging the odd lanes of one row with the even
 * lanes of the next joins neighbours into lanes of twice the width; listing the even rows before
 * the odd ones then makes the same statement true again. Once a lane is a whole word, the plain
 * data is the rows' words in turn. Each exchange is one short loop that the JIT vectorises,
 * whatever the element size.
 */
final class Transposition {
  // So many rows stay in the first-level cache through all their exchanges.
  private static final int MAX_GROUP = 8;

  /** Exchanges lanes of {@code shift} bits between two rows; the mask picks the even lanes. */
  record Exchange(int low, int high, int shift, long mask) {}

  final int rows;
  final int laneBits;
  final Exchange[] exchanges;

  /** The rows in the order that their words have in the plain data. */
  final int[] order;

  Transposition(int rows, int laneBits) {
    this.rows = rows;
    this.laneBits = laneBits;
    List<Exchange> steps = new ArrayList<>();
    int[] places = new int[rows];
    for (int row = 0; row < rows; row++) {
      places[row] = row;
    }
    for (int shift = laneBits; shift < Long.SIZE; ) {
      int group = Math.min(Math.min(MAX_GROUP, Long.SIZE / shift), Integer.lowestOneBit(rows));
      int[] next = new int[rows];
      for (int first = 0; first < rows; first += group) {
        addGroup(steps, Arrays.copyOfRange(places, first, first + group), shift);
        for (int k = 0; k < group; k++) {
          next[(k * rows + first) / group] = places[first + k];
        }
      }
      places = next;
      shift *= group;
    }
    this.exchanges = steps.toArray(new Exchange[0]);
    this.order = places;
  }

  private static void addGroup(List<Exchange> steps, int[] group, int firstShift) {
    for (int gap = 1; gap < group.length; gap *= 2) {
      int shift = firstShift * gap;
      long mask = Long.divideUnsigned(-1L, (1L << shift) + 1);
      for (int k = 0; k < group.length; k++) {
        if ((k & gap) == 0) {
          steps.add(new Exchange(group[k], group[k + gap], shift, mask));
        }
      }
    }
  }
}
