package io.github.asdf4j.internal.io;

import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.CancelledException;
import io.github.asdf4j.spi.ByteSource;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A file, by positional reads. A read fails if the file was overwritten since it was opened. */
public final class FileSource implements ByteSource {
  // The JDK reads heap buffers through a direct buffer of the same size, which each thread keeps.
  private static final int HEAP_READ_BYTES = 256 << 10;

  private final Path path;
  private final long size;
  // An interrupt would close a FileChannel for all its readers. This kind survives one.
  private final @Nullable AsynchronousFileChannel held;
  private final ReadLog log = new ReadLog();
  private volatile BasicFileAttributes known;
  private volatile boolean closed;

  private FileSource(Path path, BasicFileAttributes attributes, boolean hold) throws IOException {
    this.path = path;
    this.known = attributes;
    this.held = hold ? channel() : null;
    this.size = held == null ? attributes.size() : held.size();
  }

  public static ByteSource open(Path path) {
    return open(path, true);
  }

  /**
   * Opens a file.
   *
   * @param hold whether to keep a descriptor. Without one, each read opens the file, so any number
   *     can be in use, but a file that is replaced cannot be read to its end.
   */
  public static ByteSource open(Path path, boolean hold) {
    try {
      BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
      if (!attributes.isRegularFile()) {
        throw new IOException(
            attributes.isDirectory()
                ? "this is a folder, not a file"
                : "this is a pipe or a device; save it to a file first");
      }
      return path.getFileSystem().equals(FileSystems.getDefault())
          ? new FileSource(path, attributes, hold)
          : ProviderSource.open(path, attributes.size());
    } catch (IOException e) {
      throw new AsdfIoException(path.toString(), e);
    }
  }

  private AsynchronousFileChannel channel() throws IOException {
    return AsynchronousFileChannel.open(path, Set.of(StandardOpenOption.READ), new SameThread());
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
    try {
      fill(offset, into);
    } catch (IOException e) {
      if (closed) {
        throw new IllegalStateException(path + " is closed", e);
      }
      throw new AsdfIoException("reading at byte " + offset, e);
    }
    log.add(offset, into, start);
    PendingChecks.require(this, this::requireUnchanged);
  }

  private void fill(long offset, ByteBuffer into) throws IOException {
    if (held != null) {
      fill(held, offset, into);
    } else if (closed) {
      throw new EOFException();
    } else {
      try (AsynchronousFileChannel channel = channel()) {
        fill(channel, offset, into);
      }
    }
  }

  private static void fill(AsynchronousFileChannel channel, long offset, ByteBuffer into)
      throws IOException {
    int start = into.position();
    int end = into.limit();
    try {
      while (into.position() < end) {
        CancelledException.check();
        if (!into.isDirect()) {
          into.limit(into.position() + Math.min(end - into.position(), HEAP_READ_BYTES));
        }
        if (channel.read(into, offset + (into.position() - start)).get() < 0) {
          throw new EOFException("the file has become shorter since it was opened");
        }
      }
    } catch (ExecutionException e) {
      throw e.getCause() instanceof IOException failure ? failure : new IOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancelledException();
    } finally {
      into.limit(end);
    }
  }

  private void requireUnchanged() {
    try {
      if (!isUnchanged()) {
        throw new IOException("the file has changed since it was opened");
      }
    } catch (IOException e) {
      throw new AsdfIoException(name(), e);
    }
  }

  private boolean isUnchanged() throws IOException {
    BasicFileAttributes before = known;
    BasicFileAttributes now;
    try {
      now = Files.readAttributes(path, BasicFileAttributes.class);
    } catch (NoSuchFileException e) {
      return held != null;
    }
    if (!Objects.equals(now.fileKey(), before.fileKey())) {
      // The name has gone to another file, and the descriptor still reads ours.
      return held != null;
    } else if (now.size() == before.size()
        && now.lastModifiedTime().equals(before.lastModifiedTime())) {
      return true;
    }
    boolean mayBeSame = now.size() > before.size() || (now.size() >= size && log.isComplete());
    if (closed || !mayBeSame || !log.agreesWith(this::fill)) {
      return false;
    }
    known = now;
    return true;
  }

  @Override
  public void close() {
    closed = true;
    try {
      if (held != null) {
        held.close();
      }
    } catch (IOException e) {
      throw new AsdfIoException(name(), e);
    }
  }

  /** Makes an asynchronous channel read on its caller's thread. */
  private static final class SameThread extends AbstractExecutorService {
    @Override
    public void execute(Runnable read) {
      read.run();
    }

    @Override
    public void shutdown() {}

    @Override
    public List<Runnable> shutdownNow() {
      return List.of();
    }

    @Override
    public boolean isShutdown() {
      return false;
    }

    @Override
    public boolean isTerminated() {
      return false;
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) {
      return false;
    }
  }
}
