package io.github.asdf4j.internal.io;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import io.github.asdf4j.AsdfIoException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A file that appears whole or not at all. It is written in a {@link Staging} folder, and {@link
 * #commit} gives it its name. Closing without a commit, or the end of the JVM, removes it. Failures
 * name the target.
 */
public final class AtomicOutput implements AutoCloseable {
  /** Writes the bytes of a file, and leaves the channel open. */
  public interface Content {
    void writeTo(FileChannel out) throws IOException;
  }

  private final Path named;
  private final Path target;
  private boolean replace;
  private final Staging staging;
  private final boolean ownsStaging;
  private final Path staged;
  private final FileChannel channel;
  private final EarlyFlush flush;

  private AtomicOutput(Path named, Path target, boolean replace, @Nullable AtomicOutput main)
      throws IOException {
    this.named = named;
    this.target = target;
    this.replace = replace;
    Staging shared = main != null && main.staging.isBeside(target) ? main.staging : null;
    this.ownsStaging = shared == null;
    this.staging = shared == null ? Staging.beside(target) : shared;
    try {
      Path model = Files.exists(target) ? target : main == null ? null : main.staged;
      this.staged = model == null ? staging.unusedName() : staging.copyOf(model);
      this.channel = FileChannel.open(staged, CREATE, TRUNCATE_EXISTING, WRITE, READ);
      this.flush = new EarlyFlush(channel);
    } catch (IOException | RuntimeException e) {
      closeStaging();
      throw e;
    }
  }

  /**
   * Starts a file.
   *
   * @param replace whether the target may exist, unless it is read-only. It then keeps its
   *     permissions and attributes, and a symbolic link keeps pointing at it.
   */
  public static AtomicOutput create(Path target, boolean replace) {
    return start(target, replace, null);
  }

  /** Writes a file in one step, as {@link #create} and {@link #commit} do. */
  public static void write(Path target, boolean replace, Content content) {
    try (AtomicOutput output = create(target, replace)) {
      content.writeTo(output.channel);
      output.commit();
    } catch (IOException e) {
      throw LocalFiles.failure(target.toString(), e);
    }
  }

  /**
   * Starts a file that must be committed before this one is closed. If it is new, it gets this
   * one's permissions, at the cost of a copy of what has been written.
   */
  public AtomicOutput companion(Path other, boolean replaceOther) {
    return start(other, replaceOther, this);
  }

  private static AtomicOutput start(Path target, boolean replace, @Nullable AtomicOutput main) {
    String name = target.toString();
    try {
      if (Files.exists(target) && !Files.isRegularFile(target)) {
        String reason = Files.isDirectory(target) ? "it is a folder" : "it is not a regular file";
        throw new FileSystemException(name, null, reason);
      } else if (!replace && Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
        throw new FileAlreadyExistsException(name);
      }
      LocalFiles.requireWritable(target);
      return new AtomicOutput(target, LocalFiles.real(target), replace, main);
    } catch (IOException e) {
      throw LocalFiles.failure(name, e);
    }
  }

  /** The temporary file, open to write, read and seek. This output closes it. */
  public FileChannel channel() {
    return channel;
  }

  /** Where the temporary file is, until the commit. */
  public Path staged() {
    return staged;
  }

  /** Adds bytes at the channel's position. */
  public void write(ByteBuffer bytes) throws IOException {
    LocalFiles.writeFully(channel, bytes);
  }

  /** Lets the commit replace a file that the caller has made since. */
  public void allowReplacing() {
    replace = true;
  }

  /** Ends the writing, so that all that is left to do, and to fail, is the change of name. */
  public void finish() {
    PendingChecks.settle();
    try {
      if (channel.isOpen()) {
        // Otherwise a power cut could leave the name on a part of the data.
        flush.finish();
        channel.force(true);
        channel.close();
      }
    } catch (IOException e) {
      throw LocalFiles.failure(named.toString(), e);
    }
  }

  /** Gives the file its real name, and keeps its line in a list of checksums in step. */
  public void commit() {
    finish();
    ChangeLock.run(
        target,
        () -> {
          Runnable steps = this::rename;
          for (ListedChecksum line :
              replace ? ListedChecksum.of(named) : List.<ListedChecksum>of()) {
            if (line.matches()) {
              Runnable inner = steps;
              steps = () -> line.update(staged, false, inner);
            }
          }
          steps.run();
        });
  }

  private void rename() {
    staging.requireLive();
    try {
      if (replace) {
        Files.move(staged, target, StandardCopyOption.ATOMIC_MOVE);
      } else {
        claimTarget();
      }
    } catch (IOException e) {
      throw new AsdfIoException(named.toString(), e);
    }
    LocalFiles.syncFolder(LocalFiles.folderOf(target));
  }

  /** A hard link fails if the name was taken meanwhile, where a rename would replace the file. */
  private void claimTarget() throws IOException {
    try {
      Files.createLink(target, staged);
    } catch (FileSystemException | UnsupportedOperationException takenOrNoLinks) {
      Files.move(staged, target);
    }
  }

  /** Removes the file unless it was committed. */
  @Override
  public void close() {
    flush.cancel();
    try {
      channel.close();
    } catch (IOException e) {
      // Only a file that is being thrown away is still open.
    }
    closeStaging();
  }

  private void closeStaging() {
    if (ownsStaging) {
      staging.close();
    }
  }
}
