package io.github.asdf4j.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.ArrayStorage;
import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.Block;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.WriteOptions;
import io.github.asdf4j.interop.Python;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SalvageTest {
  /** A step of 1 tries every byte. */
  private static final int STEP = Integer.getInteger("salvage.step", 97);

  @TempDir Path folder;

  private Run salvage(byte[] damaged, Path output) throws IOException {
    Path input = Files.write(folder.resolve("damaged"), damaged);
    Run run = Run.of("salvage", input, output, "--force");
    assertEquals(0, run.status(), run.err());
    return run;
  }

  /** Whatever is neither null nor masked is what the original holds. */
  private static void assertNothingWrong(Path original, Path saved, Run run, String what) {
    try (AsdfFile good = Asdf.open(original);
        AsdfFile file = Asdf.open(saved, ReadOptions.defaults().withVerify(true))) {
      good.arrays()
          .forEach(
              (pointer, expected) -> {
                Node node = file.tree().at(pointer);
                if (node.isNull()) {
                  assertTrue(run.out().contains(pointer + ": lost"), what);
                } else if (expected.block().filter(Block::isStreamed).isEmpty()) {
                  double[] wanted = expected.readDoubles();
                  boolean[] missing = node.asArray().mask().readBooleans();
                  IntStream.range(0, wanted.length)
                      .filter(i -> missing[i])
                      .forEach(i -> wanted[i] = Double.NaN);
                  assertArrayEquals(wanted, node.asArray().filled(Double.NaN).readDoubles(), what);
                } else {
                  assertTrue(run.out().contains("unverified"), what);
                }
              });
    }
  }

  @Test
  void noCutOrFlipOfAnyEncodingGivesAWrongValue() throws IOException {
    Path saved = folder.resolve("saved.asdf");
    for (String name : Samples.names(Samples.testdata("written"))) {
      Path original = Samples.testdata("written/" + name);
      byte[] bytes = Files.readAllBytes(original);
      int first = new String(bytes, StandardCharsets.ISO_8859_1).indexOf("\323BLK");
      for (int at = first; first > 0 && at < bytes.length; at += STEP * (1 + bytes.length / 2000)) {
        assertNothingWrong(
            original, saved, salvage(Arrays.copyOf(bytes, at), saved), name + " cut at " + at);
        byte[] flipped = bytes.clone();
        flipped[at] = (byte) (flipped[at] ^ (1 << (at % 8)));
        assertNothingWrong(original, saved, salvage(flipped, saved), name + " flipped at " + at);
      }
    }
  }

  private Path triple(WriteOptions options) {
    Map<String, NdArray> arrays = new LinkedHashMap<>();
    for (String name : List.of("a", "b", "c")) {
      arrays.put(
          name, NdArray.of(IntStream.range(0, 100).map(i -> i * name.charAt(0)).toArray(), 10, 10));
    }
    Path path = folder.resolve("triple.asdf");
    Asdf.write(Node.of(arrays), path, options.withReplace(true));
    return path;
  }

  private static int offset(Path path, int block) {
    try (AsdfFile file = Asdf.open(path)) {
      return (int) file.blocks().get(block).offset();
    }
  }

  @Test
  void blocksAfterAWipedOneKeepTheirArrays() throws IOException {
    Path saved = folder.resolve("saved.asdf");
    for (String codec : List.of("none", "zlib")) {
      Path original = triple(WriteOptions.defaults().withCodec(codec));
      for (int block = 0; block < 2; block++) {
        byte[] bytes = Files.readAllBytes(original);
        Arrays.fill(bytes, offset(original, block), offset(original, block + 1), (byte) 0);
        Run indexed = salvage(bytes, saved);
        assertTrue(indexed.out().endsWith("2 of 3 arrays are whole\n"), indexed.out());
        assertNothingWrong(original, saved, indexed, codec);
        int index = new String(bytes, StandardCharsets.ISO_8859_1).indexOf("#ASDF BLOCK");
        Run scanned = salvage(Arrays.copyOf(bytes, index), saved);
        assertTrue(
            scanned.out().contains(codec.equals("none") ? "2 of 3" : "nothing shows which"),
            scanned.out());
        assertNothingWrong(original, saved, scanned, codec);
      }
    }
  }

  @Test
  void masksLostPartsInAFileThatPythonOpens() throws IOException, InterruptedException {
    Path results = Files.createDirectory(folder.resolve("results"));
    Path plain = triple(WriteOptions.defaults());
    byte[] bytes = Files.readAllBytes(plain);
    assertEquals(
        """
        /b: partial: 90 of 100 values are masked, the rest unverified (block 1: the file is truncated)
        /c: lost: block 2 is not found
        1 of 3 arrays are whole
        """,
        salvage(Arrays.copyOf(bytes, offset(plain, 1) + 54 + 42), results.resolve("cut.asdf"))
            .out());
    bytes[offset(plain, 1) + 60] ^= 1;
    assertEquals(
        "/b: lost: block 1: the MD5 checksum does not match\n2 of 3 arrays are whole\n",
        salvage(bytes, results.resolve("flip.asdf")).out());

    Path tiled = triple(WriteOptions.defaults().withCodec("none").withTile(5, 5));
    bytes = Files.readAllBytes(tiled);
    bytes[offset(tiled, 1) - 200] ^= 1;
    Path saved = folder.resolve("saved.asdf");
    Run run = salvage(bytes, saved);
    assertTrue(
        run.out().startsWith("/a: partial: 25 of 100 values are masked, the rest verified"),
        run.out());
    assertNothingWrong(tiled, saved, run, "tiled");
    Python.run("open_all.py", results);
  }

  @Test
  void aLostArrayIsNullUnderEveryAliasAndUntagsItsHolder() throws IOException {
    Path input =
        Samples.file(
            folder,
            "q: !unit/quantity-1.1.0 {unit: m, value: &v !array {source: 0, datatype: int8, shape: [1], byteorder: big}}\nloop: &l [*l, *v]");
    Path saved = folder.resolve("saved.asdf");
    assertTrue(Run.output("salvage", input, saved).contains("/q: untagged"));
    try (AsdfFile file = Asdf.open(saved)) {
      assertTrue(file.tree().at("/loop/0/0/1").isNull());
      assertEquals(Optional.empty(), file.tree().at("/q").tag());
    }
  }

  @Test
  void neverWritesOverItsInput() throws IOException {
    Path input = triple(WriteOptions.defaults().withStorage(ArrayStorage.EXTERNAL));
    for (Path output :
        List.of(
            input,
            folder.resolve("triple0000.asdf"),
            Files.createLink(folder.resolve("hard.asdf"), input),
            Files.createSymbolicLink(folder.resolve("soft.asdf"), input))) {
      Run.of("salvage", input, output, "--force").failed(2, "could lose data");
    }
  }
}
