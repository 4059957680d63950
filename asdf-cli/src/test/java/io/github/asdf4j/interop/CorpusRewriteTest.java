package io.github.asdf4j.interop;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.asdf4j.ArrayStorage;
import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.Block;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.WriteOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Rewrites every file of the corpus in each way, for us and for Python to read back. */
class CorpusRewriteTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final WriteOptions KEEP = WriteOptions.defaults();
  private static final WriteOptions ZLIB = KEEP.withCodec("zlib:level=1");
  private static final long MOST_INLINE_BYTES = 16_384;
  private static final String DAMAGED = "real/asdf-python/block0.asdf";

  @TempDir static Path scratch;
  private static final Map<String, List<String>> REWRITES = new TreeMap<>();
  private static final List<String> FAULTS = new ArrayList<>();
  private static final List<String> WRONG_CHECKSUMS = new ArrayList<>();

  @BeforeAll
  static void rewriteTheCorpus() throws IOException {
    if (System.getenv("ASDF_CORPUS") == null) {
      return;
    }
    for (String name : List.of("standard", "edge", "abacus", "real")) {
      Path folder = Path.of(System.getenv("ASDF_CORPUS"), name);
      // Rewrites go beside a copy, so that relative references keep their spelling.
      copyFiles(folder, scratch.resolve(name));
      for (var entry : JSON.readTree(folder.resolve("expected.json").toFile()).properties()) {
        String file = name + "/" + entry.getKey();
        REWRITES.put(file, new ArrayList<>());
        try {
          rewrite(file);
        } catch (AssertionError | RuntimeException e) {
          FAULTS.add(file + " after " + REWRITES.get(file) + ": " + e);
        }
      }
    }
  }

  @BeforeEach
  void needsTheCorpus() {
    assumeTrue(System.getenv("ASDF_CORPUS") != null, "ASDF_CORPUS is not set");
  }

  @Test
  void everyFileSurvives() {
    assertFalse(REWRITES.isEmpty());
    assertEquals("", String.join("\n", FAULTS));
  }

  @Test
  void onlyTheWrongChecksumStopsReencoding() {
    assertEquals(List.of(DAMAGED), WRONG_CHECKSUMS);
  }

  @Test
  void pythonReadsEachRewriteAsItReadsTheOriginal() throws IOException, InterruptedException {
    Path list = scratch.resolve("rewrites.json");
    JSON.writeValue(list.toFile(), REWRITES);
    Python.run("compare_rewrites.py", list);
  }

  private static void copyFiles(Path from, Path to) throws IOException {
    try (Stream<Path> files = Files.walk(from)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path copy = to.resolve(from.relativize(file));
        Files.createDirectories(copy.getParent());
        Files.copy(file, copy);
      }
    }
  }

  private static ReadOptions reading(String name) {
    return ReadOptions.defaults().withVerify(!name.equals(DAMAGED));
  }

  private static void rewrite(String name) {
    try (AsdfFile original = Asdf.open(scratch.resolve(name), reading(name))) {
      try (AsdfFile copy = written(original, name, "copied", KEEP)) {
        SameTree.assertExactly(original.tree(), copy.tree());
        assertEquals(original.standardVersion(), copy.standardVersion());
        List<String> blocks = blockHeaders(original);
        assertEquals(blocks, blockHeaders(copy).subList(0, blocks.size()));
      }
      boolean verify = reencodes(original, name);
      WriteOptions options = KEEP.withVerify(verify);
      try (AsdfFile encoded = written(original, name, "encoded", ZLIB.withVerify(verify))) {
        SameTree.assertApartFromStorage(original.tree(), encoded.tree());
        for (Block block : encoded.blocks()) {
          assertTrue(block.label().equals("zlib") || block.decodedSize() == 0, block.label());
        }
      }
      if (!original.arrays().isEmpty()) {
        // Small tiles suit these small files, which have the odd layouts.
        if (name.startsWith("standard/") || name.startsWith("edge/")) {
          tile(original, name, options);
        }
        explodeAndImplode(original, name, options);
        inline(original, name, options);
      }
    }
  }

  /** Whether the checksums allow it. A refusal leaves no file. */
  private static boolean reencodes(AsdfFile original, String name) {
    Path path = scratch.resolve(name + ".verified.asdf");
    try {
      Asdf.write(original.tree(), path, KEEP.withCodec("none"));
      return true;
    } catch (DamagedFileException e) {
      assertTrue(e.getMessage().matches("(?s).*(MD5|checksum).*"), e.getMessage());
      assertFalse(Files.exists(path));
      WRONG_CHECKSUMS.add(name);
      return false;
    }
  }

  private static void tile(AsdfFile original, String name, WriteOptions options) {
    try (AsdfFile tiled =
        written(original, name, "tiled", options.withCodec("blosc").withTile(3, 50))) {
      SameTree.assertApartFromStorage(original.tree(), tiled.tree());
    }
  }

  private static void explodeAndImplode(AsdfFile original, String name, WriteOptions options) {
    try (AsdfFile exploded =
            written(original, name, "exploded", options.withStorage(ArrayStorage.EXTERNAL));
        AsdfFile imploded =
            written(exploded, name, "imploded", options.withStorage(ArrayStorage.INTERNAL))) {
      SameTree.assertApartFromStorage(original.tree(), exploded.tree());
      SameTree.assertApartFromStorage(original.tree(), imploded.tree());
      for (String pointer : original.arrays().keySet()) {
        assertTrue(exploded.tree().at(pointer + "/source").asString().endsWith(".asdf"), pointer);
        assertTrue(imploded.tree().at(pointer + "/source").asLong() < imploded.blocks().size());
      }
    }
  }

  private static void inline(AsdfFile original, String name, WriteOptions options) {
    long bytes =
        original.arrays().values().stream().mapToLong(a -> a.size() * a.datatype().size()).sum();
    if (bytes <= MOST_INLINE_BYTES) {
      try (AsdfFile inlined =
          written(original, name, "inlined", options.withStorage(ArrayStorage.INLINE))) {
        SameTree.assertApartFromStorage(original.tree(), inlined.tree());
        for (NdArray array : inlined.arrays().values()) {
          assertTrue(array.block().isEmpty() || array.shape().length == 0);
        }
      } catch (UnsupportedFeatureException e) {
        // Python could not read such values from the tree.
        assertTrue(e.getMessage().matches(".*(past int64,|not ASCII) cannot be inline.*"), name);
      }
    }
  }

  private static AsdfFile written(AsdfFile source, String name, String way, WriteOptions options) {
    Path path = scratch.resolve(name + "." + way + ".asdf");
    Asdf.write(source.tree(), path, options);
    REWRITES.get(name).add(way);
    return Asdf.open(path, reading(name));
  }

  private static List<String> blockHeaders(AsdfFile file) {
    return file.blocks().stream()
        .map(b -> List.of(b.label(), b.storedSize(), b.decodedSize(), b.isStreamed(), b.checksum()))
        .map(Object::toString)
        .toList();
  }
}
