package io.github.asdf4j.compression.internal.lz4;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.internal.concurrent.PooledScratch;
import io.github.asdf4j.spi.ByteSource;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Random sequences that cross both windows in every way, with lz4-java as the oracle. */
class SparseLz4Test {
  private static final int[] LENGTH_BOUNDS = {4, 15, 20, 300, 2000, 70_000, 400_000};
  private static final int[] DISTANCE_BOUNDS = {7, 24, 300, 65_535};

  private static final class Sequences {
    final ByteArrayOutputStream block = new ByteArrayOutputStream();
    final Random random;
    int size;

    Sequences(long seed) {
      random = new Random(seed);
    }

    Sequences add(int literals, int distance, int extraMatch) {
      block.write((Math.min(15, literals) << 4) | Math.min(15, extraMatch));
      literals(literals);
      block.write(distance);
      block.write(distance >> 8);
      more(extraMatch);
      size += extraMatch + 4;
      return this;
    }

    byte[] end(int literals) {
      block.write(Math.min(15, literals) << 4);
      literals(literals);
      return block.toByteArray();
    }

    byte[] fill(int least) {
      int kinds = 1 + random.nextInt(LENGTH_BOUNDS.length);
      while (size < least) {
        int literals = length(kinds) + (size == 0 ? 1 : 0);
        int reach = Math.min(size + literals, DISTANCE_BOUNDS[random.nextInt(4)]);
        add(literals, random.nextInt(4) == 0 ? reach : 1 + random.nextInt(reach), length(kinds));
      }
      return end(12 + length(kinds));
    }

    private int length(int kinds) {
      return random.nextInt(LENGTH_BOUNDS[random.nextInt(kinds)]);
    }

    private void literals(int count) {
      more(count);
      byte[] bytes = new byte[count];
      random.nextBytes(bytes);
      block.writeBytes(bytes);
      size += count;
    }

    private void more(int length) {
      for (int rest = length - 15; rest >= 0; rest -= 255) {
        block.write(Math.min(rest, 255));
      }
    }
  }

  private static byte[] decode(byte[] block, int size, int from, int to) {
    ByteBuffer decoded = ByteBuffer.allocate(to - from);
    try (PooledScratch scratch = PooledScratch.borrow(ReadOptions.defaults())) {
      SparseLz4.decode(
          ByteSource.of("a block", ByteBuffer.wrap(block)),
          size,
          from,
          to,
          scratch,
          (offset, run) -> {
            assertEquals(from + decoded.position(), offset);
            decoded.put(run);
          });
    }
    assertEquals(0, decoded.remaining());
    return decoded.array();
  }

  private static byte[] byLibrary(byte[] block, int size) {
    return LZ4Factory.safeInstance().safeDecompressor().decompress(block, size);
  }

  @Property(tries = 150, seed = "1")
  void anyRangeEqualsTheLibrarys(@ForAll long seed) {
    Sequences made = new Sequences(seed);
    byte[] block = made.fill(made.random.nextInt(900_000));
    byte[] expected = byLibrary(block, made.size);
    assertArrayEquals(expected, decode(block, made.size, 0, made.size));
    int from = made.random.nextInt(made.size);
    int to = from + 1 + made.random.nextInt(made.size - from);
    assertArrayEquals(Arrays.copyOfRange(expected, from, to), decode(block, made.size, from, to));
  }

  @Property(tries = 60, seed = "2")
  void wrongSizeOrCutIsNoticedFromAnyRange(@ForAll long seed) {
    Sequences made = new Sequences(seed);
    byte[] block = made.fill(made.random.nextInt(600_000));
    byte[] cut = Arrays.copyOf(block, made.random.nextInt(block.length));
    assertThrows(DamagedFileException.class, () -> decode(cut, made.size, 0, 1));
    assertThrows(DamagedFileException.class, () -> decode(block, made.size - 1, 0, 1));
    assertThrows(DamagedFileException.class, () -> decode(block, made.size + 1, 0, 1));
  }

  @Property(tries = 2000, seed = "3")
  void changedByteIsRefusedOrReadAsTheLibraryReadsIt(@ForAll long seed) {
    Sequences made = new Sequences(seed);
    while (made.size < 400) {
      made.add(9 + made.random.nextInt(8), 1 + made.random.nextInt(9), made.random.nextInt(18));
    }
    byte[] block = made.end(40);
    block[made.random.nextInt(block.length - 42)] = (byte) made.random.nextInt();
    byte[] ours;
    try {
      ours = decode(block, made.size, 0, made.size);
    } catch (DamagedFileException refused) {
      return;
    }
    try {
      assertArrayEquals(byLibrary(block, made.size), ours);
    } catch (LZ4Exception e) {
      throw new AssertionError("only the library refuses this block", e);
    }
  }

  @Example
  void distanceOfZeroOrBeforeTheStartIsRefused() {
    for (int distance : new int[] {0, 105}) {
      Sequences made = new Sequences(1).add(96, 9, 0).add(4, distance, 0);
      byte[] block = made.end(200);
      assertThrows(DamagedFileException.class, () -> decode(block, made.size, 0, made.size));
    }
  }
}
