package io.github.asdf4j.internal.io;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.WRITE;

import io.github.asdf4j.CancelledException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The turn to change a file, among all threads and processes. A thread may take it again.
 *
 * <p>What is locked is a hidden file beside the target, for as long as the turn lasts. A lock on
 * the target itself would not outlast a rename, and POSIX would drop it as soon as a reader in this
 * process closed the file. The lock of a killed process lapses, and the next turn removes its file.
 */
public final class ChangeLock {
  private static final int POLL_MILLIS = 5;
  private static final Map<Path, Thread> HOLDERS = new HashMap<>();

  private final Path file;
  private final List<FileChannel> channels = new ArrayList<>();
  private @Nullable AtExit atExit;
  private boolean held;

  private ChangeLock(Path file) {
    this.file = file;
  }

  /** Waits for the turn, and makes the change. */
  public static void run(Path target, Runnable change) {
    call(
        target,
        () -> {
          change.run();
          return target;
        });
  }

  /** The same, for a change that has a result. */
  public static <T> T call(Path target, Supplier<T> change) {
    Path real = LocalFiles.real(target);
    // Some file systems ignore case.
    int hash = String.valueOf(real.getFileName()).toLowerCase(Locale.ROOT).hashCode();
    ChangeLock lock =
        new ChangeLock(real.resolveSibling(".asdf4j-" + Integer.toHexString(hash) + ".lock"));
    if (!lock.excludeThreads()) {
      return change.get();
    }
    try {
      lock.excludeProcesses(target);
      return change.get();
    } finally {
      lock.release();
    }
  }

  /** Returns false if this thread has the turn already. */
  private boolean excludeThreads() {
    synchronized (HOLDERS) {
      if (Thread.currentThread().equals(HOLDERS.get(file))) {
        return false;
      }
      while (HOLDERS.putIfAbsent(file, Thread.currentThread()) != null) {
        try {
          HOLDERS.wait();
        } catch (InterruptedException e) {
          throw cancelled();
        }
      }
      return true;
    }
  }

  private void excludeProcesses(Path target) {
    if (!file.getFileSystem().equals(FileSystems.getDefault())
        || (Files.exists(target) && !Files.isRegularFile(target) && !Files.isDirectory(target))
        || !Files.isWritable(LocalFiles.folderOf(file))) {
      return;
    }
    atExit = new AtExit(this::removeFile);
    try {
      while (!attempt()) {
        closeChannels();
      }
    } catch (IOException e) {
      throw LocalFiles.failure(target.toString(), e);
    }
  }

  /** Fails if the file that was waited for has been removed by its holder. */
  private boolean attempt() throws IOException {
    create();
    try {
      boolean locked = lock(open());
      if (locked && !isLockedHere(open())) {
        return false;
      }
    } catch (NoSuchFileException removed) {
      return false;
    }
    synchronized (this) {
      held = true;
    }
    return true;
  }

  private void create() throws IOException {
    try {
      Files.createFile(file);
    } catch (FileAlreadyExistsException contended) {
      return;
    }
    if (LocalFiles.isPosix(file)) {
      try {
        Files.getFileAttributeView(file, PosixFileAttributeView.class, NOFOLLOW_LINKS)
            .setPermissions(PosixFilePermissions.fromString("rw-rw-rw-"));
      } catch (IOException e) {
        // The mode is only there to let other users wait for their turn.
      }
    }
  }

  private FileChannel open() throws IOException {
    FileChannel channel = FileChannel.open(file, WRITE, NOFOLLOW_LINKS);
    channels.add(channel);
    return channel;
  }

  /** The JVM knows its locks by inode, which Java otherwise cannot ask of an open file. */
  private static boolean isLockedHere(FileChannel channel) throws IOException {
    try {
      channel.tryLock();
      return false;
    } catch (OverlappingFileLockException same) {
      return true;
    }
  }

  /**
   * Locks an open file until it is closed. It polls, because the kernel takes the waits of a
   * process's several threads for a deadlock.
   *
   * @return false if the file system has no locks, as Lustre and NFS may be mounted
   */
  public static boolean lock(FileChannel channel) {
    while (true) {
      try {
        // One byte that no file has, since Windows bars readers from what is locked.
        if (channel.tryLock(Long.MAX_VALUE - 1, 1, false) != null) {
          return true;
        }
      } catch (OverlappingFileLockException heldInThisJvm) {
        // By another class loader, or under another name of the file.
      } catch (IOException | UnsupportedOperationException e) {
        CancelledException.check();
        return false;
      }
      try {
        Thread.sleep(POLL_MILLIS);
      } catch (InterruptedException e) {
        throw cancelled();
      }
    }
  }

  private static CancelledException cancelled() {
    Thread.currentThread().interrupt();
    return new CancelledException();
  }

  private synchronized void removeFile() {
    try {
      if (held) {
        held = false;
        Files.deleteIfExists(file);
      }
    } catch (IOException e) {
      // It is empty, and serves the next turn.
    }
  }

  private void closeChannels() {
    for (FileChannel channel : channels) {
      try {
        channel.close();
      } catch (IOException e) {
        // Nothing was written to it.
      }
    }
    channels.clear();
  }

  private void release() {
    removeFile();
    closeChannels();
    if (atExit != null) {
      atExit.cancel();
    }
    synchronized (HOLDERS) {
      HOLDERS.remove(file);
      HOLDERS.notifyAll();
    }
  }
}
