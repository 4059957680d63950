package io.github.asdf4j.compression.internal.blosc;

import static io.github.asdf4j.compression.Written.options;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.compression.Written;
import io.github.asdf4j.compression.Written.Data;
import io.github.asdf4j.compression.internal.blosc.BloscSettings.Shuffle;
import io.github.asdf4j.internal.concurrent.PooledScratch;
import io.github.asdf4j.internal.plugin.CodecChoice;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class BloscEncoderTest {
  private static final List<String> DIALECTS = List.of("abacus", "asdf-compression", "asdf-cxx");

  @Property(tries = 15, seed = "1")
  void everyCodecAndShuffleReadsBack(
      @ForAll Data data, @ForAll @IntRange(min = 1, max = 60_000) int size, @ForAll long seed)
      throws NoSuchAlgorithmException {
    Random random = new Random(seed);
    byte[] plain = data.make(size);
    for (Compressor compressor : Compressor.values()) {
      for (Shuffle shuffle : Shuffle.values()) {
        String dialect = DIALECTS.get(random.nextInt(DIALECTS.size()));
        String codec =
            "blosc:cname=%s,shuffle=%s,clevel=%s,typesize=%s,blocksize=%s"
                .formatted(
                    compressor,
                    shuffle,
                    random.nextInt(10),
                    1 + random.nextInt(random.nextInt(4) == 0 ? 255 : 17),
                    128 + random.nextInt(20_000))
                .toLowerCase(Locale.ROOT);
        String chunks = dialect.equals("abacus") ? ",chunksize=17001" : "";
        new Written(NdArray.of(plain), options(codec + chunks, dialect)).assertHolds("blsc", plain);
      }
    }
  }

  @Property(tries = 100, seed = "2")
  void aChunkInMemoryDecodesInAnyRange(
      @ForAll Data data,
      @ForAll Shuffle shuffle,
      @ForAll @IntRange(max = 30_000) int size,
      @ForAll long seed) {
    Random random = new Random(seed);
    byte[] plain = data.make(size + 3);
    int typeSize = 1 + random.nextInt(20);
    int from = random.nextInt(size + 1);
    ByteBuffer found = ByteBuffer.allocate(random.nextInt(size - from + 1));
    try (PooledScratch scratch = PooledScratch.borrow(ReadOptions.defaults())) {
      BloscSettings settings = new BloscSettings("blosclz", 5, shuffle, 0, 4000, 0);
      ByteBuffer chunk =
          new ChunkEncoder(settings, typeSize, size)
              .whole(ByteBuffer.wrap(plain, 3, size), scratch);
      assertTrue(chunk.remaining() <= size + ChunkHeader.BYTES);
      assertEquals(size, Chunk.of(chunk).size());
      assertEquals(typeSize, Chunk.of(chunk).typeSize());
      Chunk.blosc1(chunk)
          .decodeRange(
              from,
              from + found.limit(),
              scratch,
              (offset, run) -> {
                assertEquals(from + (long) found.position(), offset);
                found.put(run);
              });
    }
    assertEquals(ByteBuffer.wrap(plain, 3 + from, found.limit()), found.flip());
  }

  @Test
  void aChunkWithoutAHeaderIsDamage() {
    assertThrows(DamagedFileException.class, () -> Chunk.of(ByteBuffer.allocate(15)));
  }

  @Property(tries = 200, seed = "3")
  void bitShuffleAppliesToAllButAFewBytes(
      @ForAll @IntRange(min = 1, max = 255) int width,
      @ForAll @IntRange(min = 2040, max = 20_000_000) int size) {
    BloscSettings settings = BloscSettings.parse(new CodecChoice("blosc:shuffle=bit", null));
    ChunkHeader header = new ChunkEncoder(settings, width, size).header();
    assertEquals(0, header.blockSize() % (8 * width));
    assertTrue(header.blockSize() <= BloscSettings.DEFAULT_BLOCK_SIZE);
    int leftover = size % header.blockSize();
    assertTrue(header.bitShuffledElements(leftover) > 0 || leftover < 8 * width * header.blocks());
    assertEquals(0, settings.chunkSizeFor(width) % (8 * width));
  }

  @Test
  void theDefaultsAreFixed() {
    Written written = new Written(NdArray.of(new double[100_000]), options("blosc", "asdf-cxx"));
    assertEquals("blosc zstd shuffle typesize=8", header(written).description());
    assertEquals(512 << 10, header(written).blockSize());
    assertEquals(
        new BloscSettings("zstd", 1, Shuffle.BYTE, 0, 512 << 10, 4 << 20),
        BloscSettings.parse(new CodecChoice("blosc", null)));
  }

  @Test
  void recompressingKeepsTheTypeSizeUnlessOneIsGiven() {
    int[] values = new int[3000];
    Arrays.setAll(values, index -> index / 3);
    Written first = new Written(NdArray.of(values), options("blosc:typesize=12", "abacus"));
    try (AsdfFile file = first.open()) {
      NdArray source = file.tree().at("/data").asArray();
      Written second = new Written(source, options("blosc:cname=lz4", "asdf-cxx"));
      assertEquals(12, header(second).typeSize());
      assertEquals(
          2, header(new Written(source, options("blosc:typesize=2", "asdf-cxx"))).typeSize());
      try (AsdfFile again = second.open()) {
        assertArrayEquals(values, again.tree().at("/data").asArray().readInts());
      }
    }
  }

  @Test
  void elementsTooWideForTheHeaderCountAsBytes() {
    NdArray text = NdArray.of(new String[] {"x".repeat(300), "y"});
    assertEquals(1, header(new Written(text, options("blosc", "asdf-cxx"))).typeSize());
  }

  @Test
  void oneChunkCannotReachTwoGibibytes() {
    NdArray huge =
        NdArray.produced(
            Datatype.of(Datatype.Kind.UINT8),
            new long[] {Integer.MAX_VALUE - 15},
            (start, into) -> fail("the refusal must come before any work"));
    String message =
        assertThrows(
                LimitExceededException.class,
                () -> new Written(huge, options("blosc", "asdf-compression")))
            .getMessage();
    assertTrue(message.contains("2 GiB") && message.contains("abacus"), message);
  }

  private static ChunkHeader header(Written bare) {
    return ChunkHeader.parse(ByteBuffer.wrap(bare.payload()).order(ByteOrder.LITTLE_ENDIAN));
  }
}
