package io.github.asdf4j.internal.io;

import io.github.asdf4j.CancelledException;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A hidden folder beside a target, in which its new content is made. Only its owner can enter it,
 * so nothing in it is ever open to others. Closing it, or the end of the JVM, removes it.
 */
public final class Staging implements AutoCloseable {
  private static final int DELETE_ATTEMPTS = 100;

  private final Path folder;
  private final AtExit atExit;
  private int names;
  private boolean discarded;

  private Staging(Path target) {
    // The target's own name may already be as long as a name can be.
    String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
    this.folder = target.resolveSibling(".asdf4j-" + unique + ".tmp");
    this.atExit = new AtExit(this::discard);
  }

  public static Staging beside(Path target) throws IOException {
    Staging staging = new Staging(target);
    try {
      staging.create();
    } catch (IOException | RuntimeException e) {
      staging.close();
      throw e;
    }
    return staging;
  }

  private synchronized void create() throws IOException {
    requireLive();
    if (LocalFiles.isPosix(folder)) {
      Files.createDirectory(
          folder,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    } else {
      Files.createDirectory(folder);
    }
  }

  /** Throws if the end of the JVM has removed the folder. */
  public synchronized void requireLive() {
    if (discarded) {
      throw new CancelledException();
    }
  }

  boolean isBeside(Path target) {
    return folder.resolveSibling("").equals(target.resolveSibling(""));
  }

  /** A path in the folder at which there is nothing yet. */
  public synchronized Path unusedName() {
    return folder.resolve(Integer.toString(names++));
  }

  /**
   * Copies a file, or a folder without its content, with its owner, group, mode, ACL and extended
   * attributes. The JDK has no other way to carry over a POSIX ACL or the setgid bit.
   */
  public Path copyOf(Path model) throws IOException {
    Path copy = Files.copy(model, unusedName(), StandardCopyOption.COPY_ATTRIBUTES);
    if (LocalFiles.isPosix(copy)) {
      PosixFileAttributes old = Files.readAttributes(model, PosixFileAttributes.class);
      PosixFileAttributeView view = Files.getFileAttributeView(copy, PosixFileAttributeView.class);
      // One who may not give a file away gets neither its group nor its mode from the copy.
      String mode = PosixFilePermissions.toString(old.permissions());
      try {
        if (!old.group().equals(view.readAttributes().group())) {
          view.setGroup(old.group());
        }
      } catch (FileSystemException notAMember) {
        // The writer's own group gets no more than everyone had.
        mode = mode.substring(0, 3) + mode.substring(6) + mode.substring(6);
      }
      if (!mode.equals(PosixFilePermissions.toString(view.readAttributes().permissions()))) {
        view.setPermissions(PosixFilePermissions.fromString(mode));
      }
    }
    return copy;
  }

  private synchronized void discard() {
    discarded = true;
    // At the end of the JVM, other threads may still be adding files.
    for (int i = 0; i < DELETE_ATTEMPTS && Files.exists(folder); i++) {
      try {
        delete(outOfReach());
      } catch (IOException | DirectoryIteratorException e) {
        // The target is right either way, and the failure that led here is the one to report.
      }
    }
  }

  /** Renames what is being filled, so that its writers fail. */
  private Path outOfReach() throws IOException {
    try (DirectoryStream<Path> children = Files.newDirectoryStream(folder, "[!-]*")) {
      for (Path child : children) {
        Files.move(child, folder.resolve("-" + child.getFileName()));
      }
    }
    return folder;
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
    atExit.cancel();
  }
}
