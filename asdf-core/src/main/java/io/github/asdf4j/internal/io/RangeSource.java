package io.github.asdf4j.internal.io;

import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.spi.ByteSource;
import java.io.IOException;
import java.nio.ByteBuffer;

/** A part of another source. */
public final class RangeSource implements SourceView {
  private final ByteSource whole;
  private final long start;
  private final long size;

  public RangeSource(ByteSource whole, long start, long size) {
    check(whole, start, size);
    this.whole = whole;
    this.start = start;
    this.size = size;
  }

  /** Refuses a range that does not lie inside a source. */
  public static void check(ByteSource source, long offset, long length) {
    if (offset < 0 || length < 0 || length > source.size() - offset) {
      throw new DamagedFileException(
          "the data is cut short: "
              + length
              + " bytes are needed at offset "
              + offset
              + ", but there are "
              + source.size()
              + " in all");
    }
  }

  /** Whether the bytes are in memory or in a plain file, where a small read costs little. */
  public static boolean isLocal(ByteSource source) {
    return source instanceof SourceView view
        ? isLocal(view.viewed())
        : source instanceof FileSource || source instanceof BufferSource || source instanceof Spool;
  }

  @Override
  public ByteSource viewed() {
    return whole;
  }

  @Override
  public String name() {
    return whole.name();
  }

  @Override
  public long size() {
    return size;
  }

  @Override
  public void read(long offset, ByteBuffer into) {
    check(this, offset, into.remaining());
    try {
      whole.read(start + offset, into);
    } catch (RuntimeException e) {
      throw e;
    } catch (Exception e) {
      // Other JVM languages throw these undeclared, and a decoder would take one for damage.
      throw new AsdfIoException(
          name(), e instanceof IOException cause ? cause : new IOException(e));
    }
  }
}
