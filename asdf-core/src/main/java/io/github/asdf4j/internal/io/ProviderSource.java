package io.github.asdf4j.internal.io;

import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.CancelledException;
import io.github.asdf4j.spi.ByteSource;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import org.jspecify.annotations.Nullable;

/** A file on another file system than the default one, where a FileChannel may be a whole copy. */
final class ProviderSource implements ByteSource {
  private final Path path;
  private final long size;
  // Null for a stored zip entry, whose stream skips for free while its channel loads everything.
  private final @Nullable SeekableByteChannel channel;
  private boolean closed;

  private ProviderSource(Path path, long size, @Nullable SeekableByteChannel channel) {
    this.path = path;
    this.size = size;
    this.channel = channel;
  }

  static ByteSource open(Path path, long size) throws IOException {
    if (path.getFileSystem().supportedFileAttributeViews().contains("zip")) {
      return Integer.valueOf(ZipEntry.STORED).equals(Files.getAttribute(path, "zip:method"))
          ? new ProviderSource(path, size, null)
          : Spool.of(path.toString(), Files.newInputStream(path));
    }
    try {
      return new ProviderSource(path, size, Files.newByteChannel(path));
    } catch (UnsupportedOperationException e) {
      return Spool.of(path.toString(), Files.newInputStream(path));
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
  public synchronized void read(long offset, ByteBuffer into) {
    if (closed) {
      throw new IllegalStateException(path + " is closed");
    }
    RangeSource.check(this, offset, into.remaining());
    try {
      if (channel != null) {
        fill(channel.position(offset), into);
      } else {
        try (InputStream stream = Files.newInputStream(path)) {
          // The JDK finds an entry's data on the first read, and goes astray if a skip comes first.
          if (offset > 0 && stream.read() >= 0) {
            stream.skipNBytes(offset - 1);
          }
          fill(Channels.newChannel(stream), into);
        }
      }
    } catch (IOException e) {
      CancelledException.check();
      throw new AsdfIoException("reading at byte " + offset, e);
    }
  }

  private static void fill(ReadableByteChannel from, ByteBuffer into) throws IOException {
    while (into.hasRemaining()) {
      if (from.read(into) < 0) {
        throw new EOFException("the file has become shorter since it was opened");
      }
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    try {
      if (channel != null) {
        channel.close();
      }
    } catch (IOException e) {
      throw new AsdfIoException(name(), e);
    }
  }
}
