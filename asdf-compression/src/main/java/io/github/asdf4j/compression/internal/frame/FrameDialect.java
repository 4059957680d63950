package io.github.asdf4j.compression.internal.frame;

import io.github.asdf4j.Datatype;
import io.github.asdf4j.compression.internal.blosc.Blosc2Settings;
import io.github.asdf4j.compression.internal.blosc.BloscChunks;
import io.github.asdf4j.compression.internal.blosc.BloscPieces;
import io.github.asdf4j.compression.internal.blosc.Bls2Codec;
import io.github.asdf4j.compression.internal.common.Damage;
import io.github.asdf4j.compression.internal.common.Runs;
import io.github.asdf4j.internal.plugin.BlockEncoder;
import io.github.asdf4j.internal.plugin.BlockWriter;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Pieces;

/** A {@code bls2} block that is one frame, as asdf-cxx reads. Its chunks joined are the data. */
public record FrameDialect(Blosc2Settings settings) implements BlockEncoder {
  public static final String NAME = "asdf-cxx";

  public static boolean recognises(ByteSource payload) {
    return FrameHeader.starts(payload);
  }

  public static Pieces open(ByteSource payload, long decodedSize) {
    Frame frame = new Frame(payload);
    Damage.checkSize(FrameHeader.FORMAT, frame.header().size(), decodedSize);
    return new BloscPieces(frame.chunks(), decodedSize);
  }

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
    int chunkSize = (int) Math.min(block.size(), settings.chunkSizeFor(typeSize));
    FrameWriter frame = new FrameWriter(block::write, block.size(), chunkSize, Metalayers.none());
    block.encode(
        Runs.of(block, chunkSize),
        (piece, plain, scratch) -> BloscChunks.encode(plain, settings, typeSize, scratch),
        (piece, plain, encoded) -> frame.append(encoded));
    int blockSize = Math.min(chunkSize, settings.blockSizeFor(typeSize, chunkSize));
    block.overwrite(0, frame.finish(settings, settings.typeSizeFor(typeSize), blockSize));
  }
}
