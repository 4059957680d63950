package io.github.asdf4j.compression.internal.blosc;

import io.github.asdf4j.compression.internal.common.PrefixedParts;
import io.github.asdf4j.compression.internal.common.Runs;
import io.github.asdf4j.internal.plugin.BlockEncoder;
import io.github.asdf4j.internal.plugin.BlockWriter;

/** Chunks that each follow their length, as abacusutils reads. */
record PrefixedEncoder(BloscSettings settings) implements BlockEncoder {
  @Override
  public String label() {
    return BloscCodec.LABEL;
  }

  @Override
  public void write(BlockWriter block) {
    int typeSize = block.typeSize();
    PrefixedParts.write(
        block,
        Runs.of(block, settings.chunkSizeFor(typeSize)),
        (piece, plain, scratch) -> BloscChunks.encode(plain, settings, typeSize, scratch));
  }
}
