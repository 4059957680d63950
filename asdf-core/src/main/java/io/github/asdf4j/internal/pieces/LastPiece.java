package io.github.asdf4j.internal.pieces;

import io.github.asdf4j.internal.io.Memory;
import io.github.asdf4j.spi.Pieces;
import io.github.asdf4j.spi.Scratch;
import java.lang.ref.SoftReference;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The piece of a block that small reads keep coming back to, so that adjacent slices are cheap. */
public final class LastPiece {
  private static final int MAX_BYTES = 16 << 20;

  private record Kept(long piece, long start, ByteBuffer bytes) {}

  private volatile SoftReference<@Nullable Kept> kept = new SoftReference<>(null);
  private volatile long lastTouched = -1;

  /**
   * Serves the reads of a block.
   *
   * @param stream the block's stream, if it is one
   */
  public Pieces over(Pieces pieces, @Nullable SequentialPieces stream) {
    return new PiecesView(pieces) {
      @Override
      public void decode(long piece, long from, long to, Scratch scratch, Sink sink) {
        long at = serve(kept.get(), piece, from, to, sink);
        if (at == to) {
          return;
        }
        long size = sizeOf(grid(), piece);
        // One cutout should not pay for a whole piece. A stream cannot go back for its start.
        boolean worthKeeping =
            stream != null
                ? to - at < SequentialPieces.WINDOW_BYTES
                : lastTouched == piece && size <= MAX_BYTES && 4 * (to - at) < size;
        lastTouched = piece;
        if (worthKeeping) {
          long start = stream != null ? at : 0;
          long end = stream != null ? stream.windowEnd(at) : size;
          ByteBuffer bytes = Memory.allocate(end - start, ByteBuffer::allocate);
          Kept loaded = new Kept(piece, start, load(piece, start, bytes, scratch));
          kept = new SoftReference<>(loaded);
          serve(loaded, piece, at, to, sink);
        } else {
          inner.decode(piece, at, to, scratch, at == from ? sink : after(at, sink));
        }
      }
    };
  }

  /** A codec may deliver bytes from before the range, which the sink has had already. */
  private static Pieces.Sink after(long start, Pieces.Sink sink) {
    return (offset, run) -> {
      int skipped = (int) Math.min(run.remaining(), Math.max(0, start - offset));
      if (skipped < run.remaining()) {
        sink.accept(offset + skipped, run.position(run.position() + skipped));
      }
    };
  }

  /** Gives a sink what is kept from {@code from} on, and returns where that ends. */
  private static long serve(@Nullable Kept kept, long piece, long from, long to, Pieces.Sink sink) {
    if (kept == null || kept.piece != piece || from < kept.start) {
      return from;
    }
    long end = Math.min(to, kept.start + kept.bytes.limit());
    if (from < end) {
      sink.accept(from, kept.bytes.slice((int) (from - kept.start), (int) (end - from)));
    }
    return Math.max(from, end);
  }

  public void clear() {
    kept.clear();
  }
}
