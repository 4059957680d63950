package io.github.asdf4j.compression.internal.frame;

import io.github.asdf4j.Datatype;
import io.github.asdf4j.compression.internal.blosc.Blosc2Settings;
import io.github.asdf4j.compression.internal.blosc.ChunkEncoder;
import io.github.asdf4j.compression.internal.blosc.SingleChunk;
import io.github.asdf4j.compression.internal.common.Runs;
import io.github.asdf4j.internal.plugin.BlockEncoder;
import io.github.asdf4j.internal.plugin.BlockWriter;
import java.util.function.IntUnaryOperator;

/** Writes the labels {@code bls2} and {@code bsc2}. */
record Blosc2Encoder(Form form, Blosc2Settings settings) implements BlockEncoder {
  /** What a block holds. */
  enum Form {
    /** One chunk, as asdf-compression reads. */
    CHUNK,
    /** One frame, as asdf-cxx reads. */
    FRAME,
    /** One frame, with sizes that are rounded as abacusutils rounds them. */
    ABACUS_FRAME
  }

  @Override
  public String label() {
    return form == Form.ABACUS_FRAME ? Bsc2Codec.LABEL : Bls2Codec.LABEL;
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
    if (form == Form.ABACUS_FRAME) {
      writeAsAbacus(block, typeSize);
    } else if (form == Form.FRAME) {
      writeFrame(
          block,
          settings,
          typeSize,
          settings.chunkSizeFor(typeSize),
          size -> settings.blockSizeFor(typeSize, size));
    } else {
      new SingleChunk(block, "the dialect asdf-cxx")
          .write(size -> new ChunkEncoder(settings, typeSize, size));
    }
  }

  private void writeAsAbacus(BlockWriter block, int item) {
    // A short row is one record of bit fields, whichever type it is declared with.
    long row = block.size() / block.shape()[0];
    int wanted =
        settings.typeSizeFor(!isLossy() && row <= 255 && row % item == 0 ? (int) row : item);
    int typeSize = block.size() % wanted == 0 ? wanted : 1;
    int chunkSize = (settings.chunkSize() + typeSize - 1) / typeSize * typeSize;
    int blockSize = Math.max(1, settings.blockSize() / typeSize) * typeSize;
    writeFrame(
        block, settings.withoutTypeSize(), typeSize, chunkSize, size -> Math.min(size, blockSize));
  }

  /** Writes a block as one frame. {@code blockSize} is a function of the size of a chunk. */
  private static void writeFrame(
      BlockWriter block,
      Blosc2Settings settings,
      int typeSize,
      int fullChunkSize,
      IntUnaryOperator blockSize) {
    int chunkSize = (int) Math.min(block.size(), fullChunkSize);
    FrameWriter frame = new FrameWriter(block::write, block.size(), chunkSize, Metalayers.none());
    block.encode(
        Runs.of(block, chunkSize),
        (piece, plain, scratch) -> {
          int size = plain.remaining();
          return new ChunkEncoder(settings, typeSize, size, blockSize.applyAsInt(size))
              .whole(plain, scratch);
        },
        (piece, plain, encoded) -> frame.append(encoded));
    int fullBlockSize = Math.min(chunkSize, blockSize.applyAsInt(chunkSize));
    block.overwrite(0, frame.finish(settings, settings.typeSizeFor(typeSize), fullBlockSize));
  }
}
