package io.github.asdf4j.convert.internal.parquet;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.Remedy;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.internal.text.Faults;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * The lists of a leaf as the axes of an array, whose elements are its slots. A value or a null
 * takes one slot, and a null list all those that it stands for.
 */
final class Lists {
  private static final int RUN = 1024;

  private final Field field;
  private final List<Long> axes;
  private final int rank;

  /** The depth of the lists that are empty, or else the rank. */
  private final int filled;

  /** The slots of one list at each depth. An empty list counts as one. */
  private final long[] sizes;

  Lists(Field field, List<Long> axes) {
    this.field = field;
    this.axes = axes;
    rank = axes.size();
    filled = axes.contains(0L) ? axes.indexOf(0L) : rank;
    sizes = new long[rank + 1];
    Arrays.fill(sizes, 1);
    for (int depth = filled - 1; depth >= 0; depth--) {
      sizes[depth] = Math.multiplyExact(sizes[depth + 1], axes.get(depth));
    }
  }

  /** Takes the length of the first list at each depth, or 1 where all are null. */
  static Lists ofFirst(Field field, ColumnPages pages, Scratch scratch) {
    int rank = field.lists().size();
    long[] first = new long[rank];
    long[] open = new long[rank];
    Arrays.fill(first, -1);
    Arrays.fill(open, -1);
    for (ColumnPages.Page page : pages.all()) {
      ColumnPages.Reading<Boolean> measure =
          body -> {
            for (int i = 0; i < page.entries(); i++) {
              int continued = Objects.checkIndex(body.repetitions().next(), rank + 1);
              int definition = body.definitions().next();
              boolean known = true;
              for (int depth = 0; depth < rank; depth++) {
                if (depth >= continued) {
                  first[depth] = first[depth] < 0 ? open[depth] : first[depth];
                  // One item so far, none, or a null.
                  open[depth] = Math.min(0, definition - field.lists().get(depth)) + 1L;
                } else if (depth == continued - 1) {
                  open[depth]++;
                }
                known &= first[depth] >= 0;
              }
              if (known) {
                return true;
              }
            }
            return false;
          };
      if (pages.read(page, scratch, measure)) {
        break;
      }
    }
    List<Long> axes = new ArrayList<>();
    for (int depth = 0; depth < rank; depth++) {
      axes.add(first[depth] >= 0 ? first[depth] : open[depth] >= 0 ? open[depth] : 1);
    }
    return new Lists(field, axes);
  }

  List<Long> axes() {
    return axes;
  }

  long slotsPerRow() {
    return sizes[0];
  }

  /**
   * The first slot of each page, and the end of the last.
   *
   * @param regular whether each entry is known to be one slot, so that no page need be read
   */
  long[] starts(ColumnPages pages, long rows, boolean regular, Scratch scratch) {
    List<ColumnPages.Page> all = pages.all();
    long[] starts = new long[all.size() + 1];
    ByteBuffer none = ByteBuffer.allocate(0);
    for (int i = 0; i < all.size(); i++) {
      ColumnPages.Page page = all.get(i);
      long start = starts[i];
      if (page.row() >= 0) {
        checkRows(start, page.row());
      }
      starts[i + 1] =
          regular || rank == 0
              ? start + page.entries()
              : pages.read(page, scratch, body -> walk(body, page.entries(), start, 0, none).end);
    }
    checkRows(starts[all.size()], rows);
    return starts;
  }

  private void checkRows(long slots, long rows) {
    if (slots % sizes[0] != 0) {
      throw ragged();
    } else if (slots / sizes[0] != rows) {
      throw new DamagedFileException("its pages do not have the rows that the footer counts");
    }
  }

  /**
   * What a page's levels say.
   *
   * @param end the slot after its last
   * @param values how many it has
   * @param skipped how many of those lie before the slots that were asked for
   */
  record Walk(long end, int values, int skipped) {}

  /**
   * Checks the levels of a page against the axes.
   *
   * @param start the first slot of the page
   * @param missing has zeros for the slots from {@code first} on, and gets a 1 for each null
   */
  Walk walk(ColumnPages.Body body, int entries, long start, long first, ByteBuffer missing) {
    int defined = field.defined();
    long inRow = start % sizes[0];
    if (filled == rank && body.definitions().startsWith(defined, entries)) {
      if (rank > 0) {
        requireRegular(body.repetitions(), entries, inRow);
      }
      return new Walk(start + entries, entries, (int) (first - start));
    }
    long slot = start;
    int values = 0;
    int skipped = 0;
    for (int i = 0; i < entries; i++) {
      int definition = Objects.checkIndex(body.definitions().next(), defined + 1);
      int depth = 0;
      while (depth < rank && definition >= field.lists().get(depth)) {
        depth++;
      }
      boolean empty = depth < rank && definition == field.lists().get(depth) - 1;
      int continued = body.repetitions().next();
      if (continued != continued(inRow)
          || continued > depth
          || (filled < rank ? !empty || depth != filled : empty)) {
        throw ragged();
      }
      long end = Math.addExact(slot, sizes[depth]);
      if (definition == defined) {
        values++;
        skipped += slot < first ? 1 : 0;
      } else {
        for (long at = Math.max(slot, first); at < Math.min(end, first + missing.limit()); at++) {
          missing.put((int) (at - first), (byte) 1);
        }
      }
      inRow = inRow + sizes[depth] == sizes[0] ? 0 : inRow + sizes[depth];
      slot = end;
    }
    return new Walk(slot, values, skipped);
  }

  /** Compares levels with those of whole rows, a run at a time. */
  private void requireRegular(Hybrid repetitions, int entries, long inRow) {
    // A run of whole rows repeats, so short rows need their levels worked out only once.
    int run = sizes[0] > RUN ? RUN : RUN - RUN % (int) sizes[0];
    int[] found = new int[run];
    int[] expected = new int[run];
    for (long done = 0; done < entries; done += run) {
      long first = inRow + done;
      if (done == 0 || sizes[0] > RUN) {
        Arrays.setAll(expected, i -> continued((first + i) % sizes[0]));
      }
      int count = (int) Math.min(run, entries - done);
      repetitions.next(found, count);
      if (!Arrays.equals(found, 0, count, expected, 0, count)) {
        throw ragged();
      }
    }
  }

  /** The number of lists that a slot of a row continues. */
  private int continued(long inRow) {
    if (inRow == 0) {
      return 0;
    }
    int depth = 1;
    while (depth < rank && inRow % sizes[depth] != 0) {
      depth++;
    }
    return depth;
  }

  private static AsdfException ragged() {
    return Faults.with(
        new UnsupportedFeatureException("its lists differ in length"), Remedy.CHOOSE_COLUMNS);
  }
}
