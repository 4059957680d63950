package io.github.asdf4j.internal.pieces;

import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.spi.PieceGrid;
import io.github.asdf4j.spi.Pieces;
import io.github.asdf4j.spi.Scratch;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** One piece that decodes only from its start. Unfinished decoders are kept for the next read. */
public final class SequentialPieces implements Pieces {
  /** A read goes on through a rest this short, to reach the stream's own checksum. */
  public static final int FINISH_WITHIN_BYTES = 1 << 20;

  private static final int RUN_BYTES = 128 << 10;
  // Several views of one block, such as the fields of a record, may be streamed side by side.
  private static final int MAX_PARKED = 16;

  private final String description;
  private final long size;
  private final StreamOpener opener;
  private final Deque<Parked> parked = new ArrayDeque<>();
  private boolean closed;

  private record Parked(InputStream stream, long position) {}

  public SequentialPieces(String description, long size, StreamOpener opener) {
    this.description = description;
    this.size = size;
    this.opener = opener;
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
  public void decode(long piece, long from, long to, Scratch scratch, Sink sink) {
    InputStream stream = null;
    try {
      Parked resumed = takeNearest(from);
      stream = resumed == null ? opener.open() : resumed.stream();
      long position = resumed == null ? 0 : resumed.position();
      position = pump(stream, position, from, scratch, null);
      position = pump(stream, position, to, scratch, sink);
      if (size - position > FINISH_WITHIN_BYTES) {
        stream = park(new Parked(stream, position));
        return;
      }
      pump(stream, position, size, scratch, null);
      if (stream.read() >= 0) {
        throw new DamagedFileException(
            "the "
                + description
                + " data decodes to more than the "
                + size
                + " bytes that its header says");
      }
    } catch (IOException e) {
      String reason = e instanceof EOFException ? "it ends too soon" : e.getMessage();
      throw new DamagedFileException("the " + description + " data is damaged: " + reason, e);
    } finally {
      discard(stream);
    }
  }

  private long pump(InputStream stream, long start, long end, Scratch scratch, @Nullable Sink sink)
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
    return end;
  }

  private synchronized @Nullable Parked takeNearest(long from) {
    Parked nearest = null;
    for (Parked candidate : parked) {
      if (candidate.position() <= from
          && (nearest == null || candidate.position() > nearest.position())) {
        nearest = candidate;
      }
    }
    if (nearest != null) {
      parked.remove(nearest);
    }
    return nearest;
  }

  /** Keeps a decoder, and returns the one to discard instead, if any. */
  private synchronized @Nullable InputStream park(Parked decoder) {
    parked.addLast(decoder);
    return closed || parked.size() > MAX_PARKED ? parked.removeFirst().stream() : null;
  }

  private static void discard(@Nullable InputStream stream) {
    if (stream != null) {
      try {
        stream.close();
      } catch (IOException e) {
        throw new AsdfIoException("closing a decoder", e);
      }
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    while (!parked.isEmpty()) {
      discard(parked.removeFirst().stream());
    }
  }
}
