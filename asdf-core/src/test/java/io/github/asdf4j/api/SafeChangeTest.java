package io.github.asdf4j.api;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.ArrayStorage;
import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfException;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.CancelledException;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.WriteOptions;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/** Changing a file loses nothing and opens nothing to others. */
class SafeChangeTest {
  private static final WriteOptions EXTERNAL =
      WriteOptions.defaults().withStorage(ArrayStorage.EXTERNAL);

  @TempDir Path folder;

  @Test
  void anInterruptedAppendAddsNoRow() throws IOException {
    Path log = log("log.asdf");
    Asdf.append(log, NdArray.of(new int[] {7}));
    byte[] before = Files.readAllBytes(log);
    Thread caller = Thread.currentThread();
    NdArray rows =
        NdArray.produced(
            Datatype.of(Datatype.Kind.INT32),
            new long[] {1 << 24},
            (start, into) -> {
              if (log.toFile().length() > before.length) {
                caller.interrupt();
              }
              into.position(into.limit());
            });
    try {
      assertThrows(CancelledException.class, () -> Asdf.append(log, rows));
    } finally {
      assertTrue(Thread.interrupted());
    }
    assertArrayEquals(before, Files.readAllBytes(log));
    assertEquals(List.of("log.asdf"), names());
  }

  @Test
  void appendsOfThreadsAndProcessesAreAllThere() throws Exception {
    Path log = log("log.asdf");
    list("log.asdf");
    List<Process> others = new ArrayList<>();
    for (int first : new int[] {200, 250}) {
      others.add(
          new ProcessBuilder(
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "-cp",
                  System.getProperty("java.class.path"),
                  Appending.class.getName(),
                  log.toString(),
                  Integer.toString(first))
              .redirectErrorStream(true)
              .start());
    }
    for (Process other : others) {
      assertEquals('!', other.getInputStream().read());
    }
    together(4, thread -> Appending.fifty(log, 50 * thread));
    for (Process other : others) {
      assertEquals(0, other.waitFor());
    }
    int[] rows = ints(log, "/rows");
    Arrays.sort(rows);
    assertArrayEquals(IntStream.range(0, 300).toArray(), rows);
    assertListed("log.asdf");
    assertEquals(List.of("checksums.crc32", "log.asdf"), names());
  }

  static final class Appending {
    public static void main(String[] arguments) {
      System.out.println("!");
      fifty(Path.of(arguments[0]), Integer.parseInt(arguments[1]));
    }

    static void fifty(Path log, int first) {
      for (int i = first; i < first + 50; i++) {
        Asdf.append(log, NdArray.of(new int[] {i}));
      }
    }
  }

  @Test
  void aTreeIsNotSavedOverALaterChange() {
    Path log = log("log.asdf");
    try (AsdfFile stale = Asdf.open(log)) {
      Asdf.append(log, NdArray.of(new int[] {7}));
      refused("has changed", () -> Asdf.write(stale.tree().with("/a", 1), log));
    }
    try (AsdfFile stale = Asdf.open(log)) {
      set(log, "/b");
      refused("has changed", () -> Asdf.write(stale.tree().with("/a", 1), log));
    }
    assertArrayEquals(new int[] {7}, ints(log, "/rows"));
  }

  @Test
  void anOpenFileIsSavedAgainOnlyWithItsEarlierChanges() {
    Path path = plain("a.asdf");
    try (AsdfFile file = Asdf.open(path)) {
      Node first = file.tree().with("/m/a", 1).withHistory("one", Instant.EPOCH);
      Asdf.write(first, path);
      refused("has changed", () -> Asdf.write(file.tree().with("/m/b", 2), path));
      Asdf.write(first.with("/m/a", 3).with("/m/b", 2).withHistory("two", Instant.EPOCH), path);
    }
    try (AsdfFile file = Asdf.open(path)) {
      assertEquals(3, file.tree().at("/m/a").asLong());
      assertEquals("two", file.history().get(1).at("/description").asString());
    }
  }

  @Test
  void aReadOnlyFileStays() throws IOException {
    Path log = log("log.asdf");
    byte[] before = Files.readAllBytes(log);
    chmod(log, "r--r--r--");
    refused("read-only", () -> set(log, "/a"));
    refused("read-only", () -> Asdf.append(log, NdArray.of(new int[] {1})));
    refused("read-only", () -> plain("log.asdf"));
    assertArrayEquals(before, Files.readAllBytes(log));
  }

  @Test
  void theListOfChecksumsFollowsSiblingsThatChangeTogether() throws Exception {
    String[] names = {"a.asdf", "b c.asdf", "d.asdf", "e.asdf"};
    Stream.of(names).forEach(this::log);
    list(names);
    together(
        names.length,
        i -> {
          for (int round = 0; round < 5; round++) {
            set(folder.resolve(names[i]), "/key" + round);
            Asdf.append(folder.resolve(names[i]), NdArray.of(new int[20_000]));
          }
        });
    assertListed(names);
  }

  @Test
  void anEditDoesNotHideDamageFromTheList() throws Exception {
    for (boolean append : List.of(true, false)) {
      Path log = log("log.asdf");
      list("log.asdf");
      String text = Files.readString(log, StandardCharsets.ISO_8859_1);
      Files.writeString(log, text.replace("box: 32", "box: 12"), StandardCharsets.ISO_8859_1);
      if (append) {
        Asdf.append(log, NdArray.of(new int[] {1}));
      } else {
        set(log, "/a");
      }
      assertFalse(Asdf.validate(log, ReadOptions.defaults()).isValid());
    }
  }

