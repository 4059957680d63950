package io.github.asdf4j.internal.check;

import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.internal.concurrent.PooledScratch;
import io.github.asdf4j.internal.pieces.Check;
import io.github.asdf4j.internal.pieces.SequentialPieces;
import io.github.asdf4j.spi.Pieces;
import org.jspecify.annotations.Nullable;

/** The check that a stream's decoder makes at its end, as zlib's does. */
public final class StreamCheck implements Check {
  private final SequentialPieces stream;
  private final Payload payload;
  private final ReadOptions options;
  private @Nullable DamagedFileException failure;

  public StreamCheck(SequentialPieces stream, Payload payload, ReadOptions options) {
    this.stream = stream;
    this.payload = payload;
    this.options = options;
  }

  @Override
  public Pieces pieces(boolean onePass) {
    if (!onePass) {
      payload.keepIfDistant();
    }
    return stream;
  }

  @Override
  public synchronized void finish() {
    if (!hasPassed() && failure == null) {
      long end = stream.grid().size();
      try (PooledScratch scratch = PooledScratch.borrow(options)) {
        stream.decode(0, end, end, scratch, (offset, bytes) -> {});
      } catch (DamagedFileException e) {
        failure = e;
      }
    }
    if (failure != null) {
      throw failure;
    }
  }

  @Override
  public boolean hasPassed() {
    return stream.hasReachedEnd();
  }
}
