package io.github.asdf4j.compression.internal.blosc;

import io.github.asdf4j.internal.plugin.BlockEncoder;
import io.github.asdf4j.internal.plugin.BlockWriter;

/** One Blosc1 chunk for a block, as asdf-compression and asdf-cxx read. */
record BareEncoder(BloscSettings settings) implements BlockEncoder {
  @Override
  public String label() {
    return BloscCodec.LABEL;
  }

  @Override
  public void write(BlockWriter block) {
    new SingleChunk(block, "the dialect abacus")
        .write(size -> new ChunkEncoder(settings, block.typeSize(), size));
  }
}
