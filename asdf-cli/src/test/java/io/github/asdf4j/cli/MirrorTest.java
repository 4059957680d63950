package io.github.asdf4j.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.ArrayStorage;
import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.WriteOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code convert FOLDER FOLDER} and {@code diff FOLDER FOLDER}. The CRCs come from cksum(1). */
class MirrorTest {
  private static final String LIST = "checksums.crc32";

  @TempDir Path folder;
  private Path in;
  private Path out;

  @BeforeEach
  void name() throws IOException {
    in = Files.createDirectory(folder.resolve("the sim"));
    out = folder.resolve("copy");
  }

  @Test
  void aTreeIsMirroredWithNewListsAndItsOtherFiles() throws Exception {
    written("halos/a.asdf", 1);
    written("halos/b c.asdf", 2);
    Path header = text("halos/header", "BoxSize = 32");
    text(".hidden", "x");
    text("halos/._a.asdf", "attributes");
    text(
        "halos/" + LIST, cksum(in.resolve("halos"), "a.asdf", "b c.asdf", "header") + "1 2 gone\n");
    Files.createDirectory(in.resolve("empty"));
    Files.setPosixFilePermissions(header, PosixFilePermissions.fromString("r--------"));
    Files.setPosixFilePermissions(
        in.resolve("empty"), PosixFilePermissions.fromString("r-x------"));
    FileTime old = FileTime.fromMillis(1_500_000_000_000L);
    for (String name : List.of("halos/a.asdf", "halos")) {
      Files.setLastModifiedTime(in.resolve(name), old);
    }

    says(mirror("--codec", "zlib"), 0, "2 converted, 3 copied", "absent, as in the input: gone");
    assertEquals(names(in), names(out));
    assertEquals("zlib", label(out.resolve("halos/a.asdf")));
    assertArrayEquals(values(2), read(out.resolve("halos/b c.asdf")));
    assertEquals(
        cksum(out.resolve("halos"), "a.asdf", "b c.asdf", "header") + "1 2 gone\n",
        Files.readString(out.resolve("halos/" + LIST)));
    assertEquals(old, Files.getLastModifiedTime(out.resolve("halos/a.asdf")));
    assertEquals(old, Files.getLastModifiedTime(out.resolve("halos")));
    assertEquals("r--------", mode(out.resolve("halos/header")));
    assertEquals("rwx------", mode(out.resolve("empty")));
    assertEquals("", says(Run.of("diff", in, out), 0, "6 equal, 0 different, 1 listed but").out());
    says(Run.of("validate", out), 0);
    says(mirror("--codec", "zlib"), 0, "5 done already");
  }

  @Test
  void aurorasListsAreRenewedAndCheckedAlsoFromBelow() throws Exception {
    String name = "subsamples/z0.500/col000/p.asdf";
    String list = "checksums/col000/checksums.000_000.crc32";
    Path file = written(name, 1);
    text(list, "\uFEFF1 2 " + name + "\r\n" + cksum(in, name));
    says(mirror("--codec", "zlib"), 0);
    String line = cksum(out, name);
    assertEquals("\uFEFF" + line.strip() + "\r\n" + line, Files.readString(out.resolve(list)));
    says(Run.of("diff", in, out), 0);
    says(Run.of("validate", in, out), 0);

    Files.delete(file);
    written(name, 2);
    says(Run.of("validate", file), 1);
    Path part = folder.resolve("part");
    says(Run.of("convert", in.resolve("subsamples"), part, "--to", "asdf"), 1, "lists");
    assertEquals(List.of("z0.500", "z0.500/col000"), names(part));
  }

  @ParameterizedTest
  @ValueSource(strings = {"--force", "--codec=lz4"})
  void damageIsReportedAndNotMirrored(String option) throws Exception {
    written("good.asdf", 1);
    flip(written("value.asdf", 2), 100);
    // zlib has a checksum of its own, which a read prefers to the MD5.
    flip(written("md5.asdf", 3, WriteOptions.defaults().withCodec("zlib")), -1);
    Path cut = written("cut.asdf", 4);
    Files.write(cut, Arrays.copyOf(Files.readAllBytes(cut), 2000));
    Path unsummed = written("crc.asdf", 5, WriteOptions.defaults().withChecksums(false));
    text("log", "as listed");
    String bad = cksum(in, "value.asdf", "crc.asdf", "log");
    text(LIST, bad + cksum(in, "good.asdf"));
    flip(unsummed, 100);
    text("log", "longer than listed");

    says(mirror(option), 1, "value.asdf", "md5.asdf", "cut.asdf", "crc.asdf", "log", "5 failed");
    assertEquals(List.of(LIST, "good.asdf"), names(out));
    assertEquals(bad + cksum(out, "good.asdf"), Files.readString(out.resolve(LIST)));
    mirror("--no-verify").failed(2, "new checksums");
  }

