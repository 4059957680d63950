package io.github.asdf4j.cli.convert;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.cli.shell.Links;
import io.github.asdf4j.internal.io.AtExit;
import io.github.asdf4j.internal.io.ChangeLock;
import io.github.asdf4j.internal.io.Cksum;
import io.github.asdf4j.internal.io.FileTree;
import io.github.asdf4j.internal.io.LocalFiles;
import io.github.asdf4j.internal.io.Staging;
import io.github.asdf4j.internal.validate.ChecksumList;
import io.github.asdf4j.spi.ByteSource;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The output of a mirror. Each file is made in a hidden folder beside its place, gets its {@link
 * OutputStamp} there, and appears by one rename. That folder is named after the file and used under
 * a lock, so whoever has the lock knows that what is in it was left by a killed run.
 */
final class MirrorFolder {
  private static final String PART = ".part";

  private final Path root;
  private final boolean force;
  private final boolean keepsTimes;

  /** The folders that are known to be no links, which could lead a write anywhere. */
  private final Set<Path> folders = ConcurrentHashMap.newKeySet();

  interface Test {
    boolean passes() throws IOException;
  }

  private interface Step {
    void make(Path path) throws IOException;
  }

  MirrorFolder(Path root, boolean force, boolean keepsTimes) {
    this.root = root;
    this.force = force;
    this.keepsTimes = keepsTimes;
  }

  void makeRoot(Path model) {
    boolean isNew = !Files.exists(root);
    Targets.makeFolder(root.toString());
    if (isNew) {
      at(root, path -> copyAccess(model, path));
    }
    folders.add(root);
  }

  void makeFolder(Path model, Path folder) {
    requirePlace(folder);
    try {
      copyAccess(model, Files.createDirectory(folder));
    } catch (FileAlreadyExistsException e) {
      if (!Files.isDirectory(folder, NOFOLLOW_LINKS)) {
        throw new MismatchException(
            folder + ": a file or link has this folder's name; move it away");
      }
    } catch (IOException e) {
      throw new AsdfIoException(folder.toString(), e);
    }
    folders.add(folder);
  }

  /** Removes what a killed run left of files that this one did not write, and dates the folder. */
  void finishFolder(Path model, Path folder) {
    if (!folders.contains(folder)) {
      return;
    }
    try (DirectoryStream<Path> parts =
        Files.newDirectoryStream(folder, FileTree.OWN + "*" + PART)) {
      parts.forEach(part -> ChangeLock.run(part, () -> at(part, Staging::remove)));
      if (keepsTimes) {
        keep(folder, path -> Files.setLastModifiedTime(path, Files.getLastModifiedTime(model)));
      }
    } catch (IOException e) {
      throw new AsdfIoException(folder.toString(), e);
    }
  }

  /** With {@code --force}, the bytes are read too, so that it mends a file that has decayed. */
  boolean isDone(Path target, OutputStamp stamp) {
    return !Files.isSymbolicLink(target)
        && stamp.isOnOutput()
        && (!force || OutputStamp.crcOf(target).equals(Optional.of(crc(target))));
  }

  /**
   * Returns false if the file was there already.
   *
   * @param isRenewable whether what is there may be replaced without {@code --force}
   */
  boolean writeFile(
      Path model,
      Path target,
      OutputStamp stamp,
      Test isDone,
      Test isRenewable,
      Consumer<Path> writer) {
    return write(
        target,
        isDone,
        isRenewable,
        staged -> {
          writer.accept(staged);
          if (keepsTimes) {
            Files.setLastModifiedTime(staged, Files.getLastModifiedTime(model));
          }
          stamp.attachAhead(staged, crc(staged));
          copyAccess(model, staged);
        });
  }

  boolean writeLink(Path target, Path text) {
    return write(
        target,
        () -> Files.isSymbolicLink(target) && Files.readSymbolicLink(target).equals(text),
        () -> false,
        staged -> Files.createSymbolicLink(staged, text));
  }

  private boolean write(Path target, Test isDone, Test isRenewable, Step maker) {
    requirePlace(target);
    Path part = target.resolveSibling(OutputStamp.hiddenName(target) + PART);
    return ChangeLock.call(
        part,
        () -> {
          try {
            boolean exists = Files.exists(target, NOFOLLOW_LINKS);
            if (exists && isDone.passes()) {
              return false;
            } else if (exists && !isRenewable.passes()) {
              requireReplaceable(target);
            }
            make(part, target, exists, maker);
            return true;
          } catch (IOException e) {
            throw LocalFiles.failure(target.toString(), e);
          }
        });
  }

