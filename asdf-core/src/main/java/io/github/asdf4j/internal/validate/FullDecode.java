package io.github.asdf4j.internal.validate;

import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.internal.concurrent.PooledScratch;
import io.github.asdf4j.internal.concurrent.Workers;
import io.github.asdf4j.internal.pieces.PiecesView;
import io.github.asdf4j.spi.PieceGrid;
import io.github.asdf4j.spi.Pieces;

/** Decodes every piece whole, and keeps nothing. */
final class FullDecode {
  private FullDecode() {}

  static void all(Pieces pieces, ReadOptions options, int threads) {
    Workers.forEach(threads, count(pieces.grid()), piece -> one(pieces, piece, options));
  }

  static long count(PieceGrid grid) {
    long count = 1;
    for (int axis = 0; axis < grid.rank(); axis++) {
      count *= grid.cells(axis);
    }
    return count;
  }

  private static void one(Pieces pieces, long piece, ReadOptions options) {
    long size = PiecesView.sizeOf(pieces.grid(), piece);
    long[] delivered = {0};
    try (PooledScratch scratch = PooledScratch.borrow(options)) {
      pieces.decode(
          piece,
          0,
          size,
          scratch,
          (offset, bytes) ->
              delivered[0] = offset == delivered[0] ? offset + bytes.remaining() : -1);
    }
    if (delivered[0] != size) {
      throw new DamagedFileException(
          "piece %d (%s) does not decode to its %d bytes"
              .formatted(piece, pieces.description(), size));
    }
  }
}