  @Test
  void aDamagedListVouchesForNoFileThatItMayHaveLost() throws Exception {
    written("a.asdf", 1);
    written("b.asdf", 2);
    text(LIST, cksum(in, "a.asdf") + "12345 67");
    says(mirror(), 1, "line 2", "1 converted, 1 failed");
    assertEquals(cksum(out, "a.asdf") + "12345 67", Files.readString(out.resolve(LIST)));
  }

  @Test
  void onlyItsOwnUnchangedWorkCountsAsDone() throws Exception {
    Path source = written("changed.asdf", 1);
    written("same.asdf", 2);
    written("foreign.asdf", 3);
    written("decayed.asdf", 4);
    text(LIST, cksum(in, "same.asdf"));
    says(mirror("--codec", "lz4"), 0);
    String list = Files.readString(out.resolve(LIST));
    says(mirror("--codec", "zlib"), 1, "other options", "4 failed");
    assertEquals(list, Files.readString(out.resolve(LIST)));

    FileTime time = Files.getLastModifiedTime(source);
    Files.write(source, Files.readAllBytes(written("../other.asdf", 9)));
    Files.setLastModifiedTime(source, time);
    Files.delete(out.resolve("foreign.asdf"));
    Files.writeString(out.resolve("foreign.asdf"), "mine");
    time = Files.getLastModifiedTime(out.resolve("decayed.asdf"));
    flip(out.resolve("decayed.asdf"), 100);
    Files.setLastModifiedTime(out.resolve("decayed.asdf"), time);
    says(mirror("--codec", "lz4"), 1, "changed.asdf", "foreign.asdf", "2 failed");
    assertEquals("mine", Files.readString(out.resolve("foreign.asdf")));
    says(mirror("--codec", "lz4", "--force"), 0, "3 converted, 1 done already");
    says(Run.of("diff", in, out), 0);
  }

  @Test
  void aKilledRunGoesOnAndLeavesNothing() throws Exception {
    written("a.asdf", 1);
    int[] slow = new Random(1).ints(1 << 20).toArray();
    Asdf.write(Node.of(Map.of("x", NdArray.of(slow))), in.resolve("b.asdf"));
    written("c.asdf", 2);
    text(LIST, cksum(in, "a.asdf", "b.asdf", "c.asdf"));
    Process child = start("--codec", "bzip2", "--threads", "1");
    try {
      while (child.isAlive() && !(Files.exists(out.resolve("a.asdf")) && isWriting("b.asdf"))) {
        Thread.sleep(2);
      }
    } finally {
      assertNotEquals(0, child.destroyForcibly().waitFor());
    }
    assertTrue(isWriting("b.asdf"));
    says(Run.of("validate", out), 1);
    Path ofAnother = Files.createDirectory(out.resolve(".asdf4j-1234.tmp"));
    Files.createDirectories(out.resolve(".asdf4j-of-a-removed-source.part/0"));

    says(mirror("--codec", "bzip2"), 0, "2 converted, 1 done already");
    Files.delete(ofAnother);
    assertEquals(names(in), names(out));
    assertEquals(cksum(out, "a.asdf", "b.asdf", "c.asdf"), Files.readString(out.resolve(LIST)));
    says(Run.of("diff", in, out), 0);
  }

  private boolean isWriting(String name) {
    try (Stream<Path> paths = Files.walk(out)) {
      return !Files.exists(out.resolve(name))
          && paths.anyMatch(path -> path.toString().matches(".*\\.part/.*\\.tmp/0"));
    } catch (IOException | UncheckedIOException changedMeanwhile) {
      return false;
    }
  }

  @Test
  void runsAtOnceShareTheWork() throws Exception {
    String[] files = IntStream.range(0, 12).mapToObj(i -> i + ".asdf").toArray(String[]::new);
    for (int i = 0; i < files.length; i++) {
      written(files[i], i);
    }
    text(LIST, cksum(in, files));
    CompletableFuture<Run> other = CompletableFuture.supplyAsync(() -> mirror("--codec=zlib"));
    says(mirror("--codec=zlib", "--threads=4"), 0);
    says(other.get(), 0);
    assertEquals(names(in), names(out));
    assertEquals(cksum(out, files), Files.readString(out.resolve(LIST)));
  }

