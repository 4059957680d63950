package io.github.asdf4j.astro.internal.rows;

import io.github.asdf4j.NdArray;
import io.github.asdf4j.internal.array.StridedArray;
import io.github.asdf4j.internal.pieces.ComputedPieces;
import io.github.asdf4j.spi.Pieces;
import java.util.Optional;

/** The pieces of a computed column that lets a scan do less work than reading each row. */
public interface RowPieces extends ComputedPieces {
  /** The pieces of an array that is all of such a column, in its order. */
  static Optional<RowPieces> of(NdArray array) {
    StridedArray whole = (StridedArray) array;
    return whole.origin().pieces() instanceof RowPieces pieces
            && whole.view().offset() == 0
            && whole.view().strides()[0] == pieces.rowBytes()
            && array.shape()[0] * pieces.rowBytes() == pieces.grid().size()
            && array.size() * array.datatype().size() == pieces.grid().size()
        ? Optional.of(pieces)
        : Optional.empty();
  }

  int rowBytes();

  /** The pieces of a column of just some rows, at ascending places from a first row. */
  Pieces picking(long first, int[] places);

  /**
   * The places in a range at which runs of one value begin, if the column is known to have runs.
   */
  Optional<int[]> runStarts(long first, int count);
}
