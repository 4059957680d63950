package io.github.asdf4j.astro.internal.abacus;

import io.github.asdf4j.internal.pieces.ComputedPieces;
import io.github.asdf4j.spi.PieceGrid;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/** The bytes of an output column, cut into batches that each lie within one part. */
final class ColumnPieces implements ComputedPieces {
  private static final int MAX_BYTES = 4 << 20;

  /** A part's rows from one on, and the recipe that has the part's own scales. */
  record Span(Recipe recipe, Part part, long firstRow) {}

  private final Recipe recipe;
  private final List<Span> spans = new ArrayList<>();
  private final PieceGrid grid;

  ColumnPieces(Recipe recipe, List<Span> parts) {
    this.recipe = recipe;
    int rowBytes = recipe.output().rowBytes();
    int step = Math.max(1, Math.min(Part.BATCH_ROWS, MAX_BYTES / Math.max(1, rowBytes)));
    LongStream.Builder edges = LongStream.builder().add(0);
    long end = 0;
    for (Span whole : parts) {
      long rows = rowBytes == 0 ? 0 : whole.part.rows();
      for (long row = 0; row < rows; row += step) {
        spans.add(new Span(whole.recipe, whole.part, row));
        end += Math.min(step, rows - row) * rowBytes;
        edges.add(end);
      }
    }
    grid = PieceGrid.ofEdges(edges.build().toArray());
  }

  @Override
  public PieceGrid grid() {
    return grid;
  }

  @Override
  public String description() {
    return "the AbacusSummit column " + recipe.name();
  }

  @Override
  public void decode(long piece, long from, long to, Scratch scratch, Sink sink) {
    Span span = spans.get((int) piece);
    int rowBytes = recipe.output().rowBytes();
    long first = from / rowBytes;
    int count = (int) ((to + rowBytes - 1) / rowBytes - first);
    ByteBuffer bytes = scratch.heap(ColumnPieces.class, (long) count * rowBytes);
    span.recipe.rule().fill(new Batch(span.part, span.firstRow + first, count, scratch), bytes);
    sink.accept(first * rowBytes, bytes.rewind());
  }
}