  @Test
  void linksAreKeptAndNeverFollowed() throws Exception {
    Path file = written("data/a.asdf", 1);
    Path secret = Files.writeString(folder.resolve("secret"), "secret");
    Files.createSymbolicLink(in.resolve("data/loop"), Path.of(".."));
    Files.createSymbolicLink(in.resolve("outside"), secret);
    Files.createSymbolicLink(in.resolve("latest.asdf"), file);
    Files.createSymbolicLink(in.resolve("self"), Path.of("self"));
    text(LIST, cksum(in, "latest.asdf"));
    says(mirror("--codec", "zlib"), 0, "outside: a link out of the tree");
    assertEquals(names(in), names(out));
    assertEquals(secret, Files.readSymbolicLink(out.resolve("outside")));
    assertEquals(Path.of("data/a.asdf"), Files.readSymbolicLink(out.resolve("latest.asdf")));
    assertEquals(cksum(out, "latest.asdf"), Files.readString(out.resolve(LIST)));
    says(Run.of("diff", in, out), 0);

    out = Files.createDirectory(folder.resolve("trap"));
    Files.createSymbolicLink(out.resolve("data"), in.resolve("data"));
    says(mirror("--codec", "zlib", "--force"), 1, "link has this folder's name");
    assertEquals("", label(file));
  }

  @Test
  void overlapsAndClashesAreRefusedBeforeAnythingIsWritten() throws Exception {
    written("a.asdf", 1);
    written("a.ASDF", 2);
    Path link = Files.createSymbolicLink(folder.resolve("link"), in);
    Run.of("convert", in, link.resolve("new/out"), "--to", "asdf").failed(2, "is inside the input");
    Run.of("convert", in, folder, "--to", "asdf").failed(2, "holds the input");
    Run.of("convert", in, link, "--to", "asdf", "--force").failed(2, "is the input");
    Run.of("convert", in, out, "--to", "csv").failed(2, "would both become");
    Run.of("convert", in, in.resolve("a.asdf"), out, "--to", "csv").failed(2, "mirrored alone");
    mirror("--codec", "nonesuch").failed(2, "there is no codec");
    assertFalse(Files.exists(out));
    assertEquals(List.of("a.ASDF", "a.asdf"), names(in));
  }

  @Test
  void externalBlocksStayInTheirFiles() throws Exception {
    written("a.asdf", 1, WriteOptions.defaults().withStorage(ArrayStorage.EXTERNAL));
    says(mirror("--codec", "zlib"), 0, "refers to other files");
    assertEquals(List.of("a.asdf", "a0000.asdf"), names(out));
    assertEquals("zlib", label(out.resolve("a0000.asdf")));
    assertArrayEquals(values(1), read(out.resolve("a.asdf")));
    says(Run.of("diff", in, out), 0);
  }

