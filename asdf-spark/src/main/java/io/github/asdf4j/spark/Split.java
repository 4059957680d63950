package io.github.asdf4j.spark;

import io.github.asdf4j.Block;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.internal.array.StridedArray;
import io.github.asdf4j.internal.pieces.PlainPieces;
import io.github.asdf4j.internal.pieces.ProducedPieces;
import io.github.asdf4j.spi.PieceGrid;
import io.github.asdf4j.spi.Pieces;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One of {@code count} row ranges of a unit. Each task works out its own range from the table, and
 * all come to the same edges.
 */
record Split(Unit unit, int index, int count) implements Serializable {
  private static final Set<String> STREAMS = Set.of("zlib", "bzp2", "xz");

  /** Whether checking any part of a block costs all of it, in each task that opens its file. */
  static boolean isCheckedWhole(Block block) {
    String label = block.label();
    return STREAMS.contains(label) || (block.checksum().isPresent() && !label.equals("ncdx"));
  }

  /**
   * This split's rows. Edges follow the column whose pieces cost most to decode twice. If a column
   * is checked whole, the first split has all the rows, so that one task checks it.
   */
  Table of(Table table, boolean verify, Supplier<List<Block>> blocks) {
    if (count == 1 || table.rows() == 0) {
      return table;
    } else if (verify
        && table.columns().stream().anyMatch(column -> isCheckedWhole(column.values(), blocks))) {
      return index == 0 ? table : table.slice(0, 0);
    }
    StridedArray guide = null;
    long largest = 0;
    for (Column column : table.columns()) {
      StridedArray values = (StridedArray) column.values();
      long bytes = slabBytes(values);
      if (bytes > largest) {
        largest = bytes;
        guide = values;
      }
    }
    return table.slice(edge(index, table.rows(), guide), edge(index + 1, table.rows(), guide));
  }

  private static boolean isCheckedWhole(NdArray values, Supplier<List<Block>> blocks) {
    if (!(((StridedArray) values).origin().storage() instanceof Block own)) {
      return blocks.get().stream().anyMatch(Split::isCheckedWhole);
    }
    return isCheckedWhole(own) || (values.hasMask() && isCheckedWhole(values.mask(), blocks));
  }

  /** The mean size of the pieces that share a range of rows; 0 if any row is as good an edge. */
  private static long slabBytes(StridedArray values) {
    if (values.size() == 0 || values.view().strides()[0] <= 0) {
      return 0;
    }
    Pieces pieces = values.origin().pieces();
    return pieces instanceof PlainPieces || pieces instanceof ProducedPieces
        ? 0
        : pieces.grid().size() / Math.max(1, pieces.grid().cells(0));
  }

  private long edge(int number, long rows, @Nullable StridedArray guide) {
    long even = rows / count * number + rows % count * number / count;
    if (guide == null || even == 0 || even == rows) {
      return even;
    }
    PieceGrid grid = guide.origin().pieces().grid();
    long layerBytes = grid.size() / grid.edge(0, grid.cells(0));
    long offset = guide.view().offset();
    long stride = guide.view().strides()[0];
    long place = offset + even * stride;
    long cell = grid.cellAt(0, place / layerBytes);
    long before = grid.edge(0, cell) * layerBytes;
    long after = grid.edge(0, cell + 1) * layerBytes;
    long nearest = place - before <= after - place ? before : after;
    return Math.max(0, Math.min(rows, -Math.floorDiv(offset - nearest, stride)));
  }
}
