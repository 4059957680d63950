package io.github.asdf4j.internal.io;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.AsdfIoException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AtomicOutputTest {
  @TempDir Path folder;

  private static void write(AtomicOutput output, String text) throws IOException {
    output.channel().write(StandardCharsets.UTF_8.encode(text));
  }

  private List<String> names() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }

  @Test
  void appearsOnlyOnCommit() throws IOException {
    Path target = folder.resolve("out");
    try (AtomicOutput output = AtomicOutput.create(target, false)) {
      write(output, "new");
      assertFalse(Files.exists(target));
      output.commit();
    }
    assertEquals("new", Files.readString(target));
    assertEquals(List.of("out"), names());
  }

  @Test
  void leavesTheOldFileWithoutACommit() throws IOException {
    Path target = Files.writeString(folder.resolve("out"), "old");
    try (AtomicOutput output = AtomicOutput.create(target, true)) {
      write(output, "new");
    }
    assertEquals("old", Files.readString(target));
    assertEquals(List.of("out"), names());
  }

  @Test
  void refusesAFileThatExistsOrAppearsMeanwhile() throws IOException {
    Path target = folder.resolve("out");
    try (AtomicOutput output = AtomicOutput.create(target, false)) {
      Files.writeString(target, "theirs");
      assertEquals(
          target + ": it already exists",
          assertThrows(AsdfIoException.class, output::commit).getMessage());
    }
    assertThrows(AsdfIoException.class, () -> AtomicOutput.create(target, false));
    assertThrows(AsdfIoException.class, () -> AtomicOutput.create(folder, true));
    assertEquals("theirs", Files.readString(target));
    assertEquals(List.of("out"), names());
  }

  @Test
  void keepsPermissionsAndLinks() throws IOException {
    Path real = Files.writeString(folder.resolve("real"), "old");
    Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-r-----"));
    Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("real"));
    try (AtomicOutput output = AtomicOutput.create(link, true)) {
      write(output, "new");
      output.commit();
    }
    assertTrue(Files.isSymbolicLink(link));
    assertEquals("new", Files.readString(real));
    assertEquals("rw-r-----", PosixFilePermissions.toString(Files.getPosixFilePermissions(real)));
  }

  @Test
  void cleansUpWhenTheProcessIsTerminated() throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classes = System.getProperty("java.class.path");
    Process process =
        new ProcessBuilder(java, "-cp", classes, Stalled.class.getName(), folder + "/out").start();
    try {
      assertEquals('!', process.getInputStream().read());
      assertEquals(1, names().size());
    } finally {
      process.destroy();
      process.waitFor();
    }
    assertEquals(List.of(), names());
  }

  static final class Stalled {
    public static void main(String[] arguments) throws Exception {
      try (AtomicOutput output = AtomicOutput.create(Path.of(arguments[0]), false)) {
        write(output, "half");
        System.out.println("!");
        Thread.sleep(60_000);
      }
    }
  }
}