  private void make(Path part, Path target, boolean replace, Step maker) throws IOException {
    try (Staging staging = Staging.at(part)) {
      // Where there are no locks, two runs must still never share a file.
      Path own = Files.createDirectory(part.resolve(UUID.randomUUID().toString()));
      Path staged = own.resolve(target.getFileName());
      try {
        maker.make(staged);
      } catch (AsdfException e) {
        staging.requireLive();
        throw e.file().filter(file -> file.startsWith(part.toString())).isPresent()
            ? new AsdfIoException(target.toString(), new IOException(e.reason(), e))
            : e;
      }
      AtExit.postpone(() -> at(target, path -> rename(staged, path, replace, staging)));
    }
    LocalFiles.syncFolder(folderOf(target));
  }

  private static void rename(Path staged, Path target, boolean replace, Staging staging)
      throws IOException {
    if (!replace) {
      Files.move(staged, target);
      return;
    } else if (Files.isDirectory(staged, NOFOLLOW_LINKS)) {
      // No rename replaces a full folder, such as a Zarr store.
      Files.move(target, staging.unusedName());
    }
    Files.move(staged, target, StandardCopyOption.ATOMIC_MOVE);
  }

  private void requireReplaceable(Path target) {
    boolean isOurs = OutputStamp.crcOf(target).isPresent();
    if (!force) {
      throw new MismatchException(
          target
              + (isOurs
                  ? ": it was made with other options, or from a file that has changed since"
                  : ": it already exists, and is not as convert left it")
              + "; --force replaces it");
    } else if (isOurs || Files.isSymbolicLink(target)) {
      return;
    }
    LocalFiles.requireWritable(target);
    if (Files.isDirectory(target)
        && Stream.of("zarr.json", ".zgroup", ".zarray")
            .noneMatch(name -> Files.exists(target.resolve(name)))) {
      throw new MismatchException(target + ": a folder has this file's name; move it away");
    }
  }

  private void requirePlace(Path target) {
    if (!folders.contains(folderOf(target))) {
      throw new MismatchException(target + ": its folder could not be made");
    }
  }

  /** The line for a file of the copy, or for a link to one, if it is as it was written. */
  Optional<ChecksumList.Entry> lineFor(Path target, String name) {
    Path file = Links.real(target);
    return OutputStamp.crcOf(file)
        .filter(crc -> folders.contains(target.getParent()) && file.startsWith(Links.real(root)))
        .map(crc -> new ChecksumList.Entry(crc, file.toFile().length(), name));
  }

  boolean holds(Path file, byte[] content) throws IOException {
    return Files.isRegularFile(file, NOFOLLOW_LINKS)
        && Files.size(file) == content.length
        && Arrays.equals(Files.readAllBytes(file), content);
  }

  private static long crc(Path path) {
    if (Files.isDirectory(path)) {
      return 0;
    }
    try (ByteSource source = ByteSource.of(path)) {
      return Cksum.of(source);
    }
  }

  /** A folder's owner can always write in it, or no run could go on. */
  private static void copyAccess(Path model, Path copy) throws IOException {
    UnaryOperator<String> ofFolder =
        mode ->
            "rwx"
                + (Files.isDirectory(model) ? mode : mode.replaceAll("r(.).", "r$1x")).substring(3);
    UnaryOperator<String> adjust = Files.isDirectory(copy) ? ofFolder : UnaryOperator.identity();
    keep(copy, path -> LocalFiles.copyAccess(model, path, adjust));
  }

  private static void keep(Path copy, Step attribute) throws IOException {
    try {
      attribute.make(copy);
    } catch (FileSystemException refused) {
      // A file system without modes, as on a memory stick, or a folder of another owner.
    }
  }

  private static void at(Path path, Step step) {
    try {
      step.make(path);
    } catch (IOException e) {
      throw LocalFiles.failure(path.toString(), e);
    }
  }

  private static Path folderOf(Path target) {
    return Objects.requireNonNull(target.getParent());
  }
}
