package io.github.asdf4j.compression.internal.shuffle;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.internal.concurrent.PooledScratch;
import io.github.asdf4j.spi.Pieces;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import java.util.function.Consumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ShuffleTest {
  @Test
  void everyTypeSizeMatchesTheFormulas() {
    for (int width = 1; width <= 255; width++) {
      check(width, width * 139 + width / 2, width);
      check(width, width * 8, width);
    }
  }

  @Property(tries = 60, seed = "1")
  void blocksOfAnySizeMatchTheFormulas(
      @ForAll @IntRange(min = 1, max = 18) int width,
      @ForAll @IntRange(min = 1, max = 500_000) int size,
      @ForAll long seed) {
    check(width, size, seed);
  }

  @Test
  void theAbacusSizesMatchOverSeveralStrips() {
    for (int width : new int[] {2, 4, 8, 9, 12}) {
      check(width, 600_011, width);
    }
  }

  private static void check(int width, int size, long seed) {
    Random random = new Random(seed);
    byte[] plain = new byte[size];
    random.nextBytes(plain);
    int count = size / width / 8 * 8;
    ByteBuffer bytes = ByteBuffer.wrap(shuffleBytes(plain, width));
    ByteBuffer bits = ByteBuffer.allocateDirect(size).put(0, shuffleBits(plain, width, count));
    try (PooledScratch scratch = PooledScratch.borrow(ReadOptions.defaults())) {
      ByteBuffer coded = ByteBuffer.allocateDirect(size);
      Shuffler.of(scratch).bytes(ByteBuffer.wrap(plain), width, coded);
      assertEquals(bytes, coded);
      Shuffler.of(scratch).bits(ByteBuffer.wrap(plain), width, count, coded);
      assertEquals(bits, coded);
      Unshuffler unshuffler = Unshuffler.of(scratch);
      for (int trial = 0; trial < 4; trial++) {
        int from = trial == 0 ? 0 : random.nextInt(size);
        int to = trial == 0 ? size : from + 1 + random.nextInt(size - from);
        assertGives(plain, from, to, sink -> unshuffler.bytes(bytes, width, from, to, sink));
        assertGives(plain, from, to, sink -> unshuffler.bits(bits, width, count, from, to, sink));
      }
    }
  }

  private static void assertGives(byte[] plain, int from, int to, Consumer<Pieces.Sink> work) {
    ByteBuffer found = ByteBuffer.allocate(to - from);
    work.accept(
        (offset, run) -> {
          assertEquals(from + (long) found.position(), offset);
          found.put(run);
        });
    assertEquals(ByteBuffer.wrap(plain, from, to - from), found.flip());
  }

  private static byte[] shuffleBytes(byte[] plain, int width) {
    byte[] coded = plain.clone();
    int count = plain.length / width;
    for (int at = 0; at < count * width; at++) {
      coded[at % width * count + at / width] = plain[at];
    }
    return coded;
  }

  private static byte[] shuffleBits(byte[] plain, int width, int count) {
    byte[] coded = plain.clone();
    Arrays.fill(coded, 0, count * width, (byte) 0);
    for (int element = 0; element < count; element++) {
      for (int bit = 0; bit < 8 * width; bit++) {
        int value = (plain[element * width + bit / 8] >> (bit % 8)) & 1;
        coded[bit * (count / 8) + element / 8] |= (byte) (value << (element % 8));
      }
    }
    return coded;
  }
}
