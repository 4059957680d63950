package io.github.asdf4j.convert.internal.format;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A folder that appears whole or not at all. It is filled beside its target under a temporary name.
 * Closing without a commit, or the end of the JVM, removes it.
 */
final class AtomicFolder implements AutoCloseable {
  private final Path target;
  private final Path temporary;
  private final boolean replace;
  private final Thread cleanUpAtExit = new Thread(this::discard, "asdf4j-clean-up");
  private boolean ended;

  /** With {@code replace}, the target is a folder. It keeps its permissions, and links to it. */
  AtomicFolder(Path named, boolean replace) throws IOException {
    this.target = replace ? named.toRealPath() : named.toAbsolutePath();
    this.replace = replace;
    this.temporary = Files.createDirectory(unusedName());
    Runtime.getRuntime().addShutdownHook(cleanUpAtExit);
    if (replace && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
      Files.setPosixFilePermissions(temporary, Files.getPosixFilePermissions(target));
    }
  }

  private Path unusedName() {
    String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
    return target.resolveSibling(".asdf4j-" + unique + ".tmp");
  }

  /** Where to write. */
  Path path() {
    return temporary;
  }

  /** No rename replaces a full folder, so the old one steps aside until the new one is there. */
  synchronized void commit() throws IOException {
    if (ended) {
      throw new InterruptedIOException("the program is ending");
    } else if (!replace) {
      Files.move(temporary, target);
      return;
    }
    Path old = Files.move(target, unusedName());
    try {
      Files.move(temporary, target);
    } catch (IOException e) {
      Files.move(old, target);
      throw e;
    }
    delete(old);
  }

  private synchronized void discard() {
    ended = true;
    try {
      if (Files.exists(temporary)) {
        // Under another name, it is out of reach of threads that are still writing.
        delete(Files.move(temporary, unusedName()));
      }
    } catch (IOException | UncheckedIOException e) {
      // The target is right either way, and the failure that led here is the one to report.
    }
  }

  /** Links are removed, never followed. */
  private static void delete(Path path) throws IOException {
    if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      try (DirectoryStream<Path> children = Files.newDirectoryStream(path)) {
        for (Path child : children) {
          delete(child);
        }
      }
    }
    Files.delete(path);
  }

  @Override
  public void close() {
    discard();
    try {
      Runtime.getRuntime().removeShutdownHook(cleanUpAtExit);
    } catch (IllegalStateException exiting) {
      // The hook is running, and finds nothing to do.
    }
  }
}
