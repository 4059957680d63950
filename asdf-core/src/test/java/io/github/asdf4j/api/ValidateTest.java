package io.github.asdf4j.api;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.Validation;
import io.github.asdf4j.Validation.Finding;
import io.github.asdf4j.spi.ByteSource;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ValidateTest {
  private static final byte[] DATA = Sample.ints(1, 2, 3);
  private static final Validation CLEAN = new Validation(List.of(), List.of(), List.of());

  private static String array(String key, int block) {
    return "%s: %s{source: %d, datatype: int32, byteorder: little, shape: [3]}\n"
        .formatted(key, Sample.NDARRAY, block);
  }

  private static Validation validate(Sample sample) {
    return Asdf.validate(
        ByteSource.of(Sample.NAME, ByteBuffer.wrap(sample.bytes())), ReadOptions.defaults());
  }

  private static void assertFound(List<Finding> findings, String... starts) {
    assertEquals(starts.length, findings.size(), findings.toString());
    for (int i = 0; i < starts.length; i++) {
      Finding found = findings.get(i);
      assertTrue(found.message().startsWith(starts[i]), found.toString());
      assertEquals(starts[i].startsWith("/") ? starts[i].split(":", -1)[0] : "", found.pointer());
    }
  }

  @Test
  void reportsEveryProblemWithItsPointer() {
    Sample sample =
        Sample.tree(
                array("a", 0) + array("b", 0) + array("c", 1) + array("d", 7) + "e: {$ref: '#/z'}")
            .block(DATA)
            .withChecksumOf(new byte[1])
            .zlib(DATA)
            .withChecksumOf(DATA)
            .block("zlib", DATA, 12);
    assertFound(
        validate(sample).problems(),
        "/d: block 7 is needed",
        "/e: the reference #/z has no target",
        "/a: block 0: checksum mismatch",
        "/b: block 0: checksum mismatch",
        "block 2: the zlib data is damaged");
  }

  @Test
  void checksTheBlocksBeforeACutThatNoArrayMeets() {
    Sample sample = Sample.tree(array("a", 0)).block(DATA).withChecksumOf(new byte[1]).block(DATA);
    assertFound(
        validate(sample.cutTo(sample.length() - 1)).problems(),
        "/a: block 0: checksum mismatch",
        "the file is truncated: block 1");
  }

  @Test
  void checksMasksAndText() {
    String yaml =
        """
        a: !core/ndarray-1.1.0 {data: [1, 2, 3], mask: [true, false]}
        b: !core/ndarray-1.1.0 {source: 0, datatype: [ucs4, 1], byteorder: little, shape: [1]}
        """;
    Validation found = validate(Sample.tree(yaml).block(Sample.ints(0x110000)));
    assertEquals(List.of("/a", "/b"), found.problems().stream().map(Finding::pointer).toList());
  }

  @Test
  void readsASharedBlockOnce() {
    byte[] bytes =
        Sample.tree(array("a", 0) + array("b", 0) + array("c", 0)).block(new byte[1 << 20]).bytes();
    AtomicLong read = new AtomicLong();
    ByteSource counted =
        new ByteSource() {
          @Override
          public String name() {
            return Sample.NAME;
          }

          @Override
          public long size() {
            return bytes.length;
          }

          @Override
          public void read(long offset, ByteBuffer into) {
            read.addAndGet(into.remaining());
            into.put(bytes, (int) offset, into.remaining());
          }
        };
    assertEquals(CLEAN, Asdf.validate(counted, ReadOptions.defaults()));
    assertEquals(1, read.get() >> 20);
  }

  @Test
  void warnsOnceOfEachUnknownTag() {
    Validation found =
        validate(Sample.tree("a: [!x-1.0.0 1, !x-1.0.0 {}]\nb: &b !core/ndarray-1.0.1 [*b]"));
    assertTrue(found.isValid());
    assertFound(
        found.warnings(),
        "/a/0: unknown tag tag:stsci.edu:asdf/x-1.0.0",
        "/b: unknown tag tag:stsci.edu:asdf/core/ndarray-1.0.1");
  }

  private static Sample twoBlocks() {
    return Sample.tree(array("a", 0)).block(DATA).block(DATA);
  }

  @Test
  void warnsOfAStaleIndex() {
    List<Integer> offsets = twoBlocks().blockOffsets();
    assertEquals(CLEAN, validate(twoBlocks().index(offsets)));
    for (List<Integer> stale : List.of(offsets.subList(0, 1), List.of(offsets.get(0), 9))) {
      Validation found = validate(twoBlocks().index(stale));
      assertTrue(found.isValid());
      assertFound(found.warnings(), "the block index is stale");
    }
    assertFound(validate(twoBlocks().text("junk")).warnings(), "the 4 bytes after the last block");
  }

  @Test
  void checksTheFoldersChecksumList(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("a b.asdf"), "#ASDF 1.0.0\n");
    Path list = folder.resolve("checksums.crc32");
    // The first line is what cksum prints.
    Files.writeString(list, "915029980 12 a b.asdf\n1 2 absent.asdf\n");
    assertEquals(CLEAN, Asdf.validate(file, ReadOptions.defaults()));
    Files.writeString(list, "5 12 a b.asdf\n915029980 13 a b.asdf\n");
    assertFound(
        Asdf.validate(file, ReadOptions.defaults()).problems(),
        "checksums.crc32 lists the CRC 5, but the file has 915029980",
        "checksums.crc32 lists 13 bytes, but the file has 12");
  }
}
