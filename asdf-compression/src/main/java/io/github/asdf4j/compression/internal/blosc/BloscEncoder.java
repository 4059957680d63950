package io.github.asdf4j.compression.internal.blosc;

import io.github.asdf4j.compression.internal.common.PrefixedParts;
import io.github.asdf4j.compression.internal.common.Runs;
import io.github.asdf4j.internal.plugin.BlockEncoder;
import io.github.asdf4j.internal.plugin.BlockWriter;

/**
 * Writes the label {@code blsc}.
 *
 * @param prefixed whether a block is chunks that each follow their length, as abacusutils reads, or
 *     one bare chunk, as asdf-compression and asdf-cxx read
 */
record BloscEncoder(boolean prefixed, BloscSettings settings) implements BlockEncoder {
  @Override
  public String label() {
    return BloscCodec.LABEL;
  }

  @Override
  public void write(BlockWriter block) {
    int typeSize = block.typeSize();
    if (prefixed) {
      PrefixedParts.write(
          block,
          Runs.of(block, settings.chunkSizeFor(typeSize)),
          (piece, plain, scratch) ->
              new ChunkEncoder(settings, typeSize, plain.remaining()).whole(plain, scratch));
    } else {
      new SingleChunk(block, "the dialect abacus")
          .write(size -> new ChunkEncoder(settings, typeSize, size));
    }
  }
}
