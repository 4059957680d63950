package io.github.asdf4j.internal.io;

import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.spi.ByteSource;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;

/** A stream that cannot seek, copied to a temporary file that is gone after closing. */
public final class Spool implements ByteSource {
  private static final int COPY_BYTES = 64 << 10;

  private final String name;
  private final File location;
  // An interrupt would close a channel, and an unlinked file cannot be opened again.
  private final RandomAccessFile file;
  private final boolean unlinked;
  private final byte[] chunk = new byte[COPY_BYTES];
  private volatile long size;
  private boolean closed;

  Spool(String name) {
    this.name = name;
    try {
      location = Files.createTempFile("asdf-", ".spool").toFile();
      file = new RandomAccessFile(location, "rw");
    } catch (IOException e) {
      throw new AsdfIoException(name + ": making a temporary copy", e);
    }
    // Where an open file can be deleted, even a killed program leaves nothing behind.
    unlinked = location.delete();
  }

  /**
   * Copies a stream and closes it.
   *
   * @throws IOException only if the stream fails
   */
  public static Spool of(String name, InputStream stream) throws IOException {
    try (stream) {
      Spool spool = new Spool(name);
      try {
        for (int count; (count = stream.read(spool.chunk)) >= 0; ) {
          spool.write(spool.reserve(count), spool.chunk, count);
        }
        return spool;
      } catch (IOException | RuntimeException e) {
        spool.close();
        throw e;
      }
    }
  }

  /** Adds the next bytes of a stream. Others may read, and add their own, meanwhile. */
  ByteSource append(InputStream stream, long length) throws IOException {
    long start = reserve(length);
    byte[] run = new byte[COPY_BYTES];
    for (long done = 0; done < length; done += run.length) {
      int count = (int) Math.min(run.length, length - done);
      if (stream.readNBytes(run, 0, count) < count) {
        throw new EOFException();
      }
      write(start + done, run, count);
    }
    return range(start, length);
  }

  private synchronized long reserve(long length) {
    size += length;
    return size - length;
  }

  private synchronized void write(long offset, byte[] bytes, int count) {
    try {
      file.seek(offset);
      file.write(bytes, 0, count);
    } catch (IOException e) {
      throw new AsdfIoException(name + ": making a temporary copy", e);
    }
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public long size() {
    return size;
  }

  @Override
  public synchronized void read(long offset, ByteBuffer into) {
    if (closed) {
      throw new IllegalStateException(name + " is closed");
    }
    RangeSource.check(this, offset, into.remaining());
    try {
      file.seek(offset);
      while (into.hasRemaining()) {
        int count = Math.min(chunk.length, into.remaining());
        file.readFully(chunk, 0, count);
        into.put(chunk, 0, count);
      }
    } catch (IOException e) {
      throw new AsdfIoException("reading at byte " + offset, e);
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    try {
      file.close();
      if (!unlinked) {
        Files.deleteIfExists(location.toPath());
      }
    } catch (IOException e) {
      throw new AsdfIoException(name, e);
    }
  }
}
