package io.github.asdf4j.internal.pieces;

import io.github.asdf4j.internal.io.DistantSource;
import io.github.asdf4j.internal.io.MemorySource;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.PieceGrid;
import io.github.asdf4j.spi.Pieces;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;

/** Uncompressed bytes, cut up only so that threads can share them. */
public final class PlainPieces implements Pieces {
  private static final int PIECE_BYTES = 1 << 20;
  private static final int RUN_BYTES = 64 << 10;

  private final ByteSource bytes;
  private final PieceGrid grid;

  public PlainPieces(ByteSource bytes) {
    this.bytes = bytes;
    this.grid = PieceGrid.regular(new long[] {bytes.size()}, new long[] {PIECE_BYTES});
  }

  public boolean isInMemory() {
    return bytes instanceof MemorySource;
  }

  public ByteSource bytes() {
    return bytes;
  }

  @Override
  public PieceGrid grid() {
    return grid;
  }

  @Override
  public String description() {
    return "none";
  }

  @Override
  public void decode(long piece, long from, long to, Scratch scratch, Sink sink) {
    // A round trip costs more than a run that outgrows the processor's cache.
    int step = DistantSource.isBehind(bytes) ? PIECE_BYTES : RUN_BYTES;
    for (long at = from; at < to; at += step) {
      ByteBuffer run = scratch.direct(PlainPieces.class, Math.min(step, to - at));
      bytes.read(piece * PIECE_BYTES + at, run);
      sink.accept(at, run.flip());
    }
  }
}
