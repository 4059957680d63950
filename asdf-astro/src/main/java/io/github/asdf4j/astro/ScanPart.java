package io.github.asdf4j.astro;

import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.Block;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.internal.array.Origin;
import io.github.asdf4j.internal.array.StridedArray;
import io.github.asdf4j.internal.pieces.ContainerStorage;
import io.github.asdf4j.internal.pieces.PlainPieces;
import io.github.asdf4j.internal.pieces.ProducedPieces;
import io.github.asdf4j.internal.tree.TreeNode;
import io.github.asdf4j.spi.PieceGrid;
import io.github.asdf4j.spi.Pieces;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/**
 * One of {@code count} runs of a scan's rows. Each source counts as much as any other, and is cut
 * into {@code count} shares. Every part works out its own edges, and all come to the same.
 *
 * @param whole the query that was split, so that parts narrowed later still meet
 */
record ScanPart(int index, int count, Query whole) {
  private static final Set<String> STREAMS = Set.of("zlib", "bzp2", "xz");

  /** Rows of one source, from {@code from} up to {@code to}. */
  record Rows(long from, long to) {}

  /** Whether checking any part of a block costs all of it. */
  static boolean isCheckedWhole(Block block) {
    String label = block.label();
    return STREAMS.contains(label) || (block.checksum().isPresent() && !label.equals("ncdx"));
  }

  /** How many shares of a source lie before a part. */
  private int sharesBefore(int part, int source, int sources) {
    return (int) Math.max(0, Math.min(count, (long) part * sources - (long) source * count));
  }

  boolean touches(int source, int sources) {
    return sharesBefore(index, source, sources) < sharesBefore(index + 1, source, sources);
  }

  /** This part's rows, out of those that the scan takes from an open source. */
  Rows of(Rows all, Scan.Opened open, int source, int sources) {
    int first = sharesBefore(index, source, sources);
    int end = sharesBefore(index + 1, source, sources);
    if (first == 0 && end == count) {
      return all;
    }
    List<StridedArray> arrays =
        new ScanPlan(open, "", whole)
            .arrays().stream().map(StridedArray.class::cast).filter(a -> a.size() > 0).toList();
    if (first == end || arrays.stream().anyMatch(array -> isCheckedWhole(array, open.tree()))) {
      return first == 0 && end > 0 ? all : new Rows(0, 0);
    }
    return new Rows(edge(all, first, arrays), edge(all, end, arrays));
  }

  private static boolean isCheckedWhole(NdArray array, Node tree) {
    Origin origin = ((StridedArray) array).origin();
    if (array.hasMask() && isCheckedWhole(array.mask(), tree)) {
      return true;
    } else if (origin.storage() instanceof Block block) {
      return origin.options().verify() && isCheckedWhole(block);
    } else if (origin.storage() instanceof ContainerStorage) {
      return origin.options().verify();
    }
    // Values that are worked out, as times are, may come from any block of their file.
    return origin.pieces() instanceof ProducedPieces
        && TreeNode.of(tree).document() instanceof AsdfFile file
        && TreeNode.of(tree).document().options().verify()
        && file.blocks().stream().anyMatch(ScanPart::isCheckedWhole);
  }

  /** Edges follow the array whose pieces cost most to decode twice. */
  private long edge(Rows all, int shares, List<StridedArray> arrays) {
    long rows = all.to - all.from;
    long even = all.from + rows / count * shares + rows % count * shares / count;
    if (even == all.from || even == all.to) {
      return even;
    }
    long edge =
        arrays.stream()
            .filter(array -> slabBytes(array) > 0)
            .max(Comparator.comparingLong(ScanPart::slabBytes))
            .map(guide -> nearestPiece(guide, even))
            .orElse(even);
    return Math.max(all.from, Math.min(all.to, edge));
  }

  /** The mean size of the pieces that share a range of rows; 0 if any row is as good an edge. */
  private static long slabBytes(StridedArray array) {
    Pieces pieces = array.origin().pieces();
    return array.view().strides()[0] <= 0
            || pieces instanceof PlainPieces
            || pieces instanceof ProducedPieces
        ? 0
        : pieces.grid().size() / Math.max(1, pieces.grid().cells(0));
  }

  /** The first row of the piece that starts nearest to a row. */
  private static long nearestPiece(StridedArray array, long row) {
    PieceGrid grid = array.origin().pieces().grid();
    long layerBytes = grid.size() / grid.edge(0, grid.cells(0));
    long offset = array.view().offset();
    long stride = array.view().strides()[0];
    long place = offset + row * stride;
    long cell = grid.cellAt(0, place / layerBytes);
    long before = grid.edge(0, cell) * layerBytes;
    long after = grid.edge(0, cell + 1) * layerBytes;
    long nearest = place - before <= after - place ? before : after;
    return -Math.floorDiv(offset - nearest, stride);
  }
}
