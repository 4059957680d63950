package io.github.asdf4j.api;

import static io.github.asdf4j.api.Refusals.assertDamaged;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.Block;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.api.Sample.Field;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class LayoutTest {
  private static final String KEYS = "datatype: int32, byteorder: little, shape: [2]";
  private static final String TREE = "a: " + Sample.NDARRAY + "{source: 1, " + KEYS + "}";
  private static final byte[] DATA = Sample.ints(3, 4);
  private static final ReadOptions VERIFY = ReadOptions.defaults().withVerify(true);

  private static Sample withBlocks(Sample start) {
    return start.block(Sample.ints(1, 2)).block(DATA).block(Sample.ints(5, 6));
  }

  private static void assertReadsBlockOne(Sample sample) {
    assertArrayEquals(new int[] {3, 4}, sample.a().readInts());
  }

  @Test
  void aByteOrderMarkIsSkipped() {
    assertReadsBlockOne(withBlocks(new Sample().text("\ufeff" + Sample.HEADER + TREE + "\n...\n")));
  }

  @Test
  void linesMayEndInCrLf() {
    String text = Sample.HEADER + TREE + "\ntext: |\n  one\n  ...\n...\n";
    Sample sample = withBlocks(new Sample().text(text.replace("\n", "\r\n")));
    assertReadsBlockOne(sample);
    assertEquals("one\n...\n", sample.root().at("/text").asString());
    assertEquals("1.6.0", sample.open().standardVersion());
  }

  @Test
  void theTreeEndsAndTheBlocksStartAtAnyOffset() {
    int bare = Sample.tree(TREE + "\n#").length();
    for (int power = 12; power <= 17; power++) {
      for (int length = (1 << power) - 2; length < (1 << power) + 7; length++) {
        assertReadsBlockOne(withBlocks(Sample.tree(TREE + "\n#" + "x".repeat(length - bare))));
        assertReadsBlockOne(withBlocks(Sample.tree(TREE).raw(new byte[length - 4])));
        assertReadsBlockOne(withBlocks(Sample.tree(TREE).text(" ".repeat(length - bare))));
      }
    }
  }

  @Test
  void onlyALineOfExactlyThreeDotsEndsTheTree() {
    assertEquals(1, new Sample().text(Sample.HEADER + "...x: 1\n...").root().at("/...x").asLong());
  }

  @Test
  void aFileNeedsNoTreeAndNoStandardVersion() {
    AsdfFile file = new Sample().text("#ASDF 1.0.0\n").block(DATA).open();
    assertEquals(Map.of(), file.tree().asMap());
    assertEquals("1.0.0", file.standardVersion());
    assertEquals(1, file.blocks().size());
  }

  @Test
  void spareSpaceAndLongerHeadersAreSkipped() {
    byte[] decoy = {(byte) 0xD3, 'B', 'L', 'K', 0, 48, 0, 0};
    assertReadsBlockOne(
        Sample.tree(TREE).block(decoy).with(Field.ALLOCATED, 16).raw(decoy).block(DATA));
    assertReadsBlockOne(
        Sample.tree(TREE).block(new byte[0]).block(decoy).with(Field.HEADER_SIZE, 56).raw(DATA));
  }

  @Test
  void theIndexIsOnlyAHint() {
    List<Integer> at = withBlocks(Sample.tree(TREE)).blockOffsets();
    List<Integer> shifted = at.stream().map(offset -> offset - 9).toList();
    for (List<Integer> index :
        List.of(
            at, shifted, List.of(at.get(0), at.get(2)), List.of(at.get(1), at.get(0), at.get(2)))) {
      Sample sample = withBlocks(Sample.tree(TREE)).index(index);
      assertReadsBlockOne(sample);
      assertEquals(at, sample.open().blocks().stream().map(block -> (int) block.offset()).toList());
    }
  }

  @Test
  void aNegativeSourceCountsFromTheEnd() {
    assertReadsBlockOne(withBlocks(Sample.tree(TREE.replace("source: 1", "source: -2"))));
  }

  @Test
  void aStreamedBlockHasAsManyRowsAsTheFileHoldsWhole() {
    NdArray rows =
        Sample.array("datatype: int32, shape: ['*', 2], offset: 4")
            .block(new byte[0])
            .with(Field.FLAGS, 1)
            .raw(Sample.ints(0, 1, 2, 3, 4, 5))
            .a();
    assertArrayEquals(new long[] {2, 2}, rows.shape());
    assertArrayEquals(new int[] {1, 2, 3, 4}, rows.readInts());
    assertTrue(rows.block().orElseThrow().isStreamed());
  }

  @Test
  void blockHeadersAreReported() {
    List<Block> blocks =
        Sample.tree(TREE).block(new byte[0]).withChecksumOf(new byte[0]).zlib(DATA).open().blocks();
    assertEquals(Optional.of("d41d8cd98f00b204e9800998ecf8427e"), blocks.get(0).checksum());
    assertEquals("", blocks.get(0).label());
    Block packed = blocks.get(1);
    assertEquals(1, packed.index());
    assertEquals("zlib", packed.label());
    assertEquals(Sample.deflate(DATA).length, packed.storedSize());
    assertEquals(DATA.length, packed.decodedSize());
    assertEquals(Optional.empty(), packed.checksum());
  }

  @Test
  void aChecksumMayCoverStoredBytesDecodedBytesOrNothing() {
    Sample sample = Sample.tree(TREE).block(new byte[0]).zlib(DATA);
    assertArrayEquals(DATA, Sample.bytesOf(sample.a(VERIFY)));
    assertArrayEquals(DATA, Sample.bytesOf(sample.withChecksumOf(DATA).a(VERIFY)));
    assertArrayEquals(DATA, Sample.bytesOf(sample.withChecksumOf(Sample.deflate(DATA)).a(VERIFY)));
  }

  @Test
  void aWrongChecksumFailsEveryReadUnlessVerifyingIsOff() {
    Sample sample = Sample.tree(TREE).block(DATA).block(DATA).withChecksumOf(new byte[1]);
    assertArrayEquals(DATA, Sample.bytesOf(sample.a(ReadOptions.defaults().withVerify(false))));
    NdArray array = sample.a();
    assertDamaged(array::readInts, Sample.NAME, "/a", "block 1", "checksum", "withVerify(false)");
    assertDamaged(() -> array.slice("0").readInts(), "checksum");
  }

  @Test
  void sixteenDigitsZeroMeanNoChecksum() {
    byte[] bytes = Sample.tree(TREE).block(DATA).block(DATA).bytes();
    Arrays.fill(bytes, bytes.length - DATA.length - 16, bytes.length - DATA.length, (byte) '0');
    Sample sample = new Sample().raw(bytes);
    assertReadsBlockOne(sample);
    assertEquals(Optional.empty(), sample.open().blocks().get(1).checksum());
  }
}
