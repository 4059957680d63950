package io.github.asdf4j.compression.internal.blosc;

import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.compression.internal.common.Runs;
import io.github.asdf4j.internal.plugin.BlockWriter;
import io.github.asdf4j.spi.PieceGrid;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.IntFunction;

/**
 * Writes a block as one chunk of any size that its header can hold. The header and the table of
 * block starts come first, and are filled in as the blocks follow.
 *
 * @param alternative what to suggest for a block that is too large
 */
public record SingleChunk(BlockWriter block, String alternative) {
  private static final int RUN_BYTES = 1 << 20;

  /** Writes the block with the encoder that is made for its size. */
  public void write(IntFunction<ChunkEncoder> encoderForSize) {
    checkFits(block.size() + ChunkHeader.EXTENDED_BYTES);
    ChunkEncoder encoder = encoderForSize.apply((int) block.size());
    int blockSize = encoder.header().blockSize();
    int runBytes = Math.max(1, RUN_BYTES / blockSize) * blockSize;
    PieceGrid runs = Runs.of(block, runBytes);
    if (encoder.stores()) {
      block.write(ByteBuffer.wrap(encoder.header().asStored().bytes()));
      block.encode(
          runs, (run, plain, scratch) -> plain, (run, plain, encoded) -> block.write(encoded));
    } else if (runs.cells(0) == 1 || encoder.needsWhole()) {
      block.encode(
          Runs.of(block, (int) block.size()),
          (run, plain, scratch) -> encoder.whole(plain, scratch),
          (run, plain, encoded) -> block.write(encoded));
    } else {
      reserve(encoder.header().startOffset(encoder.header().blocks()));
      block.encode(
          runs,
          (run, plain, scratch) -> encoder.encode(plain, scratch),
          (run, plain, encoded) ->
              append(encoder.header(), (int) (run * runBytes / blockSize), encoded));
      ChunkHeader header = encoder.header().withLength((int) block.position());
      block.overwrite(0, ByteBuffer.wrap(header.bytes()));
    }
  }

  private void reserve(long bytes) {
    ByteBuffer zeros = ByteBuffer.allocate((int) Math.min(bytes, RUN_BYTES));
    while (block.position() < bytes) {
      block.write(zeros.slice(0, (int) Math.min(zeros.limit(), bytes - block.position())));
    }
  }

  /** Writes the blocks of a run, and enters them in the chunk's table. */
  private void append(ChunkHeader header, int first, ByteBuffer run) {
    int tableStart = header.headerBytes();
    // The run's own table ends where its first block starts.
    int tableEnd = run.getInt(tableStart);
    long moved = block.position() - tableEnd;
    checkFits(moved + run.limit());
    ByteBuffer starts = run.slice(tableStart, tableEnd - tableStart).order(ByteOrder.LITTLE_ENDIAN);
    for (int at = 0; at < starts.limit(); at += Integer.BYTES) {
      starts.putInt(at, (int) (starts.getInt(at) + moved));
    }
    block.overwrite(header.startOffset(first), starts);
    block.write(run.position(tableEnd));
  }

  private void checkFits(long chunkBytes) {
    if (chunkBytes > Integer.MAX_VALUE) {
      throw new LimitExceededException(
          "a block of "
              + block.size()
              + " bytes does not fit the one Blosc chunk of this dialect, which must stay below"
              + " 2 GiB; use "
              + alternative
              + ", or none");
    }
  }
}
