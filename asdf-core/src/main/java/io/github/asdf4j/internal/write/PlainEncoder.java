package io.github.asdf4j.internal.write;

import io.github.asdf4j.internal.plugin.BlockEncoder;
import io.github.asdf4j.internal.plugin.BlockWriter;
import io.github.asdf4j.spi.PieceGrid;

/** No compression. */
enum PlainEncoder implements BlockEncoder {
  INSTANCE;

  private static final int PIECE_BYTES = 512 << 10;

  @Override
  public String label() {
    return "";
  }

  @Override
  public void write(BlockWriter block) {
    block.encode(
        PieceGrid.regular(new long[] {block.size()}, new long[] {PIECE_BYTES}),
        (piece, plain, scratch) -> plain,
        (piece, plain, encoded) -> block.write(encoded));
  }
}
