package io.github.asdf4j.compression.internal.common;

import io.github.asdf4j.internal.plugin.BlockWriter;
import io.github.asdf4j.spi.PieceGrid;

/** Cuts a block's plain bytes into pieces for an encoder that does not care about shape. */
public final class Runs {
  private Runs() {}

  /** Pieces of so many bytes each, but for a shorter last one. */
  public static PieceGrid of(BlockWriter block, int bytes) {
    return PieceGrid.regular(new long[] {block.size()}, new long[] {bytes});
  }
}
