package io.github.asdf4j.internal.io;

import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.spi.ByteSource;
import java.io.EOFException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;

/** A file, by positional reads. */
public final class FileSource implements ByteSource {
  // The JDK reads heap buffers through a direct buffer of the same size, which each thread keeps.
  private static final int HEAP_READ_BYTES = 256 << 10;

  private final Path path;
  private final BasicFileAttributes opened;
  private final long size;
  private volatile FileChannel channel;
  private boolean closed;

  private FileSource(Path path, BasicFileAttributes opened, FileChannel channel, long size) {
    this.path = path;
    this.opened = opened;
    this.channel = channel;
    this.size = size;
  }

  public static ByteSource open(Path path) {
    try {
      BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
      if (!attributes.isRegularFile()) {
        throw new IOException(
            attributes.isDirectory()
                ? "this is a folder, not a file"
                : "this is a pipe or a device; save it to a file first");
      } else if (!path.getFileSystem().equals(FileSystems.getDefault())) {
        return ProviderSource.open(path, attributes.size());
      }
      FileChannel channel = FileChannel.open(path);
      return new FileSource(path, attributes, channel, channel.size());
    } catch (IOException e) {
      throw new AsdfIoException(path.toString(), e);
    }
  }

  @Override
  public String name() {
    return path.toString();
  }

  @Override
  public long size() {
    return size;
  }

  @Override
  public void read(long offset, ByteBuffer into) {
    RangeSource.check(this, offset, into.remaining());
    int start = into.position();
    int end = into.limit();
    try {
      while (into.position() < end) {
        if (!into.isDirect()) {
          into.limit(into.position() + Math.min(end - into.position(), HEAP_READ_BYTES));
        }
        readSome(offset + (into.position() - start), into);
      }
    } catch (IOException e) {
      throw new AsdfIoException("reading at byte " + offset, e);
    } finally {
      into.limit(end);
    }
  }

  private void readSome(long offset, ByteBuffer into) throws IOException {
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedIOException("the thread was interrupted");
    }
    FileChannel current = channel;
    try {
      if (current.read(into, offset) < 0) {
        throw new EOFException("the file has become shorter since it was opened");
      }
    } catch (ClosedChannelException e) {
      reopen(current);
    }
  }

  /** Interrupting one reader closes the channel, which must not fail the other readers. */
  private synchronized void reopen(FileChannel broken) throws IOException {
    if (closed) {
      throw new IllegalStateException(path + " is closed");
    }
    if (channel == broken) {
      BasicFileAttributes now = Files.readAttributes(path, BasicFileAttributes.class);
      if (!Objects.equals(now.fileKey(), opened.fileKey())
          || !now.lastModifiedTime().equals(opened.lastModifiedTime())) {
        throw new IOException("the file has changed since it was opened");
      }
      channel = FileChannel.open(path);
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    try {
      channel.close();
    } catch (IOException e) {
      throw new AsdfIoException(name(), e);
    }
  }
}
