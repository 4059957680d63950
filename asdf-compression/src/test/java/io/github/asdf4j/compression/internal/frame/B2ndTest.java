package io.github.asdf4j.compression.internal.frame;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.compression.CountingSource;
import io.github.asdf4j.compression.Payloads;
import io.github.asdf4j.internal.file.TaggedStorage;
import io.github.asdf4j.internal.plugin.CodecChoice;
import io.github.asdf4j.spi.ByteSource;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class B2ndTest {
  private static final Pattern ENTRY =
      Pattern.compile(
          "\"([^\"]+)\": \\{\"kind\": \"(frame|b2nd)\", \"size\": (\\d+), \"sha256\": \"(\\w+)\"");

  @TempDir Path folder;

  private static ByteSource source(byte[] file) {
    return ByteSource.of("test", ByteBuffer.wrap(file));
  }

  /** The array, with the bytes of each item as one more axis. */
  private static NdArray bytesOf(ByteSource file) {
    B2ndArray stored = B2ndArray.open(file);
    List<Long> shape = new ArrayList<>(Arrays.stream(stored.shape()).boxed().toList());
    shape.add((long) stored.itemSize());
    Node description = Node.of(Map.of("datatype", "int8", "byteorder", "little", "shape", shape));
    return TaggedStorage.arrayOf(description, stored.pieces(), "test", ReadOptions.defaults());
  }

  private byte[] written(NdArray array, String codec, long... tile) throws IOException {
    Path path = folder.resolve("array.b2nd");
    new B2ndWriter(array, "<i4", new CodecChoice(codec, null, tile))
        .write(path, true, ReadOptions.defaults(), share -> {});
    return Files.readAllBytes(path);
  }

  private static NdArray noise(long... shape) {
    return NdArray.of(new Random(1).ints(B2ndLayout.product(shape), 0, 1000).toArray(), shape);
  }

  private static byte[] plain(NdArray array) {
    ByteBuffer bytes = ByteBuffer.allocate((int) array.size() * array.datatype().size());
    array.read(0, bytes);
    return bytes.array();
  }

  @Test
  void everyFrameAndArrayOfTheCorpusDecodesToItsDigest()
      throws IOException, NoSuchAlgorithmException {
    String corpus = System.getenv("ASDF_CORPUS");
    assumeTrue(corpus != null, "ASDF_CORPUS is not set");
    List<String> faults = new ArrayList<>();
    int checked = 0;
    Matcher entry = ENTRY.matcher(Files.readString(Path.of(corpus, "blosc", "expected.json")));
    for (; entry.find(); checked++) {
      byte[] file = Files.readAllBytes(Path.of(corpus, "blosc", entry.group(1)));
      try {
        byte[] decoded =
            entry.group(2).equals("frame")
                ? Payloads.decode("bls2", file, Integer.parseInt(entry.group(3)))
                : bytesOf(source(file)).readBytes();
        byte[] digest = MessageDigest.getInstance("SHA-256").digest(decoded);
        assertEquals(entry.group(4), HexFormat.of().formatHex(digest));
      } catch (AsdfException | AssertionError e) {
        faults.add(entry.group(1) + ": " + e.getMessage());
      }
    }
    assertEquals("", String.join("\n", faults));
    assertTrue(checked > 0, "the corpus lists no frame");
  }

  @Test
  void slicesOfAnyTilingReadBack() throws IOException {
    Random random = new Random(3);
    for (int round = 0; round < 60; round++) {
      long[] shape = random.longs(1 + round % 4, 1, 15).toArray();
      long[] tile = random.longs(random.nextInt(shape.length + 1), 1, 18).toArray();
      NdArray array = noise(shape);
      NdArray back = bytesOf(source(written(array, "blosc2:blocksize=128", tile)));
      String slice = String.join(",", Arrays.copyOf("1:,::2,2:-1,::-3".split(","), shape.length));
      assertArrayEquals(plain(array), back.readBytes());
      assertArrayEquals(plain(array.slice(slice)), back.slice(slice).readBytes());
    }
  }

  @Test
  void aSliceReadsLittleOfTheFile() throws IOException {
    NdArray array = noise(1000, 1000);
    ByteSource file = source(written(array, "blosc2:blocksize=8k", 250, 250));
    AtomicLong count = new AtomicLong();
    ByteSource counting = new CountingSource(file, count);
    String slice = "495:505,245:255";
    assertArrayEquals(plain(array.slice(slice)), bytesOf(counting).slice(slice).readBytes());
    // The slice touches four of the sixteen chunks, so this needs blocks to be skipped too.
    assertTrue(count.get() < file.size() / 50, count + " of " + file.size());
  }

  @Test
  void cutsAndFlipsFailInOurTerms() throws IOException {
    byte[] file = written(noise(20, 13), "blosc2:blocksize=128", 11, 7);
    for (int length = 0; length < file.length; length += 7) {
      ByteSource cut = source(Arrays.copyOf(file, length));
      assertThrows(DamagedFileException.class, () -> B2ndArray.open(cut));
    }
    int refused = 0;
    for (int bit = 0; bit < 8 * file.length; bit += bit < 8 * 220 ? 1 : 11) {
      byte[] flipped = file.clone();
      flipped[bit / 8] ^= (byte) (1 << (bit % 8));
      try {
        bytesOf(source(flipped)).readBytes();
      } catch (AsdfException e) {
        assertEquals(1, e.getMessage().lines().count());
        refused++;
      }
    }
    assertTrue(refused > 0);
  }
}
