package io.github.asdf4j.astro.internal.abacus;

import io.github.asdf4j.astro.internal.rows.RowPieces;
import io.github.asdf4j.internal.pieces.PieceCache;
import io.github.asdf4j.spi.PieceGrid;
import io.github.asdf4j.spi.Pieces;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/** The bytes of an output column, cut into batches that each lie within one part. */
final class ColumnPieces implements RowPieces {
  private static final int MAX_BYTES = 4 << 20;
  private static final int STEP_ROWS = 1 << 15;

  /** A part's rows from one on, and the recipe that has the part's own scales. */
  record Span(Supplier<Recipe> recipe, Part part, long firstRow) {}

  private final Stored output;
  private final List<Span> spans = new ArrayList<>();
  private final PieceGrid grid;

  ColumnPieces(Stored output, List<Span> parts) {
    this.output = output;
    int rowBytes = rowBytes();
    LongStream.Builder edges = LongStream.builder().add(0);
    long end = 0;
    for (Span whole : parts) {
      int step = Math.max(1, Math.min(whole.part.batchRows(), MAX_BYTES / Math.max(1, rowBytes)));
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
  public int rowBytes() {
    return output.rowBytes();
  }

  @Override
  public PieceGrid grid() {
    return grid;
  }

  @Override
  public String description() {
    return "the Abacus column " + output.name();
  }

  @Override
  public void decode(long piece, long from, long to, Scratch scratch, Sink sink) {
    Span span = spans.get((int) piece);
    int rowBytes = rowBytes();
    long end = (to + rowBytes - 1) / rowBytes;
    // Short steps stay in the processor's cache. Only a scan keeps the stored pieces between them.
    long step = PieceCache.isInUse() ? STEP_ROWS : end;
    for (long first = from / rowBytes; first < end; first += step) {
      int count = (int) Math.min(step, end - first);
      ByteBuffer bytes = scratch.heap(ColumnPieces.class, (long) count * rowBytes);
      Batch batch = new Batch(span.part, span.firstRow + first, count, scratch);
      span.recipe.get().rule().fill(batch, bytes);
      sink.accept(first * rowBytes, bytes.rewind());
    }
  }

  private int pieceOf(long row) {
    return (int) grid.cellAt(0, row * rowBytes());
  }

  private long firstRow(int piece) {
    return grid.edge(0, piece) / rowBytes();
  }

  @Override
  public Pieces picking(long first, int[] places) {
    List<Span> picked = new ArrayList<>();
    for (int from = 0, to = 0; from < places.length; from = to) {
      int piece = pieceOf(first + places[from]);
      long end = firstRow(piece + 1) - first;
      while (to < places.length && places[to] < end) {
        to++;
      }
      Span span = spans.get(piece);
      long base = span.firstRow + first - firstRow(piece);
      Part part = new Picked(span.part, base, Arrays.copyOfRange(places, from, to));
      picked.add(new Span(span.recipe, part, 0));
    }
    return new ColumnPieces(output, picked);
  }

  @Override
  public Optional<int[]> runStarts(long first, int count) {
    Span span = spans.get(pieceOf(first));
    return span.part instanceof Subsample particles
            && span.part == spans.get(pieceOf(first + count - 1)).part
            && span.recipe.get().inputs().equals(List.of(ParticleColumns.HALO))
        ? Optional.of(particles.haloStarts(span.firstRow + first - firstRow(pieceOf(first)), count))
        : Optional.empty();
  }

  /** Some rows of a part, so that a recipe works on no others. */
  private static final class Picked implements Part {
    private final Part whole;
    private final long base;
    private final int[] places;

    Picked(Part whole, long base, int[] places) {
      this.whole = whole;
      this.base = base;
      this.places = places;
    }

    @Override
    public long rows() {
      return places.length;
    }

    @Override
    public void read(Stored column, long from, ByteBuffer into) {
      int end = (int) from + into.remaining() / column.rowBytes();
      whole.pick(column, base, Arrays.copyOfRange(places, (int) from, end), into);
    }
  }
}