  @Test
  void bytesAfterTheFileStayAndAreReported() throws IOException {
    byte[] second = Files.readAllBytes(plain("second.asdf"));
    Path joined = Files.write(plain("joined.asdf"), second, StandardOpenOption.APPEND);
    String warnings = Asdf.validate(joined, ReadOptions.defaults()).warnings().toString();
    assertTrue(warnings.contains(second.length + " bytes after the block index"), warnings);
    set(joined, "/a");
    set(joined, "/b");
    byte[] after = Files.readAllBytes(joined);
    assertArrayEquals(
        second, Arrays.copyOfRange(after, after.length - second.length, after.length));
    assertArrayEquals(new int[] {1, 2}, ints(joined, "/data"));

    Path note = folder.resolve("note.asdf");
    Asdf.write(Node.of(Map.of()), note);
    set(Files.writeString(note, "a note", StandardOpenOption.APPEND), "/a");
    assertTrue(Files.readString(note).endsWith("a: 1\n...\na note"));
  }

  @Test
  void onlyAFilesOwnPartsAreReplaced() throws IOException {
    Path stranger = plain("run0000.asdf");
    Path run = folder.resolve("run.asdf");
    refused("no part of run.asdf", () -> Asdf.write(arrays(3, 0), run, EXTERNAL));
    assertArrayEquals(new int[] {1, 2}, ints(stranger, "/data"));
    assertEquals(List.of("run0000.asdf"), names());

    Files.delete(stranger);
    Asdf.write(arrays(3, 0), run, EXTERNAL);
    Asdf.write(arrays(2, 5), run, EXTERNAL);
    assertEquals(List.of("run.asdf", "run0000.asdf", "run0001.asdf"), names());
    assertArrayEquals(new int[] {5}, ints(run, "/a/1"));
  }

  @Test
  void aWriteThatStopsAmongThePartsLeavesAllNewValues() throws IOException {
    Path run = folder.resolve("run.asdf");
    Path middle = folder.resolve("run0001.asdf");
    Asdf.write(arrays(3, 0), run, EXTERNAL);
    Node next = arrays(3, 5).with("/inside", NdArray.of(new int[] {9}));
    // A folder in the way of the second part stops the renaming there, as a kill would.
    WriteOptions stopping =
        EXTERNAL
            .withStorage("/inside", ArrayStorage.INTERNAL)
            .withProgress(
                share -> {
                  if (share == 1) {
                    assertTrue(middle.toFile().delete() && middle.toFile().mkdir());
                  }
                });
    assertThrows(AsdfException.class, () -> Asdf.write(next, run, stopping));
    for (int i = 0; i < 3; i++) {
      assertArrayEquals(new int[] {5}, ints(run, "/a/" + i));
    }
    assertArrayEquals(new int[] {9}, ints(run, "/inside"));

    Files.delete(middle);
    Asdf.write(arrays(3, 6), run, EXTERNAL);
    assertEquals(List.of("run.asdf", "run0000.asdf", "run0001.asdf", "run0002.asdf"), names());
  }

  @Test
  void partsAreAsPrivateAsTheirFile() throws IOException {
    Path path = chmod(plain("a.asdf"), "rw-------");
    try (AsdfFile file = Asdf.open(path)) {
      Asdf.write(file.tree(), path, EXTERNAL);
    }
    assertEquals("rw-------", mode(folder.resolve("a0000.asdf")));
  }

  @Test
  void extendedAttributesStay() throws IOException {
    Path path = plain("a.asdf");
    Files.setAttribute(path, "user:note", ByteBuffer.wrap(new byte[] {4, 2}));
    set(path, "/a");
    assertArrayEquals(new byte[] {4, 2}, (byte[]) Files.getAttribute(path, "user:note"));
  }

  private Path log(String name) {
    Path path = folder.resolve(name);
    Asdf.write(
        Node.of(Map.of("box", 32, "rows", NdArray.of(new int[0]))),
        path,
        WriteOptions.defaults().withStorage("/rows", ArrayStorage.STREAMED));
    return path;
  }

  private Path plain(String name) {
    Asdf.write(Node.of(Map.of("data", NdArray.of(new int[] {1, 2}))), folder.resolve(name));
    return folder.resolve(name);
  }

  private static Node arrays(int count, int value) {
    return Node.of(
        Map.of("a", Stream.generate(() -> NdArray.of(new int[] {value})).limit(count).toList()));
  }

  private static void set(Path path, String pointer) {
    try (AsdfFile file = Asdf.open(path)) {
      Asdf.write(file.tree().with(pointer, 1), path);
    }
  }

  private static int[] ints(Path path, String pointer) {
    try (AsdfFile file = Asdf.open(path)) {
      return file.tree().at(pointer).asArray().readInts();
    }
  }

  private static void refused(String cause, Executable change) {
    String message = assertThrows(AsdfException.class, change).getMessage();
    assertTrue(message.contains(cause), message);
  }

  private static void together(int threads, IntConsumer work) {
    IntStream.range(0, threads)
        .mapToObj(i -> CompletableFuture.runAsync(() -> work.accept(i), r -> new Thread(r).start()))
        .toList()
        .forEach(CompletableFuture::join);
  }

  private void list(String... names) throws IOException {
    Files.writeString(folder.resolve("checksums.crc32"), cksum(names));
  }

  private void assertListed(String... names) throws IOException {
    assertEquals(cksum(names), Files.readString(folder.resolve("checksums.crc32")));
  }

  private String cksum(String... names) throws IOException {
    List<String> command = Stream.concat(Stream.of("cksum"), Stream.of(names)).toList();
    Process process = new ProcessBuilder(command).directory(folder.toFile()).start();
    return new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
  }

  private static Path chmod(Path path, String mode) throws IOException {
    return Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(mode));
  }

  private static String mode(Path path) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
  }

  private List<String> names() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }
}
