package io.github.asdf4j.internal.io;

import io.github.asdf4j.AsdfIoException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * A file that appears whole or not at all. It is written beside its target under a temporary name,
 * which {@link #commit} changes to the real one. Closing without a commit, or the end of the JVM,
 * removes it. Failures are {@link AsdfIoException}s that name the target.
 */
public final class AtomicOutput implements AutoCloseable {
  private static final int MAX_LINKS = 40;

  private final String name;
  private final Path target;
  private final Path temporary;
  private final boolean replace;
  private final Thread cleanUpAtExit = new Thread(this::discard, "asdf4j-clean-up");
  private @Nullable FileChannel channel;
  private boolean discarded;

  private AtomicOutput(String name, Path target, boolean replace) {
    this.name = name;
    this.target = target;
    this.replace = replace;
    // The target's own name may already be as long as a name can be.
    String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
    this.temporary = target.resolveSibling(".asdf4j-" + unique + ".tmp");
  }

  /**
   * Starts a file.
   *
   * @param replace whether the target may exist. It then keeps its permissions, and a symbolic link
   *     keeps pointing at it.
   */
  public static AtomicOutput create(Path target, boolean replace) {
    String name = target.toString();
    try {
      if (Files.exists(target) && !Files.isRegularFile(target)) {
        String reason = Files.isDirectory(target) ? "it is a folder" : "it is not a regular file";
        throw new FileSystemException(name, null, reason);
      } else if (!replace && Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
        throw new FileAlreadyExistsException(name);
      }
      AtomicOutput output = new AtomicOutput(name, followLinks(target), replace);
      try {
        output.open();
      } catch (IOException | RuntimeException e) {
        output.close();
        throw e;
      }
      return output;
    } catch (IOException e) {
      throw new AsdfIoException(name, e);
    }
  }

  /** Unlike {@code toRealPath}, this also follows a link to a file that does not exist yet. */
  private static Path followLinks(Path path) throws IOException {
    Path end = path.toAbsolutePath();
    for (int links = 0; Files.isSymbolicLink(end); links++) {
      if (links == MAX_LINKS) {
        throw new FileSystemException(path.toString(), null, "too many levels of symbolic links");
      }
      end = end.resolveSibling(Files.readSymbolicLink(end));
    }
    return end;
  }

  private synchronized void open() throws IOException {
    try {
      Runtime.getRuntime().addShutdownHook(cleanUpAtExit);
    } catch (IllegalStateException exiting) {
      // The caller is a shutdown hook itself, so the JVM waits for it to close this output.
    }
    if (discarded) {
      throw new InterruptedIOException("the program is ending");
    }
    channel =
        FileChannel.open(
            temporary,
            StandardOpenOption.CREATE_NEW,
            StandardOpenOption.WRITE,
            StandardOpenOption.READ);
    if (Files.exists(target)) {
      copyPermissions();
    }
  }

  /** Runs before any data is written, so that private data is never open to others. */
  private void copyPermissions() throws IOException {
    PosixFileAttributeView view =
        Files.getFileAttributeView(temporary, PosixFileAttributeView.class);
    if (view == null) {
      return;
    }
    PosixFileAttributes old = Files.readAttributes(target, PosixFileAttributes.class);
    if (!old.permissions().equals(view.readAttributes().permissions())) {
      view.setPermissions(old.permissions());
    }
    try {
      view.setGroup(old.group());
      view.setOwner(old.owner());
    } catch (FileSystemException notAllowed) {
      // Only some users may give a file away; for the others it becomes their own.
    }
  }

  /** The temporary file, open to write, read and seek. This output closes it. */
  public FileChannel channel() {
    return Objects.requireNonNull(channel);
  }

  /** Ends the writing, so that all that is left to do, and to fail, is the change of name. */
  public void finish() {
    try {
      if (channel().isOpen() && replace && Files.exists(target)) {
        // Otherwise a crash could leave neither the old data nor the new.
        channel().force(true);
      }
      channel().close();
    } catch (IOException e) {
      throw new AsdfIoException(name, e);
    }
  }

  /** Gives the file its real name. */
  public void commit() {
    finish();
    try {
      if (replace) {
        Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
      } else {
        claimTarget();
      }
    } catch (IOException e) {
      throw new AsdfIoException(name, e);
    }
  }

  /** A hard link fails if the name was taken meanwhile, where a rename would replace the file. */
  private void claimTarget() throws IOException {
    try {
      Files.createLink(target, temporary);
    } catch (FileSystemException | UnsupportedOperationException takenOrNoLinks) {
      Files.move(temporary, target);
    }
    discard();
  }

  private synchronized void discard() {
    discarded = true;
    try {
      Files.deleteIfExists(temporary);
    } catch (IOException e) {
      // The target is right either way, and the failure that led here is the one to report.
    }
  }

  /** Removes the file unless it was committed. */
  @Override
  public void close() {
    try {
      if (channel != null) {
        channel.close();
      }
    } catch (IOException e) {
      // Only a file that is being thrown away is still open.
    }
    discard();
    try {
      Runtime.getRuntime().removeShutdownHook(cleanUpAtExit);
    } catch (IllegalStateException exiting) {
      // The hook is running, and finds nothing to do.
    }
  }
}
