package io.github.asdf4j.compression.internal.blosc;

import io.github.asdf4j.compression.internal.common.Buffers;
import io.github.asdf4j.compression.internal.shuffle.Unshuffler;
import io.github.asdf4j.spi.Pieces;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Undoes the filters of a chunk, block by block. */
final class FilterDecoder {
  private final ChunkHeader header;
  private final ChunkContext context;
  private final List<Filter> filters = new ArrayList<>();
  private final boolean needFirstBlock;

  FilterDecoder(ChunkHeader header, ChunkContext context) {
    this.header = header;
    this.context = context;
    boolean delta = false;
    for (Filter filter : header.extension().filters()) {
      if (!filter.truncates()) {
        filters.add(filter);
        delta |= filter.id() == Filter.DELTA;
      }
    }
    this.needFirstBlock = delta;
  }

  boolean needFirstBlock() {
    return needFirstBlock;
  }

  /**
   * Gives a sink a range of a block's plain bytes.
   *
   * @param coded the scratch's buffer {@link Buffers#DECODED}, which may be overwritten
   * @param first the chunk's plain first block, if it is needed and this is another
   */
  void undo(
      ByteBuffer coded,
      @Nullable ByteBuffer first,
      int from,
      int to,
      Scratch scratch,
      Pieces.Sink sink) {
    ByteBuffer block = coded;
    Buffers spare = Buffers.SHUFFLED;
    for (int slot = filters.size() - 1; slot >= 0; slot--) {
      Filter filter = filters.get(slot);
      switch (filter.id()) {
        case Filter.DELTA -> XorDelta.decode(block, first, header.typeSize());
        case Filter.BYTE_DELTA, Filter.FIRST_BYTE_DELTA ->
            ByteDelta.decode(
                block,
                filter.width(context.typeSize(header)),
                filter.id() == Filter.FIRST_BYTE_DELTA);
        case Filter.SHUFFLE, Filter.BIT_SHUFFLE, Filter.NDCELL, Filter.NDMEAN -> {
          boolean cells = filter.id() >= Filter.NDCELL;
          if (slot == 0 && !cells) {
            unshuffle(filter, block, from, to, scratch, sink);
            return;
          }
          ByteBuffer next = scratch.direct(spare, block.limit());
          if (cells) {
            Cells.decode(filter, context, context.typeSize(header), block, next);
          } else {
            unshuffle(filter, block, 0, block.limit(), scratch, (offset, run) -> next.put(run));
          }
          block = next.rewind();
          spare = spare == Buffers.SHUFFLED ? Buffers.DECODED : Buffers.SHUFFLED;
        }
        default -> throw filter.unsupported();
      }
    }
    Unshuffler.pass(block, from, to, sink);
  }

  private void unshuffle(
      Filter filter, ByteBuffer block, int from, int to, Scratch scratch, Pieces.Sink sink) {
    if (filter.id() == Filter.SHUFFLE) {
      Unshuffler.of(scratch).bytes(block, filter.width(header.typeSize()), from, to, sink);
    } else {
      int count = header.bitShuffledElements(block.limit());
      Unshuffler.of(scratch).bits(block, header.typeSize(), count, from, to, sink);
    }
  }
}
