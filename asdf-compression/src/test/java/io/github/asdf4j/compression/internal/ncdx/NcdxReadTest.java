package io.github.asdf4j.compression.internal.ncdx;

import static io.github.asdf4j.compression.internal.ncdx.NcdxWriteTest.options;
import static io.github.asdf4j.compression.internal.ncdx.Parts.json;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfException;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.compression.CountingSource;
import io.github.asdf4j.compression.Payloads;
import io.github.asdf4j.compression.Written;
import io.github.asdf4j.compression.Written.Data;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Pieces;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class NcdxReadTest {
  private static final String HEADER =
      "{'version':1,'dtype':'|u1','shape':[8],'chunks':[2],'codecs':[]}";
  private static final List<byte[]> CHUNKS =
      List.of(new byte[] {1, 2}, new byte[] {3, 4}, new byte[] {5, 6}, new byte[] {7, 8});

  private static byte[] payload(String old, String replacement) {
    return new Parts(json(HEADER.replace(old, replacement)), CHUNKS).payload();
  }

  private static void assertRefused(
      Class<? extends AsdfException> kind, byte[] payload, String words) {
    String message = assertThrows(kind, () -> Payloads.decode("ncdx", payload, 8)).getMessage();
    assertTrue(message.contains(words), message);
  }

  private static void assertDamaged(byte[] payload, String words) {
    assertRefused(DamagedFileException.class, payload, words);
  }

  @Test
  void aSliceReadsOnlyItsChunks() {
    NdArray image = NdArray.of(Data.NOISE.make(1_000_000), 1000, 1000);
    Written written = new Written(image, options("blosc").withTile(100, 100));
    Parts parts = Parts.of(written.payload());
    int wanted = parts.chunks().get(23).length + parts.chunks().get(33).length;
    AtomicLong count = new AtomicLong();
    ByteSource source =
        new CountingSource(ByteSource.of("test", ByteBuffer.wrap(written.file())), count);
    try (AsdfFile file = Asdf.open(source, ReadOptions.defaults())) {
      NdArray array = file.tree().at("/data").asArray();
      assertEquals(1, file.blocks().size());
      count.set(0);
      assertArrayEquals(
          image.slice("250:350,310:390").readBytes(), array.slice("250:350,310:390").readBytes());
    }
    int headerAndIndex = parts.header().length() + 8 * 100 + 64;
    assertTrue(count.get() >= wanted && count.get() - wanted <= headerAndIndex, count + " bytes");
  }

  @Test
  void manyThreadsReadTheIndexOnce() {
    NdArray image = NdArray.of(Data.NOISE.make(300_000), 300, 1000);
    Written written = new Written(image, options("blosc").withTile(10, 10));
    assertEquals(bytesRead(written, 1), bytesRead(written, 16));
  }

  private static long bytesRead(Written written, int threads) {
    AtomicLong count = new AtomicLong();
    ByteSource source =
        new CountingSource(ByteSource.of("test", ByteBuffer.wrap(written.file())), count);
    try (AsdfFile file = Asdf.open(source, ReadOptions.defaults().withThreads(threads))) {
      file.tree().at("/data").asArray().readBytes();
    }
    return count.get();
  }

  @Test
  void everyChainDecodesAnyRangeAndNoticesDamage() {
    byte[] plain = Data.WALK.make(3000);
    for (String codecs : NcdxWriteTest.LOSSLESS_LISTS) {
      byte[] payload = new Written(NdArray.of(plain), options(codecs).withTile(1100)).payload();
      Payloads.assertDecodes("ncdx", payload, plain);
      Payloads.assertSurvivesDamage("ncdx", payload, plain, true);
    }
  }

  @Test
  void aBadChunkWithAGoodCrcFailsInOurTerms() {
    byte[] plain = Data.WALK.make(600);
    Random random = new Random(1);
    for (String codecs : NcdxWriteTest.LOSSLESS_LISTS) {
      Parts parts = Parts.of(new Written(NdArray.of(plain), options(codecs)).payload());
      byte[] chunk = parts.chunks().get(0);
      for (int length : new int[] {0, 1, 3, 4, 5, chunk.length / 2, chunk.length - 1}) {
        byte[] cut = new Parts(parts.header(), List.of(Arrays.copyOf(chunk, length))).payload();
        assertThrows(
            DamagedFileException.class,
            () -> Payloads.decode("ncdx", cut, 600),
            codecs + " cut to " + length);
      }
      for (int size : new int[] {598, 602}) {
        byte[] resized =
            new Parts(parts.header().replace("[600]", "[" + size + "]"), parts.chunks()).payload();
        assertThrows(
            DamagedFileException.class, () -> Payloads.decode("ncdx", resized, size), codecs);
      }
      for (int i = 0; i < 60; i++) {
        byte[] changed = chunk.clone();
        changed[i < 20 ? i : random.nextInt(chunk.length)] = (byte) random.nextInt();
        try {
          Payloads.decode("ncdx", new Parts(parts.header(), List.of(changed)).payload(), 600);
        } catch (AsdfException e) {
          assertEquals(1, e.getMessage().lines().count());
        }
      }
    }
  }

  @Test
  void everyFlippedBitIsNoticed() {
    byte[] payload = payload("", "");
    assertArrayEquals(new byte[] {1, 2, 3, 4, 5, 6, 7, 8}, Payloads.decode("ncdx", payload, 8));
    for (int bit = 0; bit < 8 * payload.length; bit++) {
      byte[] flipped = payload.clone();
      flipped[bit / 8] ^= (byte) (1 << (bit % 8));
      assertDamaged(flipped, "ncdx");
    }
  }

  @Test
  void aBadCrcSparesTheOtherChunks() {
    byte[] payload = payload("", "");
    payload[payload.length - 4 * Long.BYTES - 1]++;
    assertDamaged(payload, "chunk 3 has the CRC-32C");
    try (Pieces pieces = Payloads.open("ncdx", payload, 8)) {
      assertArrayEquals(new byte[] {1, 2, 3, 4, 5, 6}, Payloads.read(pieces, 0, 6));
    }
  }

  @Test
  void anIndexThatPointsAtAnotherWholeChunkIsRefused() {
    byte[] payload = payload("", "");
    int index = payload.length - 4 * Long.BYTES;
    System.arraycopy(payload, index + 16, payload, index + 8, 16);
    try (Pieces pieces = Payloads.open("ncdx", payload, 8)) {
      assertThrows(DamagedFileException.class, () -> Payloads.read(pieces, 2, 4));
    }
  }

  @Test
  void aLongIndexIsReadInPages() {
    byte[] plain = Data.NOISE.make(4099);
    Written written = new Written(NdArray.of(plain), options("none").withTile(2));
    Payloads.assertDecodes("ncdx", written.payload(), plain);
  }

  @Test
  void aBadHeaderIsRefusedWithItsCause() {
    assertRefused(UnsupportedFeatureException.class, payload(":1,", ":2,"), "version 2");
    assertDamaged(payload(":1,", ":'1',"), "version number");
    assertDamaged(payload("|u1", "float"), "'float' is not a type string");
    assertDamaged(payload("[8]", "[-8]"), "shape");
    assertDamaged(payload("[8]", "[8.5]"), "shape must be a list of integers");
    assertDamaged(payload("[8]", "[9]"), "9");
    assertDamaged(payload("[8]", "[4294967296,4294967296]"), "shape");
    assertDamaged(payload("[2]", "[0]"), "chunks has the length 0");
    assertDamaged(payload("[2]", "[2,2]"), "axes");
    assertDamaged(payload("[2]", "[1]"), "8 chunks");
    assertDamaged(payload("[8],'chunks':[2]", "[2000000000],'chunks':[2000000000]"), "1 GiB");
    assertDamaged(payload("[]", "['zstd']"), "each have an id");
    assertDamaged(payload("[]", "[{'id':'delta'}]"), "dtype");
    assertDamaged(payload("[]", "[],'shape':[8]"), "not valid JSON");
    assertDamaged(payload("[]", "[".repeat(30_000)), "not valid JSON");
    assertDamaged(payload("}", " ".repeat(70_000) + "}"), "at most 65536");
    assertDamaged(new Parts(json(HEADER), Collections.nCopies(4, new byte[3])).payload(), "3");
  }

  @Test
  void aMissingCodecIsRefusedByNameOnlyWhenItIsNeeded() {
    for (String id : List.of("pickle", "vlen-array", "categorize", "imagecodecs_jpeg")) {
      byte[] payload = payload("[]", "[{'id':'" + id + "'},{'id':'zlib'}]");
      try (Pieces pieces = Payloads.open("ncdx", payload, 8)) {
        assertEquals("ncdx " + id + " + zlib", pieces.description());
      }
      assertRefused(UnsupportedFeatureException.class, payload, "'" + id + "'");
    }
  }
}
