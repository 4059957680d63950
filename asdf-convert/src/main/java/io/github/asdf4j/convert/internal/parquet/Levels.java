package io.github.asdf4j.convert.internal.parquet;

import java.nio.ByteBuffer;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The start of a leaf's pages: repetition levels, which say where lists begin, and definition
 * levels, which say what is null or empty. Each is a byte count and then one run.
 */
final class Levels {
  private static final int GROUP = 8;

  private final int rank;
  private final int filledAxes;
  private final boolean hasValues;
  private final int maxDefinition;
  private final long[] listSizes;

  Levels(Leaf leaf) {
    rank = leaf.axes().size();
    filledAxes = leaf.filledAxes();
    hasValues = leaf.valuesPerRow() > 0;
    maxDefinition = rank + (leaf.isNullable() ? 1 : 0);
    listSizes = new long[filledAxes];
    long size = 1;
    for (int axis = filledAxes - 1; axis >= 0; axis--) {
      size *= leaf.axes().get(axis);
      listSizes[axis] = size;
    }
  }

  /** Appends both kinds of level. The mask has a byte for each entry, or is null if none is set. */
  void put(int entries, @Nullable ByteBuffer mask, ByteBuffer into) {
    if (rank > 0) {
      int period = filledAxes == 0 ? 1 : (int) listSizes[0];
      putPacked(entries, period, Bits.width(rank), this::repetition, into);
    }
    if (mask != null) {
      IntUnaryOperator definition = entry -> mask.get(entry) == 0 ? maxDefinition : rank;
      putPacked(entries, entries, Bits.width(maxDefinition), definition, into);
    } else if (maxDefinition > 0) {
      int start = begin(into);
      Bits.putVarint(2L * entries, into);
      into.put((byte) (hasValues ? maxDefinition : filledAxes));
      end(start, into);
    }
  }

  /** The number of lists that an entry continues. */
  private int repetition(int entry) {
    int level = 0;
    while (level < filledAxes && entry % listSizes[level] != 0) {
      level++;
    }
    return level;
  }

  /** Packs eight periods, which end on a whole byte, and copies them for the rest. */
  private static void putPacked(
      int entries, int period, int width, IntUnaryOperator level, ByteBuffer into) {
    int start = begin(into);
    int groups = (entries + GROUP - 1) / GROUP;
    Bits.putVarint(2L * groups + 1, into);
    int first = into.position();
    long[] group = new long[GROUP];
    for (int index = 0; index < Math.min(groups, period); index++) {
      for (int i = 0; i < GROUP; i++) {
        int entry = index * GROUP + i;
        group[i] = entry < entries ? level.applyAsInt(entry) : 0;
      }
      Bits.pack(group, 0, GROUP, width, into);
    }
    int size = groups * width;
    for (int done = into.position() - first; done < size; done *= 2) {
      into.put(first + done, into, first, Math.min(done, size - done));
    }
    end(start, into.position(first + size));
  }

  private static int begin(ByteBuffer into) {
    return into.putInt(0).position();
  }

  private static void end(int start, ByteBuffer into) {
    into.putInt(start - Integer.BYTES, into.position() - start);
  }
}
