package io.github.asdf4j.api;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.ArrayStorage;
import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.CancelledException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.WriteOptions;
import io.github.asdf4j.spi.ByteSource;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What happens to a file or its reader while the file is open. */
class ChangingFileTest {
  private static final int COUNT = 1 << 20;
  private static final WriteOptions UNCHECKED = WriteOptions.defaults().withChecksums(false);

  @TempDir Path folder;

  private static int[] values(int first) {
    return IntStream.range(first, first + COUNT).toArray();
  }

  private Path write(String name, int first, WriteOptions options) throws IOException {
    Path path = folder.resolve(name);
    Asdf.write(Node.of(Map.of("a", NdArray.of(values(first), COUNT))), path, options);
    return Files.setLastModifiedTime(path, FileTime.fromMillis(1000));
  }

  private static void overwrite(Path path, Path content) {
    try {
      Files.write(path, Files.readAllBytes(content), StandardOpenOption.WRITE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  void anOverwrittenSourceGivesNoMixedValues() throws IOException {
    Path source = write("source.asdf", 0, UNCHECKED);
    Path other = write("other.asdf", 7, UNCHECKED);
    Path output = folder.resolve("output.asdf");
    AtomicBoolean done = new AtomicBoolean();
    WriteOptions meddling =
        WriteOptions.defaults()
            .withProgress(
                share -> {
                  if (!done.getAndSet(true)) {
                    overwrite(source, other);
                  }
                });
    try (AsdfFile file = Asdf.open(source)) {
      String message =
          assertThrows(AsdfIoException.class, () -> Asdf.write(file.tree(), output, meddling))
              .getMessage();
      assertTrue(message.contains("has changed"), message);
      assertThrows(AsdfIoException.class, file.arrays().get("/a")::readInts);
    }
    assertFalse(Files.exists(output));
  }

  @Test
  void aTouchedOrReplacedFileStillReadsAfterAnInterrupt() throws IOException {
    Path path = write("source.asdf", 0, UNCHECKED);
    try (AsdfFile file = Asdf.open(path)) {
      NdArray array = file.arrays().get("/a");
      assertArrayEquals(values(0), array.readInts());
      Files.setLastModifiedTime(path, FileTime.fromMillis(2000));
      assertCancelled(array);
      assertArrayEquals(values(0), array.readInts());
      write("source.asdf", 7, UNCHECKED);
      assertCancelled(array);
      assertArrayEquals(values(0), array.readInts());
    }
  }

  private static void assertCancelled(NdArray array) {
    Thread.currentThread().interrupt();
    try {
      assertThrows(CancelledException.class, array::readInts);
    } finally {
      assertTrue(Thread.interrupted());
    }
  }

  @Test
  void rowsMayBeAppendedWhileTheFileIsRead() throws IOException {
    Path path = write("stream.asdf", 0, UNCHECKED.withStorage("/a", ArrayStorage.STREAMED));
    try (AsdfFile file = Asdf.open(path)) {
      NdArray array = file.arrays().get("/a");
      assertArrayEquals(values(0), array.readInts());
      Asdf.append(path, NdArray.of(new int[] {1}, 1));
      assertArrayEquals(values(0), array.readInts());
    }
  }

  @Test
  void aCheckedExceptionOnAWorkerFailsTheRead() throws IOException {
    ByteSource sound = ByteSource.of(write("source.asdf", 0, UNCHECKED));
    Thread caller = Thread.currentThread();
    CountDownLatch thrown = new CountDownLatch(1);
    ByteSource failing =
        new ByteSource() {
          @Override
          public String name() {
            return sound.name();
          }

          @Override
          public long size() {
            return sound.size();
          }

          @Override
          public void read(long offset, ByteBuffer into) {
            try {
              if (!Thread.currentThread().equals(caller)) {
                thrown.countDown();
                throw new IOException("the store is down");
              } else if (into.isDirect()) {
                thrown.await();
              }
            } catch (IOException | InterruptedException e) {
              ChangingFileTest.<RuntimeException>throwUndeclared(e);
            }
            sound.read(offset, into);
          }
        };
    try (sound;
        AsdfFile file = Asdf.open(failing, ReadOptions.defaults().withThreads(2))) {
      AsdfIoException failure =
          assertThrows(AsdfIoException.class, file.arrays().get("/a")::readInts);
      assertEquals("the store is down", failure.getCause().getMessage());
    }
  }

  @SuppressWarnings("unchecked")
  private static <T extends Exception> void throwUndeclared(Exception e) throws T {
    throw (T) e;
  }
}
