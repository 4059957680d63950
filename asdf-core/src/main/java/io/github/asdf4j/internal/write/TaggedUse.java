package io.github.asdf4j.internal.write;

import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.internal.array.StridedArray;
import io.github.asdf4j.internal.file.TaggedStorage;
import io.github.asdf4j.internal.layout.FileBlock;
import io.github.asdf4j.internal.plugin.ArrayTag;
import io.github.asdf4j.internal.plugin.BlockWriter;
import io.github.asdf4j.internal.plugin.PieceEncoding;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.PieceGrid;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/** One array that a plug-in writes: it plans the array's blocks, and gives its node. */
final class TaggedUse implements ArrayTag.NewBlocks {
  /** Bounds the memory of the plan and of the block index. */
  private static final long MAX_PIECES = 1 << 23;

  private final StridedArray values;
  private final String pointer;
  private final BlockPlan plan;
  private final Map<Long, Long> copies = new HashMap<>();

  TaggedUse(StridedArray values, String pointer, BlockPlan plan) {
    this.values = values;
    this.pointer = pointer;
    this.plan = plan;
  }

  @Override
  public long copy(long number) {
    TaggedStorage storage = (TaggedStorage) values.origin().storage();
    return copies.computeIfAbsent(number, old -> plan.place(copyOf(storage.block(old)), 1));
  }

  /** Only the last block of a file can be streamed. */
  private BlockJob copyOf(FileBlock block) {
    return block.isStreamed() ? new BlockJob.Bytes(block::payload) : new BlockJob.Copy(block);
  }

  @Override
  public long add(Supplier<ByteSource> bytes) {
    return plan.place(new BlockJob.Bytes(bytes), 1);
  }

  @Override
  public long addPieces(PieceGrid grid, BlockWriter.PieceEncoder encoder) {
    long count = PieceEncoding.count(grid);
    if (count > MAX_PIECES) {
      throw new LimitExceededException(
          pointer
              + ": the array would have "
              + count
              + " chunks, and at most "
              + MAX_PIECES
              + " are written; choose larger ones");
    }
    return count == 0
        ? 0
        : plan.place(new BlockJob.Chunks(values, grid, encoder, pointer), (int) count);
  }
}
