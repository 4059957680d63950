package io.github.asdf4j.compression.blosc;

import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.compression.common.Runs;
import io.github.asdf4j.spi.BlockEncoder;
import io.github.asdf4j.spi.BlockWriter;
import io.github.asdf4j.spi.PieceGrid;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * One chunk of any size that its header can hold, as asdf-compression and asdf-cxx read. The header
 * and the table of block starts come first, and are filled in as the blocks follow.
 */
record BareEncoder(BloscSettings settings) implements BlockEncoder {
  private static final int RUN_BYTES = 1 << 20;

  @Override
  public String label() {
    return BloscCodec.LABEL;
  }

  @Override
  public void write(BlockWriter block) {
    checkFits(block, block.size() + ChunkHeader.BYTES);
    int typeSize = block.typeSize();
    ChunkEncoder encoder = new ChunkEncoder(settings, typeSize, (int) block.size());
    int blockSize = encoder.header().blockSize();
    int runBytes = Math.max(1, RUN_BYTES / blockSize) * blockSize;
    PieceGrid runs = Runs.of(block, runBytes);
    if (settings.clevel() == 0) {
      block.write(ByteBuffer.wrap(encoder.header().asStored().bytes()));
      block.encode(
          runs, (run, plain, scratch) -> plain, (run, plain, encoded) -> block.write(encoded));
    } else if (runs.cells(0) == 1) {
      block.encode(
          runs,
          (run, plain, scratch) -> BloscChunks.encode(plain, settings, typeSize, scratch),
          (run, plain, encoded) -> block.write(encoded));
    } else {
      reserve(block, encoder.header().startOffset(encoder.header().blocks()));
      block.encode(
          runs,
          (run, plain, scratch) -> encoder.encode(plain, scratch),
          (run, plain, encoded) ->
              append(block, encoder.header(), (int) (run * runBytes / blockSize), encoded));
      ChunkHeader header = encoder.header().withLength((int) block.position());
      block.overwrite(0, ByteBuffer.wrap(header.bytes()));
    }
  }

  private static void reserve(BlockWriter block, long bytes) {
    ByteBuffer zeros = ByteBuffer.allocate((int) Math.min(bytes, RUN_BYTES));
    while (block.position() < bytes) {
      block.write(zeros.slice(0, (int) Math.min(zeros.limit(), bytes - block.position())));
    }
  }

  /** Writes the blocks of a run, and enters them in the chunk's table. */
  private static void append(BlockWriter block, ChunkHeader header, int first, ByteBuffer run) {
    // The run's own table ends where its first block starts.
    int tableEnd = run.getInt(ChunkHeader.BYTES);
    long moved = block.position() - tableEnd;
    checkFits(block, moved + run.limit());
    ByteBuffer starts =
        run.slice(ChunkHeader.BYTES, tableEnd - ChunkHeader.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    for (int at = 0; at < starts.limit(); at += Integer.BYTES) {
      starts.putInt(at, (int) (starts.getInt(at) + moved));
    }
    block.overwrite(header.startOffset(first), starts);
    block.write(run.position(tableEnd));
  }

  private static void checkFits(BlockWriter block, long chunkBytes) {
    if (chunkBytes > Integer.MAX_VALUE) {
      throw new LimitExceededException(
          "a block of "
              + block.size()
              + " bytes does not fit the one Blosc chunk of this dialect, which must stay below"
              + " 2 GiB; use the dialect abacus, or none");
    }
  }
}
