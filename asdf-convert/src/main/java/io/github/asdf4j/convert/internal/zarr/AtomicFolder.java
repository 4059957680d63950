package io.github.asdf4j.convert.internal.zarr;

import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.internal.concurrent.Workers;
import io.github.asdf4j.internal.io.AtExit;
import io.github.asdf4j.internal.io.ChangeLock;
import io.github.asdf4j.internal.io.LocalFiles;
import io.github.asdf4j.internal.io.PendingChecks;
import io.github.asdf4j.internal.io.Staging;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/**
 * A folder that appears whole or not at all. It is filled in a {@link Staging} folder. Closing
 * without a commit, or the end of the JVM, removes it.
 */
final class AtomicFolder implements AutoCloseable {
  /** These threads only wait, and a file system serves syncs that wait together in one write. */
  private static final int SYNC_THREADS = 16;

  private static final int SYNC_BATCH = 4096;

  private final Path target;
  private final boolean replace;
  private final Staging staging;
  private final Path content;

  /** With {@code replace}, the target is a folder. It keeps its permissions, and links to it. */
  AtomicFolder(Path named, boolean replace) throws IOException {
    LocalFiles.requireWritable(named);
    this.target = replace ? named.toRealPath() : named.toAbsolutePath();
    this.replace = replace;
    this.staging = Staging.beside(target);
    try {
      this.content = replace ? staging.copyOf(target) : Files.createDirectory(staging.unusedName());
    } catch (IOException e) {
      staging.close();
      throw e;
    }
  }

  /** Where to write. */
  Path path() {
    return content;
  }

  void commit() throws IOException {
    PendingChecks.settle();
    try (Stream<Path> walk = Files.walk(content)) {
      for (Iterator<Path> paths = walk.iterator(); paths.hasNext(); ) {
        List<Path> batch = new ArrayList<>();
        while (paths.hasNext() && batch.size() < SYNC_BATCH) {
          batch.add(paths.next());
        }
        Workers.forEach(SYNC_THREADS, batch.size(), i -> sync(batch.get((int) i)));
      }
    } catch (UncheckedIOException e) {
      throw new IOException(e.getMessage(), e);
    }
    ChangeLock.run(target, () -> AtExit.postpone(this::rename));
  }

  private void sync(Path path) {
    if (Files.isDirectory(path)) {
      LocalFiles.syncFolder(path);
      return;
    }
    try (FileChannel channel = FileChannel.open(path, StandardOpenOption.WRITE)) {
      channel.force(true);
    } catch (IOException e) {
      throw LocalFiles.failure(target.toString(), e);
    }
  }

  /** No rename replaces a full folder, so the old one steps aside until the new one is there. */
  private void rename() {
    staging.requireLive();
    try {
      Path old = replace ? Files.move(target, staging.unusedName()) : null;
      try {
        Files.move(content, target);
      } catch (IOException e) {
        if (old != null) {
          Files.move(old, target);
        }
        throw e;
      }
    } catch (IOException e) {
      throw new AsdfIoException(target.toString(), e);
    }
    LocalFiles.syncFolder(target.resolveSibling(""));
  }

  @Override
  public void close() {
    staging.close();
  }
}
