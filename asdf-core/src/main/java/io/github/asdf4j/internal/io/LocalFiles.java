package io.github.asdf4j.internal.io;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.CancelledException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** What all who change a file need of the file system. */
public final class LocalFiles {
  private static final int MAX_LINKS = 40;

  private LocalFiles() {}

  /** The one name of a file. Unlike {@code toRealPath}, the file need not exist yet. */
  public static Path real(Path path) {
    try {
      Path end = path.toAbsolutePath();
      for (int links = 0; Files.isSymbolicLink(end); links++) {
        if (links == MAX_LINKS) {
          throw new FileSystemException(null, null, "too many levels of symbolic links");
        }
        end = end.resolveSibling(Files.readSymbolicLink(end));
      }
      return inRealFolder(end);
    } catch (IOException e) {
      throw new AsdfIoException(path.toString(), e);
    }
  }

  static Path inRealFolder(Path path) throws IOException {
    Path folder = path.toAbsolutePath().getParent();
    return folder == null ? path : folder.toRealPath().resolve(path.getFileName());
  }

  static Path folderOf(Path file) {
    return Objects.requireNonNullElse(file.getParent(), file);
  }

  static boolean isPosix(Path path) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  /** Refuses a file that is read-only. A rename would not, and neither would anything for root. */
  public static void requireWritable(Path path) {
    try {
      if (Files.exists(path)
          && (!Files.isWritable(path)
              || (isPosix(path)
                  && !Files.getPosixFilePermissions(path)
                      .contains(PosixFilePermission.OWNER_WRITE)))) {
        throw new AccessDeniedException(path.toString(), null, "it is read-only");
      }
    } catch (IOException e) {
      throw new AsdfIoException(path.toString(), e);
    }
  }

  /** Gives a file the group and mode of another. A mode is written as {@code rw-r-----}. */
  public static void copyAccess(Path model, Path copy, UnaryOperator<String> adjustMode)
      throws IOException {
    if (!isPosix(copy)) {
      return;
    }
    PosixFileAttributes old = Files.readAttributes(model, PosixFileAttributes.class);
    PosixFileAttributeView view = Files.getFileAttributeView(copy, PosixFileAttributeView.class);
    String mode = adjustMode.apply(PosixFilePermissions.toString(old.permissions()));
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

  /** Makes the names in a folder outlast a power cut. */
  public static void syncFolder(Path folder) {
    try (FileChannel channel = FileChannel.open(folder)) {
      channel.force(true);
    } catch (IOException | UnsupportedOperationException e) {
      // Windows and some network file systems cannot sync a folder.
    }
  }

  /** Tells an interrupt, which closes a channel, from a failure of the storage. */
  public static AsdfException failure(String name, IOException cause) {
    return cause instanceof ClosedByInterruptException
        ? new CancelledException()
        : new AsdfIoException(name, cause);
  }

  /** Writes the rest of a buffer, of which one call to a channel may take only a part. */
  public static void writeFully(WritableByteChannel out, ByteBuffer bytes) throws IOException {
    while (bytes.hasRemaining()) {
      out.write(bytes);
    }
  }
}
