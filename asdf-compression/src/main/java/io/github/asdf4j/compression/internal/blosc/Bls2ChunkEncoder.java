package io.github.asdf4j.compression.internal.blosc;

import io.github.asdf4j.Datatype;
import io.github.asdf4j.internal.plugin.BlockEncoder;
import io.github.asdf4j.internal.plugin.BlockWriter;

/** One Blosc2 chunk for a block, as asdf-compression reads. */
record Bls2ChunkEncoder(Blosc2Settings settings) implements BlockEncoder {
  @Override
  public String label() {
    return Bls2Codec.LABEL;
  }

  @Override
  public boolean isLossy() {
    return settings.isLossy();
  }

  @Override
  public boolean suits(Datatype datatype, long[] shape) {
    return BlockEncoder.super.suits(datatype, shape) && settings.suits(datatype);
  }

  @Override
  public void write(BlockWriter block) {
    int typeSize = settings.dataTypeSize(block);
    new SingleChunk(block, "the dialect asdf-cxx")
        .write(
            size ->
                new ChunkEncoder(settings, typeSize, size, settings.blockSizeFor(typeSize, size)));
  }
}
