package io.github.asdf4j.internal.check;

import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.internal.io.RangeSource;
import io.github.asdf4j.internal.io.SourceStream;
import io.github.asdf4j.internal.io.SourceView;
import io.github.asdf4j.internal.io.Spool;
import io.github.asdf4j.spi.ByteSource;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The stored bytes that a checksum covers, as its codec reads them. */
public final class Payload implements SourceView {
  /** A codec reads the headers of its pieces beforehand, which leaves gaps up to this size. */
  private static final int HEADER_BYTES = 256;

  private static final int MIN_KEPT_BYTES = 64 << 10;

  private final Spool spill;
  private volatile ByteSource source;
  private volatile @Nullable OrderedBytes watcher;

  public Payload(ByteSource source, Spool spill) {
    this.source = source;
    this.spill = spill;
  }

  /** A check fetches all of it. Without a copy, the reads that follow would fetch it again. */
  synchronized void keepIfDistant() {
    if (size() >= MIN_KEPT_BYTES && !RangeSource.isLocal(source) && Spool.hasRoom(size())) {
      try {
        source = spill.copy(new SourceStream(source), size());
      } catch (IOException e) {
        throw new AsdfIoException(name(), e);
      }
    }
  }

  void showTo(@Nullable OrderedBytes bytes) {
    watcher = bytes;
  }

  /** The same bytes, for the check itself. */
  ByteSource unwatched() {
    return new ByteSource() {
      @Override
      public String name() {
        return source.name();
      }

      @Override
      public long size() {
        return source.size();
      }

      @Override
      public void read(long offset, ByteBuffer into) {
        source.read(offset, into);
      }
    };
  }

  @Override
  public ByteSource viewed() {
    return source;
  }

  @Override
  public String name() {
    return source.name();
  }

  @Override
  public long size() {
    return source.size();
  }

  @Override
  public void read(long offset, ByteBuffer into) {
    OrderedBytes bytes = watcher;
    int start = into.position();
    source.read(offset, into);
    if (bytes != null && bytes.taken() < offset + (into.position() - start)) {
      bytes.offer(offset, into.slice(start, into.position() - start));
      bytes.fetchGaps(HEADER_BYTES);
    }
  }
}
