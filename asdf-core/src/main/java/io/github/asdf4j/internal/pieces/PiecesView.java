package io.github.asdf4j.internal.pieces;

import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.spi.PieceGrid;
import io.github.asdf4j.spi.Pieces;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;

/** Other pieces, with something added to their decoding. */
public abstract class PiecesView implements Pieces {
  protected final Pieces inner;
  private final PieceGrid grid;

  protected PiecesView(Pieces inner) {
    this.inner = inner;
    this.grid = inner.grid();
  }

  @Override
  public final PieceGrid grid() {
    return grid;
  }

  @Override
  public final String description() {
    return inner.description();
  }

  /** The decoded bytes of one piece. */
  public static long sizeOf(PieceGrid grid, long piece) {
    long size = 1;
    long rest = piece;
    for (int axis = grid.rank() - 1; axis >= 0; axis--) {
      long cell = rest % grid.cells(axis);
      rest /= grid.cells(axis);
      size *= grid.edge(axis, cell + 1) - grid.edge(axis, cell);
    }
    return size;
  }

  /** Decodes a range of a piece into a buffer of that size. */
  final ByteBuffer load(long piece, long from, ByteBuffer bytes, Scratch scratch) {
    inner.decode(
        piece,
        from,
        from + bytes.remaining(),
        scratch,
        (offset, run) -> {
          long skipped = from + bytes.position() - offset;
          long count = Math.min(run.remaining() - skipped, bytes.remaining());
          if (skipped >= 0 && count > 0) {
            bytes.put(run.slice(run.position() + (int) skipped, (int) count));
          }
        });
    if (bytes.hasRemaining()) {
      throw new DamagedFileException(
          "piece " + piece + " (" + description() + ") does not decode to its size");
    }
    return bytes.flip();
  }
}
