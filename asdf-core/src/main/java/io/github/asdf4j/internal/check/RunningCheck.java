package io.github.asdf4j.internal.check;

import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.internal.array.StridedArray;
import io.github.asdf4j.internal.io.RangeSource;
import io.github.asdf4j.internal.pieces.Check;
import io.github.asdf4j.internal.pieces.PiecesView;
import io.github.asdf4j.internal.pieces.SequentialPieces;
import io.github.asdf4j.spi.Pieces;
import io.github.asdf4j.spi.Scratch;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A checksum that is computed in the pass that reads, so that no byte is fetched twice. */
public final class RunningCheck implements Check {
  /** So many outrun a checksum, and more would only hold memory. */
  private static final int FETCHING_THREADS = 3;

  private final Pieces pieces;
  private final Payload payload;
  private final boolean ofDecoded;
  private final Checksum checksum;
  private final OrderedBytes bytes;
  private final long size;
  private volatile boolean passed;
  private @Nullable DamagedFileException failure;

  /**
   * Starts a check.
   *
   * @param pieces a codec that reads the payload
   * @param ofDecoded whether the checksum is of the decoded bytes, and not of the payload
   * @param waitingInFile the bytes that all checks of the file hold in memory
   */
  public RunningCheck(
      Pieces pieces,
      Payload payload,
      boolean ofDecoded,
      Checksum checksum,
      ReadOptions options,
      AtomicLong waitingInFile) {
    this.pieces = pieces;
    this.payload = payload;
    this.ofDecoded = ofDecoded;
    this.checksum = checksum;
    ReadOptions fetching =
        RangeSource.isLocal(payload)
            ? options.withThreads(Math.min(options.threads(), FETCHING_THREADS))
            : options;
    StridedArray all =
        StridedArray.ofBytes(ofDecoded ? pieces : Pieces.plain(payload.unwatched()), fetching);
    this.size = all.size();
    this.bytes = new OrderedBytes(all, pieces.grid().cells(0), checksum::update, waitingInFile);
  }

  @Override
  public Pieces pieces(boolean onePass) {
    if (!onePass) {
      payload.keepIfDistant();
    }
    if (!ofDecoded && !passed) {
      payload.showTo(bytes);
    }
    return new Watched();
  }

  @Override
  public void finish() {
    if (passed) {
      return;
    }
    bytes.fetchUpTo(size);
    synchronized (this) {
      if (!passed && failure == null) {
        try {
          checksum.compare();
          passed = true;
        } catch (DamagedFileException e) {
          failure = e;
        }
      }
      if (failure != null) {
        throw failure;
      }
    }
  }

  /** Ends this check, because another that covers its bytes has passed. */
  synchronized void waive() {
    passed = failure == null;
    payload.showTo(null);
    bytes.discard();
  }

  @Override
  public boolean hasPassed() {
    return passed;
  }

  private final class Watched extends PiecesView {
    Watched() {
      super(pieces);
    }

    @Override
    public void decode(long piece, long from, long to, Scratch scratch, Sink sink) {
      bytes.during(
          piece,
          () -> {
            if (ofDecoded && grid().rank() == 1) {
              decodeAndOffer(piece, from, to, scratch, sink);
            } else {
              pieces.decode(piece, from, to, scratch, sink);
            }
          });
    }

    /** Widens the read to what the checksum lacks of this piece, which is decoded anyway. */
    private void decodeAndOffer(long piece, long from, long to, Scratch scratch, Sink sink) {
      long start = grid().edge(0, piece);
      long length = grid().edge(0, piece + 1) - start;
      long taken = Math.max(0, bytes.taken() - start);
      boolean resumes = pieces instanceof SequentialPieces;
      pieces.decode(
          piece,
          Math.min(from, taken),
          taken >= length || resumes ? to : length,
          scratch,
          (offset, run) -> {
            sink.accept(offset, run.duplicate());
            bytes.offer(start + offset, run);
          });
    }
  }
}