  @Test
  void anAbacusFileKeepsItsDialect() throws Exception {
    Path abacus = written("abacus.asdf", 1, WriteOptions.defaults().withDialect("abacus"));
    written("other.asdf", 2, WriteOptions.defaults().withDialect("asdf-compression"));
    says(mirror("--codec", "blosc:cname=lz4", "--codec", "/absent=zlib"), 0, "no /absent");
    assertEquals("ncdx", label(out.resolve("other.asdf")));
    assertEquals("blsc", label(out.resolve("abacus.asdf")));
    Path one = folder.resolve("one.asdf");
    assertTrue(Run.converted(abacus, one, "--codec", "blosc").contains("abacusutils"));
    Run.converted(abacus, one, "--codec", "blosc", "--dialect", "ncdx", "--force");
    assertEquals("ncdx", label(one));
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "parquet", "zarr"})
  void anotherFormatTakesOnlyTheAsdfFilesAndSaysEachThingOnce(String format) throws Exception {
    for (int i = 0; i < 5; i++) {
      written("z/" + i + ".asdf", i);
    }
    text("logs/run.log", "x");
    Run run = says(Run.of("convert", in, out, "--to", format), 0, "5 converted", "logs/run.log");
    assertTrue(run.err().lines().count() <= 3, run.err());
    assertTrue(Files.exists(out.resolve("z/4." + format)));
    assertFalse(Files.exists(out.resolve("logs")));
    says(Run.of("convert", in, out, "--to", format), 0, "5 done already");
    says(Run.of("convert", in, out, "--to", format, "--slice=:2", "--force"), 0, "5 converted");
    if (format.equals("csv")) {
      assertEquals(List.of("\"N\"", "4", "5"), Files.readAllLines(out.resolve("z/4.csv")));
    }
  }

  @Test
  void diffNamesEachKindOfDifference() throws Exception {
    written("a.asdf", 1);
    written("b.asdf", 1);
    text("gone/1", "x");
    text("log", "abc");
    text(LIST, cksum(in, "b.asdf", "log"));
    says(mirror("--codec", "zlib"), 0);
    Files.move(written("../a.asdf", 2), out.resolve("a.asdf"), StandardCopyOption.REPLACE_EXISTING);
    Files.move(out.resolve("gone"), out.resolve("new"));
    Files.writeString(out.resolve("log"), "abd");
    Files.writeString(out.resolve(LIST), cksum(in, "b.asdf").replaceFirst(" \\d+ ", " 7 "));
    assertEquals(
        List.of(
            "a.asdf: /data/N: 1000 of 1000 values differ, first at [0], greatest error 1.0",
            "b.asdf: in B, "
                + LIST
                + " lists 7 bytes, but the file has "
                + Files.size(out.resolve("b.asdf")),
            LIST + ": only in A: a line for log",
            "gone: only in A: a folder",
            "log: the bytes differ, first at 2",
            "new: only in B: a folder"),
        says(Run.of("diff", in, out), 1, "0 equal, 6 different").out().lines().toList());
    assertTrue(Run.of("diff", in, out, "--json").out().startsWith("{\"file\""));
    flip(out.resolve("a.asdf"), 100);
    says(Run.of("diff", in, out), 2, "checksum mismatch", "1 not compared");
    Run.of("diff", in, in.resolve("a.asdf")).failed(2, "cannot be compared with a folder");
    Run.of("diff", in, in.resolve("absent")).failed(2, "no such folder");
  }

  private List<String> arguments(String... options) {
    List<String> all =
        new ArrayList<>(List.of("convert", in.toString(), out.toString(), "--to=asdf"));
    all.addAll(List.of(options));
    return all;
  }

  private Run mirror(String... options) {
    return Run.of(arguments(options).toArray());
  }

  private Process start(String... options) throws IOException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    List<String> command =
        new ArrayList<>(
            List.of(
                java,
                "-Xmx256m",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
    command.addAll(arguments(options));
    return new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD).start();
  }

  private static Run says(Run run, int status, String... phrases) {
    assertEquals(status, run.status(), run.out() + run.err());
    for (String phrase : phrases) {
      assertTrue(run.err().contains(phrase), phrase + " in " + run.err());
    }
    return run;
  }

  private static int[] values(int first) {
    return IntStream.range(first, first + 1000).toArray();
  }

  private Path written(String name, int first) throws IOException {
    return written(name, first, WriteOptions.defaults());
  }

  private Path written(String name, int first, WriteOptions options) throws IOException {
    Path file = in.resolve(name).normalize();
    Files.createDirectories(file.resolveSibling(""));
    Asdf.write(Node.of(Map.of("data", Map.of("N", NdArray.of(values(first))))), file, options);
    return file;
  }

  private Path text(String name, String content) throws IOException {
    Files.createDirectories(in.resolve(name).resolveSibling(""));
    return Files.writeString(in.resolve(name), content);
  }

  /** Changes a byte, counted from the first block's data. The MD5 ends just before that. */
  private static void flip(Path path, int at) throws IOException {
    byte[] bytes = Files.readAllBytes(path);
    try (AsdfFile file = Asdf.open(path)) {
      bytes[(int) file.blocks().get(0).offset() + 54 + at] ^= 1;
    }
    Files.write(path, bytes);
  }

  private static int[] read(Path path) {
    try (AsdfFile file = Asdf.open(path)) {
      return file.tree().at("/data/N").asArray().readInts();
    }
  }

  private static String label(Path path) {
    try (AsdfFile file = Asdf.open(path)) {
      return file.blocks().get(0).label();
    }
  }

  private static String mode(Path path) throws IOException {
    return PosixFilePermissions.toString(
        Files.getPosixFilePermissions(path, LinkOption.NOFOLLOW_LINKS));
  }

  /** Without the stamps, which are files on some file systems. */
  private static List<String> names(Path root) throws IOException {
    try (Stream<Path> paths = Files.walk(root)) {
      return paths
          .skip(1)
          .map(path -> root.relativize(path).toString())
          .filter(name -> !name.matches("(.*/)?\\.asdf4j-[-0-9a-f]{36}"))
          .sorted()
          .toList();
    }
  }

  private static String cksum(Path base, String... names) throws Exception {
    List<String> command = Stream.concat(Stream.of("cksum"), Stream.of(names)).toList();
    Process process = new ProcessBuilder(command).directory(base.toFile()).start();
    String lines = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertEquals(0, process.waitFor());
    return lines;
  }
}
