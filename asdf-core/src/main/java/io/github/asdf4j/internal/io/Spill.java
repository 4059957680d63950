package io.github.asdf4j.internal.io;

import io.github.asdf4j.spi.ByteSource;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** One open file's temporary copies of bytes that would be dear to fetch or decode again. */
public final class Spill implements AutoCloseable {
  private final String name;
  private @Nullable Spool spool;
  private boolean closed;

  public Spill(String name) {
    this.name = name;
  }

  /** A copy only saves work, so none is made that would take over half of the free space. */
  public static boolean hasRoom(long size) {
    return size < new File(System.getProperty("java.io.tmpdir")).getUsableSpace() / 2;
  }

  /**
   * Copies the next bytes of a stream.
   *
   * @throws IOException only if the stream fails
   */
  public ByteSource copy(InputStream stream, long size) throws IOException {
    return spool().append(stream, size);
  }

  private synchronized Spool spool() {
    if (closed) {
      throw new IllegalStateException(name + " is closed");
    } else if (spool == null) {
      spool = new Spool(name);
    }
    return spool;
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (spool != null) {
      spool.close();
    }
  }
}
