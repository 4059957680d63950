package io.github.asdf4j.internal.pieces;

import io.github.asdf4j.AsdfIoException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The unfinished decoders of one stream. Those of all streams share one bound on memory. */
final class IdleDecoders {
  // Several views of one block, such as the fields of a record, may be streamed side by side.
  private static final int MAX_FOR_A_STREAM = 16;
  private static final long BUDGET = Math.min(1L << 30, Runtime.getRuntime().maxMemory() / 4);
  private static final Pool POOL = new Pool();

  private static final class Pool {
    final Set<Decoder> oldestFirst = new LinkedHashSet<>();
    long bytes;
  }

  /** A decoder that has given its stream's bytes up to a position. */
  record Decoder(IdleDecoders owner, InputStream stream, long position) {}

  private final long bytesEach;
  private final List<Decoder> own = new ArrayList<>();
  private boolean closed;
  private volatile boolean lostAny;

  IdleDecoders(long bytesEach) {
    this.bytesEach = bytesEach;
  }

  /** Whether a decoder was dropped to make room. */
  boolean lostAny() {
    return lostAny;
  }

  /** Takes the decoder that is nearest before a position. */
  @Nullable Decoder take(long from) {
    synchronized (POOL) {
      Decoder nearest = null;
      for (Decoder decoder : own) {
        if (decoder.position <= from && (nearest == null || decoder.position > nearest.position)) {
          nearest = decoder;
        }
      }
      if (nearest != null) {
        remove(nearest);
      }
      return nearest;
    }
  }

  void keep(InputStream stream, long position) {
    synchronized (POOL) {
      Decoder decoder = new Decoder(this, stream, position);
      own.add(decoder);
      POOL.oldestFirst.add(decoder);
      POOL.bytes += bytesEach;
      if (closed || own.size() > MAX_FOR_A_STREAM) {
        drop(own.get(0));
      }
      while (POOL.bytes > BUDGET && POOL.oldestFirst.size() > 1) {
        drop(POOL.oldestFirst.iterator().next());
      }
    }
  }

  void close() {
    synchronized (POOL) {
      closed = true;
      List.copyOf(own).forEach(IdleDecoders::drop);
    }
  }

  private static void remove(Decoder decoder) {
    decoder.owner.own.remove(decoder);
    POOL.oldestFirst.remove(decoder);
    POOL.bytes -= decoder.owner.bytesEach;
  }

  private static void drop(Decoder decoder) {
    remove(decoder);
    decoder.owner.lostAny = true;
    discard(decoder.stream);
  }

  static void discard(@Nullable InputStream stream) {
    try {
      if (stream != null) {
        stream.close();
      }
    } catch (IOException e) {
      throw new AsdfIoException("closing a decoder", e);
    }
  }
}
