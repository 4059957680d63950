package io.github.asdf4j.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.WriteOptions;
import io.github.asdf4j.spi.ByteSource;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RemoteTest {
  private static final Path HALOS = Samples.testdata("halos.asdf");

  @TempDir Path folder;
  private FileServer server;
  private String plain;
  private String signed;

  @BeforeEach
  void start() throws IOException {
    server = new FileServer();
    server.serve(ByteSource.of(HALOS));
    plain = server.url("file.asdf");
    signed = plain.replace("//", "//me:SECRET@") + "?signature=SECRET";
  }

  @AfterEach
  void stop() {
    server.close();
  }

  private AsdfFile open() {
    return Asdf.open(URI.create(signed));
  }

  private static void assertFilled(AsdfFile file, int number) {
    byte[] values = file.tree().at("/a" + number).asArray().readBytes();
    byte[] expected = new byte[values.length];
    Arrays.fill(expected, (byte) (number % 100));
    assertArrayEquals(expected, values);
  }

  private static void assertFails(int status, String cause, Object... arguments) {
    List<Object> all = new ArrayList<>(List.of(arguments));
    all.add("--debug");
    Run run = Run.of(all.toArray());
    assertEquals(status, run.status(), run.err());
    assertTrue(run.err().lines().findFirst().orElseThrow().contains(cause), run.err());
    assertFalse((run.out() + run.err()).contains("SECRET"), run.out() + run.err());
  }

  /** Paths replace whole words, as they may hold spaces. */
  private Run run(String line, Object file) {
    Map<String, Object> paths =
        Map.of("FILE", file, "HALOS", HALOS, "OUT", folder.resolve("out.asdf"));
    return Run.of(
        Arrays.stream(line.split(" ")).map(word -> paths.getOrDefault(word, word)).toArray());
  }

  @Test
  void commandsPrintWhatTheyDoForALocalFile() {
    for (String line :
        List.of(
            "inspect FILE --blocks",
            "inspect FILE --json",
            "arrays FILE FILE --sha256",
            "arrays FILE --json --sha256",
            "get FILE /header",
            "search FILE Sim",
            "search FILE absent",
            "stats FILE",
            "validate FILE",
            "validate FILE --json",
            "diff FILE HALOS",
            "pipe FILE -f N",
            "convert FILE OUT --force",
            "salvage FILE OUT --force")) {
      Run local = run(line, HALOS);
      Run remote = run(line, signed);
      assertEquals(local.out().replace(HALOS.toString(), plain), remote.out(), line);
      assertFalse(remote.err().contains("SECRET"), remote.err());
      assertEquals(0, remote.status(), line + remote.err());
    }
    assertEquals(0, Run.of("convert", signed, folder, "--to", "asdf").status());
    Run.output("diff", HALOS, folder.resolve("file.asdf"));
    assertTrue(Run.output("tune", signed, "--json").contains("\"" + plain + "\""));
  }

  @Test
  void imageCommandsTakeAUrl() throws IOException {
    Path field = Samples.testdata("field.asdf");
    server.serve(ByteSource.of(field));
    Path local = folder.resolve("local.fits");
    Path remote = folder.resolve("remote.fits");
    assertEquals(0, Run.of("cutout", field, local, "--pixel", "9,9", "--size", 8).status());
    assertEquals(0, Run.of("cutout", signed, remote, "--pixel", "9,9", "--size", 8).status());
    assertArrayEquals(Files.readAllBytes(local), Files.readAllBytes(remote));
  }

  @Test
  void aUrlIsNeverWrittenOrQuoted() {
    assertFails(2, "cannot be changed", "set", signed, "/a=1");
    assertFails(1, "cannot be written", "convert", HALOS, signed);
    assertFails(1, "cannot be written", "salvage", HALOS, signed);
    assertFails(
        1, "a local folder", "convert", server.url("a.zarr?SECRET"), folder.resolve("a.npy"));
    assertFails(1, "not a valid URL", "inspect", signed + " SECRET");
    assertFails(2, plain, "inspect", signed, "/", signed + "&more=SECRET");
    assertEquals(0, server.requests.get());
  }

  @Test
  void inspectFetchesUnderOnePercent() {
    for (int blocks : new int[] {4, 1000}) {
      server.serve(new VirtualFile(blocks, 400_000_000 / blocks, 0));
      assertTrue(Run.output("inspect", signed, "--blocks").contains("a3"));
      assertTrue(server.fraction() < 0.01, "fetched " + server.fraction());
    }
  }

  @Test
  void aCutoutAcrossFourTilesFetchesUnderTwoPercent() {
    int side = 4088;
    float[] pixels = new float[side * side];
    Random random = new Random(1);
    for (int i = 0; i < pixels.length; i++) {
      pixels[i] = random.nextFloat();
    }
    NdArray image = NdArray.of(pixels, side, side);
    Path path = folder.resolve("tiled.asdf");
    Asdf.write(
        Node.of(Map.of("data", image)),
        path,
        WriteOptions.defaults().withCodec("blosc:cname=lz4").withTile(256, 256));
    server.serve(ByteSource.of(path));
    try (AsdfFile file = open()) {
      String patch = "2000:2100,2000:2100";
      assertArrayEquals(
          image.slice(patch).readFloats(),
          file.tree().at("/data").asArray().slice(patch).readFloats());
    }
    assertTrue(server.fraction() < 0.02, "fetched " + server.fraction());
  }

  @Test
  void smallReadsAreMergedAndSurviveEviction() {
    server.serve(new VirtualFile(100, 200_000, 0));
    try (AsdfFile file = open()) {
      IntStream.range(0, 120).parallel().forEach(i -> assertFilled(file, i % 100));
    }
    server.serve(new VirtualFile(2000, 500, 0));
    try (AsdfFile file = open()) {
      IntStream.range(0, 2000).forEach(i -> assertFilled(file, i));
    }
    assertTrue(server.requests.get() < 20, server.requests + " requests");
  }

  @Test
  void aWrongIndexAndShortRangesChangeNoValue() {
    server.serve(new VirtualFile(5, 300_000, 1));
    server.longestRange = 70_000;
    try (AsdfFile file = open()) {
      IntStream.range(0, 5).forEach(i -> assertFilled(file, i));
    }
  }

  @Test
  void aServerMayIgnoreRanges() {
    server.serve(new VirtualFile(3, 300_000, 0));
    try (AsdfFile file = open()) {
      server.ranges = false;
      assertFilled(file, 1);
    }
    server.requests.set(0);
    server.drops.set(1);
    try (AsdfFile file = open()) {
      assertFilled(file, 2);
    }
    assertEquals(2, server.requests.get());
  }

  @Test
  void passingFailuresAreRetried() {
    server.serve(new VirtualFile(3, 300_000, 0));
    server.interceptor =
        (request, exchange) -> request < 3 && FileServer.status(exchange, request == 1 ? 503 : 429);
    try (AsdfFile file = open()) {
      assertFilled(file, 1);
      server.drops.set(2);
      assertFilled(file, 2);
    }
    assertEquals(0, server.drops.get());
  }

  @Test
  void lastingFailuresAreNamed() {
    for (int status : new int[] {403, 404, 503}) {
      server.requests.set(0);
      server.interceptor = (request, exchange) -> FileServer.status(exchange, status);
      assertFails(1, "(HTTP " + status + ")", "inspect", signed);
      assertEquals(status == 503 ? 5 : 1, server.requests.get());
    }
    server.interceptor = (request, exchange) -> false;
    server.drops.set(100);
    assertFails(1, plain + ": the connection broke (tried 5 times)", "inspect", signed);
    server.drops.set(0);
    server.shift = 1;
    assertFails(1, "another range", "inspect", signed);
    server.serve(ByteSource.of("empty", ByteBuffer.allocate(0)));
    assertFails(1, "the file is empty", "inspect", signed);
  }

  @Test
  void aSilentServerIsAskedAgain() {
    server.interceptor =
        (request, exchange) -> {
          try {
            Thread.sleep(request == 1 ? Long.MAX_VALUE : 0);
            return false;
          } catch (InterruptedException e) {
            return true;
          }
        };
    System.setProperty("asdf.http.timeout", "500");
    try {
      Run.output("diff", signed, HALOS);
    } finally {
      System.clearProperty("asdf.http.timeout");
    }
    assertTrue(server.requests.get() > 1);
  }

  @Test
  void aChangedFileIsAnError() {
    for (Runnable change :
        List.<Runnable>of(
            () -> server.tag = "\"2\"",
            () -> server.serve(new VirtualFile(4, 300_000, 0)),
            () -> server.serve(new VirtualFile(1, 10, 0)))) {
      server.serve(new VirtualFile(3, 300_000, 0));
      try (AsdfFile file = open()) {
        assertFilled(file, 1);
        change.run();
        String message =
            assertThrows(AsdfIoException.class, () -> assertFilled(file, 2)).getMessage();
        assertTrue(message.startsWith(plain) && message.contains("has changed"), message);
      }
    }
  }

  @Test
  void redirectsAreFollowedWithoutThePassword() throws IOException {
    try (FileServer store = new FileServer()) {
      List<String> authorizations = new CopyOnWriteArrayList<>();
      store.serve(ByteSource.of(HALOS));
      store.interceptor =
          (request, exchange) -> {
            authorizations.add("" + exchange.getRequestHeaders().getFirst("Authorization"));
            return false;
          };
      server.interceptor =
          (request, exchange) -> {
            authorizations.add("" + exchange.getRequestHeaders().getFirst("Authorization"));
            return FileServer.redirect(exchange, store.url("other?SECRET"));
          };
      Run.output("diff", signed, HALOS);
      assertEquals(List.of("Basic bWU6U0VDUkVU", "null"), authorizations.subList(0, 2));
      assertEquals(1, server.requests.get());
    }
    server.interceptor = (request, exchange) -> FileServer.redirect(exchange, "?again=SECRET");
    assertFails(1, "more than 10 times", "inspect", signed);
    String local = Files.copy(HALOS, folder.resolve("local.asdf")).toUri().toString();
    server.interceptor = (request, exchange) -> FileServer.redirect(exchange, local);
    assertFails(1, "other than an http(s) URL", "inspect", signed);
  }

  @Test
  void nothingThatAFileNamesIsFollowed() throws IOException {
    server.serve(ByteSource.of(Samples.testdata("external.asdf")));
    assertFails(1, "cannot be followed", "arrays", signed, "--sha256");
    Path referrer = Samples.file(folder, "a: {$ref: '" + plain + "#/b'}\n");
    server.requests.set(0);
    assertFails(1, "is not followed", "get", referrer, "/a/c");
    assertEquals(0, server.requests.get());
  }
}
