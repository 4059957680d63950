package io.github.asdf4j.compression.internal.frame;

import io.github.asdf4j.compression.internal.blosc.Chunk;
import io.github.asdf4j.spi.PieceGrid;
import io.github.asdf4j.spi.Pieces;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicReferenceArray;

/** The blocks of a b2nd array without their padding, one piece each. */
final class B2ndPieces implements Pieces {
  private static final int KEPT_CHUNKS = 61;

  private enum Keys {
    PADDED,
    PACKED
  }

  private record Opened(long number, Chunk chunk) {}

  private final Frame frame;
  private final B2ndLayout layout;
  private final PieceGrid grid;

  /** Saves reading a chunk's header and dictionary again for each of its blocks. */
  private final AtomicReferenceArray<Opened> recent = new AtomicReferenceArray<>(KEPT_CHUNKS);

  B2ndPieces(Frame frame, B2ndLayout layout) {
    this.frame = frame;
    this.layout = layout;
    this.grid = layout.blockGrid();
  }

  @Override
  public PieceGrid grid() {
    return grid;
  }

  @Override
  public String description() {
    return B2ndMetalayer.NAME;
  }

  @Override
  public void decode(long piece, long from, long to, Scratch scratch, Sink sink) {
    B2ndLayout.Place place = layout.place(piece);
    Chunk chunk = chunk(place.chunk());
    int start = place.block() * layout.blockBytes();
    if (layout.isPacked(place)) {
      chunk.decodeRange(
          start + (int) from,
          start + (int) to,
          scratch,
          (offset, run) -> sink.accept(offset - start, run));
      return;
    }
    ByteBuffer padded = scratch.direct(Keys.PADDED, layout.blockBytes());
    chunk.decodeRange(start, start + padded.limit(), scratch, (offset, run) -> padded.put(run));
    ByteBuffer packed = scratch.direct(Keys.PACKED, layout.blockBytes());
    layout.rowsOfBlock(place, (source, target, bytes) -> packed.put(target, padded, source, bytes));
    sink.accept(from, packed.limit((int) to).position((int) from));
  }

  private Chunk chunk(long number) {
    int slot = (int) (number % KEPT_CHUNKS);
    Opened opened = recent.get(slot);
    if (opened == null || opened.number != number) {
      opened = new Opened(number, frame.chunk((int) number));
      recent.set(slot, opened);
    }
    return opened.chunk;
  }
}
