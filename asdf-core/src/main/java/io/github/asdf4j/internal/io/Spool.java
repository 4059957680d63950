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
import org.jspecify.annotations.Nullable;

/**
 * A temporary file, for a stream that cannot seek, or for bytes that would be dear to fetch or
 * decode again. It is made at the first write, and is gone after closing. Safe for many threads.
 */
public final class Spool implements ByteSource {
  private static final int COPY_BYTES = 64 << 10;

  private final String name;
  // An interrupt would close a channel, and an unlinked file cannot be opened again.
  private @Nullable RandomAccessFile file;
  private @Nullable File leftover;
  private byte[] chunk = {};
  private volatile long size;
  private boolean closed;

  public Spool(String name) {
    this.name = name;
  }

  /** A copy only saves work, so none is made that would take over half of the free space. */
  public static boolean hasRoom(long size) {
    return size < new File(System.getProperty("java.io.tmpdir")).getUsableSpace() / 2;
  }

  private RandomAccessFile file() throws IOException {
    if (closed) {
      throw new IllegalStateException(name + " is closed");
    } else if (file == null) {
      File location = Files.createTempFile("asdf-", ".spool").toFile();
      file = new RandomAccessFile(location, "rw");
      // Where an open file can be deleted, even a killed program leaves nothing behind.
      leftover = location.delete() ? null : location;
      chunk = new byte[COPY_BYTES];
    }
    return file;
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
        byte[] run = new byte[COPY_BYTES];
        for (int count; (count = stream.read(run)) >= 0; ) {
          spool.write(spool.size, ByteBuffer.wrap(run, 0, count));
        }
        return spool;
      } catch (IOException | RuntimeException e) {
        spool.close();
        throw e;
      }
    }
  }

  /**
   * Adds the next bytes of a stream. Others may read, and add their own, meanwhile.
   *
   * @throws IOException only if the stream fails
   */
  public ByteSource copy(InputStream stream, long length) throws IOException {
    long start = reserve(length);
    byte[] run = new byte[COPY_BYTES];
    for (long done = 0; done < length; done += run.length) {
      int count = (int) Math.min(run.length, length - done);
      if (stream.readNBytes(run, 0, count) < count) {
        throw new EOFException();
      }
      write(start + done, ByteBuffer.wrap(run, 0, count));
    }
    return range(start, length);
  }

  private synchronized long reserve(long length) {
    size += length;
    return size - length;
  }

  /** Writes the rest of a buffer, over earlier bytes or after them. */
  public synchronized void write(long offset, ByteBuffer bytes) {
    size = Math.max(size, offset + bytes.remaining());
    try {
      file().seek(offset);
      while (bytes.hasRemaining()) {
        int count = Math.min(chunk.length, bytes.remaining());
        bytes.get(chunk, 0, count);
        file().write(chunk, 0, count);
      }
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
    RangeSource.check(this, offset, into.remaining());
    try {
      file().seek(offset);
      while (into.hasRemaining()) {
        int count = Math.min(chunk.length, into.remaining());
        file().readFully(chunk, 0, count);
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
      if (file != null) {
        file.close();
      }
      if (leftover != null) {
        Files.deleteIfExists(leftover.toPath());
      }
    } catch (IOException e) {
      throw new AsdfIoException(name, e);
    }
  }
}
