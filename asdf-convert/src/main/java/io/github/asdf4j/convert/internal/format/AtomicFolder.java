package io.github.asdf4j.convert.internal.format;

import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.internal.io.AtExit;
import io.github.asdf4j.internal.io.ChangeLock;
import io.github.asdf4j.internal.io.LocalFiles;
import io.github.asdf4j.internal.io.Staging;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * A folder that appears whole or not at all. It is filled in a {@link Staging} folder. Closing
 * without a commit, or the end of the JVM, removes it.
 */
final class AtomicFolder implements AutoCloseable {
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

  /** Where to write. Whoever writes a file there syncs it. */
  Path path() {
    return content;
  }

  void commit() throws IOException {
    try (Stream<Path> folders =
        Files.find(content, Integer.MAX_VALUE, (path, attributes) -> attributes.isDirectory())) {
      folders.forEach(LocalFiles::syncFolder);
    }
    ChangeLock.run(target, () -> AtExit.postpone(this::rename));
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
