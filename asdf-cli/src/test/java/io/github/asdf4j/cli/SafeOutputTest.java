package io.github.asdf4j.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.CancelledException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.cli.convert.OutputStamp;
import io.github.asdf4j.convert.Export;
import io.github.asdf4j.convert.SkyImage;
import io.github.asdf4j.spi.Location;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Commands lose nothing of the files that they change, and leave nothing behind. */
class SafeOutputTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"csv", "parquet", "fits", "npy", "asdf", "zarr", "json"})
  void onlyTheSameConversionIsSkipped(String kind) throws IOException {
    Path second = written("z0.8/halos.asdf", 3, 4);
    Path first = written("z0.5/halos.asdf", 1, 2);
    Path out = folder.resolve("out");
    assertEquals(0, Run.of("convert", first, out, "--to", kind, "--slice", ":1").status());
    Run.of("convert", first, out, "--to", kind, "--slice=:1", "--skip-existing")
        .failed(0, "skipped 1");
    Run.of("convert", first, out, "--to", kind, "--skip-existing").failed(1, "--force");
    Run.of("convert", first, out, "--to", kind, "--slice=1:", "--skip-existing")
        .failed(1, "--force");
    Run.of("convert", second, out, "--to", kind, "--slice=:1", "--skip-existing")
        .failed(1, "--force");

    Run forced = Run.of("convert", second, out, "--to", kind, "--skip-existing", "--force");
    assertEquals(0, forced.status(), forced.err());
    assertFalse(forced.err().contains("skipped"));
    Run.of("convert", second, out, "--to", kind, "--skip-existing").failed(0, "skipped 1");
    written("z0.8/halos.asdf", 3, 4, 5);
    Run.of("convert", second, out, "--to", kind, "--skip-existing").failed(1, "--force");
    assertEquals(List.of("halos." + kind), Samples.names(out));
  }

  @Test
  void aStampIsKeptWhereThereAreNoExtendedAttributes() throws IOException {
    String input = written("in.asdf", 1).toString();
    try (FileSystem zip =
        FileSystems.newFileSystem(folder.resolve("out.zip"), Map.of("create", "true"))) {
      Path output = Files.writeString(zip.getPath("/out.csv"), "a");
      assertFalse(new OutputStamp(List.of(input), Location::parse, List.of(), output).isOnOutput());
      new OutputStamp(List.of(input), Location::parse, List.of(), output).attach(true);
      assertTrue(new OutputStamp(List.of(input), Location::parse, List.of(), output).isOnOutput());
      assertFalse(
          new OutputStamp(List.of(input), Location::parse, List.of("--unmasked"), output)
              .isOnOutput());
    }
  }

  @Test
  void changesOfSeveralProcessesAreAllThere() throws Exception {
    Path file = written("a.asdf", 1, 2);
    List<Process> processes = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      processes.add(start("", "set", file, "/key" + i + "=" + i));
    }
    processes.add(start("", "convert", file, file, "--force", "--codec", "zlib"));
    for (Process process : processes) {
      succeeds(process);
    }
    try (AsdfFile result = Asdf.open(file)) {
      for (int i = 0; i < 4; i++) {
        assertEquals(i, result.tree().at("/key" + i).asLong());
      }
      assertEquals("zlib", result.blocks().get(0).label());
    }
    assertEquals(List.of("a.asdf"), Samples.names(folder));
  }

  @Test
  void manyPartsNeedFewOpenFiles() throws Exception {
    Path file = folder.resolve("a.asdf");
    Asdf.write(
        Node.of(Map.of("a", Stream.generate(() -> NdArray.of(new int[1])).limit(400).toList())),
        file);
    succeeds(
        start("ulimit -n 256;", "convert", file, folder.resolve("b.asdf"), "--storage=external"));
    assertEquals(402, Samples.names(folder).size());
  }

  @Test
  void aTerminatedZarrWriteLeavesNothing() throws Exception {
    Path file = folder.resolve("a.asdf");
    byte[] ones = new byte[1 << 22];
    Arrays.fill(ones, (byte) 1);
    Asdf.write(Node.of(Map.of("data", NdArray.of(ones, 2048, 2048))), file);
    Process process = start("", "convert", file, folder.resolve("o.zarr"), "--tile", "4,4");
    while (process.isAlive() && filesBelow(folder.toFile()) < 50) {
      Thread.sleep(5);
    }
    process.destroy();
    assertEquals(143, process.waitFor());
    assertEquals(List.of("a.asdf"), Samples.names(folder));
  }

  private static int filesBelow(File file) {
    File[] children = file.listFiles();
    return children == null ? 1 : Stream.of(children).mapToInt(SafeOutputTest::filesBelow).sum();
  }

  @Test
  void aStoreKeepsItsModeAndGroupAndIsNotReplacedIfReadOnly() throws IOException {
    Path file = written("a.asdf", 1, 2);
    Path store = folder.resolve("a.zarr");
    assertEquals(0, Run.of("convert", file, store).status());
    if (Files.getAttribute(store, "unix:uid").equals(0)) {
      Files.setAttribute(store, "unix:gid", 100);
    }
    Files.setAttribute(store, "unix:mode", 02750);
    Map<String, Object> before = Files.readAttributes(store, "unix:mode,gid");
    assertEquals(0, Run.of("convert", file, store, "--force").status());
    assertEquals(before, Files.readAttributes(store, "unix:mode,gid"));
    assertEquals(before.get("gid"), Files.getAttribute(store.resolve("zarr.json"), "unix:gid"));

    Files.setPosixFilePermissions(store, PosixFilePermissions.fromString("r-xr-xr-x"));
    Run.of("convert", file, store, "--force").failed(1, "read-only");
  }

  @Test
  void anAccessControlListStays() throws Exception {
    String python = System.getenv("ASDF_PYTHON");
    assumeTrue(
        python != null && !python.isEmpty() && System.getProperty("os.name").equals("Linux"));
    Path file = written("a.asdf", 1, 2);
    // user::rw, user:12345:rw, group::---, mask::rw, other::---, as Linux stores it.
    String acl =
        "os.%sxattr(sys.argv[1], 'system.posix_acl_access'%s bytes.fromhex('02000000"
            + "01000600ffffffff 0200060039300000 04000000ffffffff 10000600ffffffff 20000000ffffffff')";
    String set = "import os, sys; " + acl.formatted("set", ",") + ")";
    String check = "import os, sys; assert " + acl.formatted("get", ") ==");
    succeeds(new ProcessBuilder(python, "-c", set, file.toString()).start());
    Run.output("set", file, "/a=1");
    succeeds(new ProcessBuilder(python, "-c", check, file.toString()).start());
  }

  @Test
  void anExportNeverReplacesItsSource() throws IOException {
    Path image = Files.copy(Samples.testdata("image.asdf"), folder.resolve("image.asdf"));
    Path table = written("table.asdf", 1, 2);
    Path link = Files.createSymbolicLink(folder.resolve("link.npy"), table);
    byte[] before = Files.readAllBytes(table);
    try (AsdfFile sky = Asdf.open(image);
        AsdfFile rows = Asdf.open(table)) {
      Export export = Export.defaults();
      SkyImage cutout = SkyImage.of(sky.tree()).aroundPixel(9, 9, 4);
      Table row = Table.of(rows.tree().at("/data")).slice(0, 1);
      NdArray column = rows.tree().at("/data/a").asArray();
      assertThrows(IllegalArgumentException.class, () -> export.write(cutout, image));
      assertThrows(IllegalArgumentException.class, () -> export.write(row, table));
      assertThrows(IllegalArgumentException.class, () -> export.write(column, link));
    }
    assertEquals(-1, Files.mismatch(image, Samples.testdata("image.asdf")));
    assertArrayEquals(before, Files.readAllBytes(table));
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "parquet", "fits", "npy", "asdf"})
  void anInterruptedExportIsCancelled(String kind) throws IOException {
    Table table = Table.of(Node.of(Map.of("a", NdArray.of(new int[] {1, 2}))));
    Export export = Export.defaults().withProgress(share -> Thread.currentThread().interrupt());
    try {
      assertThrows(
          CancelledException.class, () -> export.write(table, folder.resolve("o." + kind)));
    } finally {
      assertTrue(Thread.interrupted());
    }
    assertEquals(List.of(), Samples.names(folder));
  }

  private Path written(String name, int... values) throws IOException {
    Path path = folder.resolve(name);
    Files.createDirectories(path.getParent());
    Asdf.write(Node.of(Map.of("data", Map.of("a", NdArray.of(values)))), path);
    return path;
  }

  private static Process start(String setUp, Object... arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of("sh", "-c", setUp + " exec \"$@\"", "sh"));
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-Xmx128m", "-cp", System.getProperty("java.class.path")));
    command.add(Main.class.getName());
    Stream.of(arguments).map(Object::toString).forEach(command::add);
    return new ProcessBuilder(command).start();
  }

  private static void succeeds(Process process) throws Exception {
    String err = new String(process.getErrorStream().readAllBytes(), StandardCharsets.UTF_8);
    assertEquals(0, process.waitFor(), err);
  }
}
