package io.github.asdf4j.api;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.ArrayStorage;
import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.Block;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.Datatype.Kind;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.WriteOptions;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WriteTest {
  private static final WriteOptions DEFAULTS = Written.DEFAULTS;
  private static final NdArray SIX = NdArray.of(new int[] {0, 1, 2, 3, 4, 5}, 2, 3);

  @TempDir Path folder;

  private static NdArray counting(long count, List<Long> starts) {
    return NdArray.produced(
        Datatype.of(Kind.INT64),
        new long[] {count},
        (start, into) -> {
          starts.add(start);
          for (long i = start; into.hasRemaining(); i++) {
            into.putLong(i * i);
          }
        });
  }

  private List<String> names() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }

  @Test
  void aNewFileHasTheLayoutOfTheStandard() {
    byte[] values = Sample.ints(0, 1, 2, 3, 4, 5);
    Sample expected =
        Sample.tree(
                "asdf_library: !core/software-1.0.0\n  name: asdf4j\n  version: '"
                    + System.getProperty("project.version")
                    + "'\n"
                    + "a: !core/ndarray-1.1.0\n  source: 0\n  datatype: int32\n  byteorder: little\n  shape: [2, 3]\nx: 1.0e+10")
            .block(values)
            .withChecksumOf(values);
    expected.text(
        "#ASDF BLOCK INDEX\n%YAML 1.1\n---\n- " + expected.blockOffsets().get(0) + "\n...\n");
    assertArrayEquals(expected.bytes(), Written.bytes(Map.of("x", 1e10, "a", SIX), DEFAULTS));
  }

  @Test
  void anOlderStandardGetsItsOwnTags() {
    WriteOptions old = DEFAULTS.withStandard("1.5.0");
    AsdfFile file = Written.again(Map.of("a", SIX, "n", BigInteger.TWO.pow(70)), old);
    assertEquals("1.5.0", file.standardVersion());
    assertTrue(file.tree().at("/a").tag().orElseThrow().endsWith("ndarray-1.0.0"));
    assertTrue(file.tree().at("/n").tag().orElseThrow().endsWith("integer-1.0.0"));
    assertTrue(file.tree().at("/n/words").tag().orElseThrow().endsWith("ndarray-1.0.0"));
    NdArray half = NdArray.of(Datatype.of(Kind.FLOAT16), ByteBuffer.allocate(2), 1);
    Refusals.assertUnsupported(
        () -> Written.bytes(Map.of("h", half), old), "/h", "float16", "1.6.0");
  }

  @Test
  void viewsShareTheBlockOfAnArrayThatIsWrittenToo() {
    AsdfFile shared = Written.again(Map.of("all", SIX, "column", SIX.slice(":, 1"), "same", SIX));
    assertEquals(1, shared.blocks().size());
    assertArrayEquals(new int[] {1, 4}, Written.array(shared, "/column").readInts());
    assertSame(shared.tree().at("/all"), shared.tree().at("/same"));
    assertEquals(
        8, Written.again(Map.of("column", SIX.slice(":, 1"))).blocks().get(0).decodedSize());
  }

  @Test
  void masksSurviveEveryStorageAndFilledViewsLoseThem() {
    NdArray masked = SIX.withMask(NdArray.of(new boolean[] {false, true, false}));
    int[] expected = {0, -1, 2, 3, -1, 5};
    for (ArrayStorage storage : List.of(ArrayStorage.INTERNAL, ArrayStorage.INLINE)) {
      AsdfFile file =
          Written.again(Map.of("m", masked, "f", masked.filled(-1)), DEFAULTS.withStorage(storage));
      assertArrayEquals(expected, Written.array(file, "/m").filled(-1).readInts());
      assertArrayEquals(SIX.readInts(), Written.array(file, "/m").unmasked().readInts());
      assertArrayEquals(expected, Written.array(file, "/f").readInts());
    }
  }

  @Test
  void aStructureThatContainsItselfComesBack() {
    List<Object> loop = new ArrayList<>(List.of(7));
    loop.add(loop);
    Node back = Written.again(Map.of("loop", loop)).tree().at("/loop");
    assertSame(back, back.at("/1/1"));
  }

  @Test
  void aProducerIsAskedOnceInOrderAndThreadsChangeNoByte() throws IOException {
    byte[] first = null;
    for (int threads : new int[] {1, 2, 7}) {
      List<Long> starts = new ArrayList<>();
      Path path = folder.resolve(threads + ".asdf");
      Asdf.write(
          Node.of(Map.of("a", counting(700_000, starts))),
          path,
          DEFAULTS.withCodec("zlib:level=1").withThreads(threads));
      assertEquals(starts.stream().distinct().sorted().toList(), starts);
      first = first == null ? Files.readAllBytes(path) : first;
      assertArrayEquals(first, Files.readAllBytes(path));
    }
    assertArrayEquals(
        first,
        Written.bytes(
            Map.of("a", counting(700_000, new ArrayList<>())), DEFAULTS.withCodec("zlib:level=1")));
    assertArrayEquals(
        LongStream.range(0, 700_000).map(i -> i * i).toArray(),
        Written.array(Written.open(first), "/a").readLongs());
  }

  @Test
  void aStreamWithoutChecksumsGetsTheSameBytesAsAFile() throws IOException {
    Node tree = Node.of(Map.of("a", counting(400_000, new ArrayList<>()), "b", SIX));
    Asdf.write(tree, folder.resolve("a.asdf"), DEFAULTS.withChecksums(false));
    assertArrayEquals(
        Files.readAllBytes(folder.resolve("a.asdf")),
        Written.bytes(tree, DEFAULTS.withChecksums(false)));
  }

  @Test
  void aFailingProducerLeavesTheOldFileAndNothingElse() throws IOException {
    Path path = folder.resolve("a.asdf");
    Asdf.write(Node.of(Map.of("a", SIX)), path);
    byte[] before = Files.readAllBytes(path);
    NdArray failing =
        NdArray.produced(
            Datatype.of(Kind.INT8),
            new long[] {9 << 20},
            (start, into) -> Objects.checkIndex(start, 5 << 20));
    assertThrows(
        IndexOutOfBoundsException.class,
        () ->
            Asdf.write(
                Node.of(Map.of("a", SIX, "b", failing)),
                path,
                DEFAULTS.withStorage(ArrayStorage.EXTERNAL)));
    assertArrayEquals(before, Files.readAllBytes(path));
    assertEquals(List.of("a.asdf"), names());
  }

  @Test
  void savingOverTheOpenFileKeepsItsPermissions() throws IOException {
    Path path = folder.resolve("a.asdf");
    Asdf.write(Node.of(Map.of("a", SIX)), path);
    Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rw-r-----"));
    try (AsdfFile file = Asdf.open(path)) {
      Asdf.write(file.tree().with("/meta/note", "x".repeat(999)), path);
    }
    try (AsdfFile file = Asdf.open(path)) {
      assertArrayEquals(SIX.readInts(), Written.array(file, "/a").readInts());
    }
    assertEquals("rw-r-----", PosixFilePermissions.toString(Files.getPosixFilePermissions(path)));
  }

  @Test
  void explodesAndImplodes() throws IOException {
    Path path = folder.resolve("a b.asdf");
    Asdf.write(
        Node.of(Map.of("a", SIX, "row", SIX.slice("1"), "z", NdArray.of(new String[] {"é"}))),
        path,
        DEFAULTS.withStorage(ArrayStorage.EXTERNAL));
    assertEquals(List.of("a b.asdf", "a b0000.asdf", "a b0001.asdf"), names());
    try (AsdfFile file = Asdf.open(path)) {
      assertEquals("a%20b0000.asdf", file.tree().at("/row/source").asString());
      AsdfFile whole = Written.again(file.tree());
      assertEquals(2, whole.blocks().size());
      assertArrayEquals(new int[] {3, 4, 5}, Written.array(whole, "/row").readInts());
    }
  }

  @Test
  void aStreamedArrayGrowsByWholeRows() throws IOException {
    Path path = folder.resolve("log.asdf");
    Asdf.write(
        Node.of(Map.of("log", SIX.slice(":0"), "z", SIX)),
        path,
        DEFAULTS.withStorage("/log", ArrayStorage.STREAMED));
    Asdf.append(path, SIX);
    Files.write(path, new byte[5], StandardOpenOption.APPEND);
    Asdf.append(path, SIX.slice(":1"));
    Refusals.assertMismatch(
        () -> Asdf.append(path, SIX.slice(":, :2")), "/log", "[2, 2]", "[3, 3]");
    try (AsdfFile file = Asdf.open(path)) {
      int[] expected = {0, 1, 2, 3, 4, 5, 0, 1, 2};
      assertArrayEquals(expected, Written.array(file, "/log").readInts());
      AsdfFile added = Written.again(file.tree().with("/more", NdArray.of(new int[] {9})));
      assertTrue(added.blocks().get(2).isStreamed());
      assertArrayEquals(expected, Written.array(added, "/log").readInts());
      AsdfFile compressed = Written.again(file.tree(), DEFAULTS.withCodec("zlib"));
      assertEquals(3, compressed.tree().at("/log/shape/0").asLong());
      assertArrayEquals(expected, Written.array(compressed, "/log").readInts());
    }
  }

  @Test
  void theLongestPointerChoosesTheCodec() {
    Map<String, Object> tree =
        Map.of("a", Map.of("b", NdArray.of(new int[9]), "c", NdArray.of(new int[9])), "d", SIX);
    AsdfFile file = Written.again(tree, DEFAULTS.withCodec("/a/c", "none").withCodec("/a", "zlib"));
    assertEquals(List.of("zlib", "", ""), file.blocks().stream().map(Block::label).toList());
  }

  @Test
  void wrongChoicesListTheRightOnes() {
    Map<String, String> cases =
        Map.of(
            "zip",
            "none, zlib",
            "zlib:lvl=1",
            "it has level",
            "zlib:level=10",
            "0 to 9",
            "none:x",
            "it has none");
    cases.forEach(
        (codec, hint) -> {
          String message =
              assertThrows(
                      IllegalArgumentException.class,
                      () -> Written.bytes(Map.of("a", SIX), DEFAULTS.withCodec(codec)))
                  .getMessage();
          assertTrue(message.contains(hint), message);
        });
    Refusals.assertMismatch(
        () -> Written.bytes(Map.of("a", SIX, "b", 1), DEFAULTS.withCodec("/b", "zlib")),
        "no array",
        "/b");
    assertThrows(IllegalArgumentException.class, () -> Node.of(Map.of(1.5, 1)));
    assertThrows(IllegalArgumentException.class, () -> NdArray.of(new int[5], 2, 3));
  }
}
