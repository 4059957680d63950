package io.github.asdf4j.compression.internal.lz4;

import io.github.asdf4j.compression.internal.common.PrefixedParts;
import io.github.asdf4j.compression.internal.common.Runs;
import io.github.asdf4j.internal.plugin.BlockEncoder;
import io.github.asdf4j.internal.plugin.BlockWriter;

/** Writes what {@link Lz4Pieces} reads. */
record Lz4PiecesEncoder(int level, int pieceBytes) implements BlockEncoder {
  @Override
  public String label() {
    return Lz4Codec.LABEL;
  }

  @Override
  public void write(BlockWriter block) {
    PrefixedParts.write(
        block,
        Runs.of(block, pieceBytes),
        (piece, plain, scratch) ->
            Lz4Block.encodeAfterWord(plain, level, scratch).putInt(0, plain.remaining()));
  }
}
