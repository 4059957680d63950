package io.github.asdf4j.internal.pieces;

import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.internal.io.Spool;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.PieceGrid;
import io.github.asdf4j.spi.Pieces;
import io.github.asdf4j.spi.Scratch;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One piece that decodes only from its start. Unfinished decoders are kept for the next read. */
public final class SequentialPieces implements Pieces {
  /** A read goes on through a rest this short, to reach the stream's own checksum. */
  public static final int FINISH_WITHIN_BYTES = 1 << 20;

  /** The part of a stream that is kept for reads that follow. */
  static final int WINDOW_BYTES = 256 << 10;

  /** What a decoder is taken to hold, if its codec does not say. */
  public static final int USUAL_DECODER_BYTES = 8 << 20;

  private static final int RUN_BYTES = 128 << 10;

  private final String description;
  private final long size;
  private final StreamOpener opener;
  private final boolean checksItself;
  private final IdleDecoders idle;
  private final AtomicLong skipped = new AtomicLong();
  private volatile boolean reachedEnd;
  private volatile @Nullable Spool spill;
  private volatile @Nullable ByteSource spilled;

  /**
   * Describes a stream.
   *
   * @param decoderBytes the memory that an unfinished decoder holds
   * @param checksItself whether the decoder compares a checksum at the stream's end
   */
  public SequentialPieces(
      String description, long size, StreamOpener opener, long decoderBytes, boolean checksItself) {
    this.description = description;
    this.size = size;
    this.opener = opener;
    this.checksItself = checksItself;
    this.idle = new IdleDecoders(decoderBytes);
  }

  /** Gives the stream a place for its decoded bytes, should it keep losing its decoder. */
  public void spillTo(Spool spill) {
    this.spill = spill;
  }

  @Override
  public PieceGrid grid() {
    return PieceGrid.regular(new long[] {size}, new long[] {Math.max(1, size)});
  }

  @Override
  public String description() {
    return description;
  }

  @Override
  public boolean checksItself() {
    return checksItself;
  }

  /** Where the window that holds a byte starts. The last one takes in the stream's short rest. */
  long windowStart(long place) {
    long start = Math.min(place, Math.max(0, size - FINISH_WITHIN_BYTES - 1));
    return start - start % WINDOW_BYTES;
  }

  long windowEnd(long start) {
    return size - (start + WINDOW_BYTES) > FINISH_WITHIN_BYTES ? start + WINDOW_BYTES : size;
  }

  /** Whether a decoder has come to the end, and so past any checksum that the stream has. */
  public boolean hasReachedEnd() {
    return reachedEnd;
  }

  @Override
  public void decode(long piece, long from, long to, Scratch scratch, Sink sink) {
    InputStream stream = null;
    try {
      ByteSource copy = copyIfThrashing();
      if (copy != null) {
        new PlainPieces(copy).decode(0, from, to, scratch, sink);
        return;
      }
      IdleDecoders.Decoder resumed = idle.take(from);
      stream = resumed == null ? opener.open() : resumed.stream();
      long position = resumed == null ? 0 : resumed.position();
      skipped.addAndGet(from - position);
      pump(stream, position, from, scratch, null);
      pump(stream, from, to, scratch, sink);
      if (size - to > FINISH_WITHIN_BYTES) {
        InputStream unfinished = stream;
        stream = null;
        idle.keep(unfinished, to);
      } else {
        pump(stream, to, size, scratch, null);
        requireEnd(stream);
      }
    } catch (IOException e) {
      String reason = e instanceof EOFException ? "it ends too soon" : e.getMessage();
      throw new DamagedFileException("the " + description + " data is damaged: " + reason, e);
    } finally {
      IdleDecoders.discard(stream);
    }
  }

  /** Starting again for every batch would take quadratic time, so the stream is decoded to disk. */
  private @Nullable ByteSource copyIfThrashing() throws IOException {
    Spool place = spill;
    if (spilled == null && place != null && idle.lostAny() && skipped.get() > size) {
      synchronized (skipped) {
        if (spilled == null && Spool.hasRoom(size)) {
          try (InputStream stream = opener.open()) {
            ByteSource copy = place.copy(stream, size);
            requireEnd(stream);
            spilled = copy;
          }
        }
      }
    }
    return spilled;
  }

  private void requireEnd(InputStream stream) throws IOException {
    if (stream.read() >= 0) {
      throw new DamagedFileException(
          "the "
              + description
              + " data decodes to more than the "
              + size
              + " bytes that its header says");
    }
    reachedEnd = true;
  }

  private void pump(InputStream stream, long start, long end, Scratch scratch, @Nullable Sink sink)
      throws IOException {
    for (long at = start; at < end; at += RUN_BYTES) {
      ByteBuffer run = scratch.heap(SequentialPieces.class, Math.min(RUN_BYTES, end - at));
      int count = stream.readNBytes(run.array(), run.arrayOffset(), run.limit());
      if (count < run.limit()) {
        throw new DamagedFileException(
            "the "
                + description
                + " data decodes to "
                + (at + count)
                + " bytes, but its header says "
                + size);
      }
      if (sink != null) {
        sink.accept(at, run);
      }
    }
  }

  @Override
  public void close() {
    idle.close();
  }
}
