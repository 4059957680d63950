package io.github.asdf4j.compression;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.compression.internal.common.Buffers;
import io.github.asdf4j.internal.concurrent.PooledScratch;
import io.github.asdf4j.spi.BlockCodec;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.PieceGrid;
import io.github.asdf4j.spi.Pieces;
import io.github.asdf4j.spi.Scratch;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import java.util.ServiceLoader;
import java.util.concurrent.atomic.AtomicInteger;

/** Drives codecs as the library does, and holds them to the contract of {@link Pieces}. */
public final class Payloads {
  private static final AtomicInteger SOILINGS = new AtomicInteger();

  private Payloads() {}

  /** Opens a payload with the installed codec of a label. */
  public static Pieces open(String label, byte[] payload, long size) {
    return open(label, ByteSource.of("test", ByteBuffer.wrap(payload)), size);
  }

  public static Pieces open(String label, ByteSource payload, long size) {
    for (BlockCodec codec : ServiceLoader.load(BlockCodec.class)) {
      if (codec.label().equals(label)) {
        return codec.open(payload, size);
      }
    }
    throw new AssertionError("no codec for " + label);
  }

  public static byte[] decode(String label, byte[] payload, int size) {
    try (Pieces pieces = open(label, payload, size)) {
      assertEquals(size, pieces.grid().size());
      return read(pieces, 0, size);
    }
  }

  /** Reads a range, with scratch that is full of old bytes. */
  public static byte[] read(Pieces pieces, int from, int to) {
    ByteBuffer result = ByteBuffer.allocate(to - from);
    PieceGrid grid = pieces.grid();
    try (PooledScratch scratch = PooledScratch.borrow(ReadOptions.defaults())) {
      while (result.hasRemaining()) {
        long at = from + (long) result.position();
        long piece = grid.cellAt(0, at);
        long start = grid.edge(0, piece);
        long end = Math.min(to, grid.edge(0, piece + 1));
        soil(scratch, (int) Math.min(1 << 16, grid.edge(0, piece + 1) - start));
        pieces.decode(
            piece,
            at - start,
            end - start,
            scratch,
            (offset, run) -> {
              assertEquals(from + (long) result.position(), start + offset);
              result.put(run);
            });
        assertEquals(end - from, result.position());
      }
    }
    return result.array();
  }

  /** Fills the shared buffers, and some more, with other old bytes each time. */
  public static void soil(Scratch scratch, int size, Enum<?>... more) {
    byte[] dirt = new byte[size];
    Arrays.fill(dirt, (byte) SOILINGS.incrementAndGet());
    for (Buffers key : Buffers.values()) {
      scratch.direct(key, size).put(dirt);
      scratch.heap(key, size).put(dirt);
    }
    for (Enum<?> key : more) {
      scratch.direct(key, size).put(dirt);
    }
  }

  /** Checks the whole payload, seeded ranges of it, and wrong claims of its size. */
  public static void assertDecodes(String label, byte[] payload, byte[] plain) {
    assertArrayEquals(plain, decode(label, payload, plain.length));
    Random random = new Random(1);
    try (Pieces pieces = open(label, payload, plain.length)) {
      for (int i = 0; i < 10; i++) {
        int from = random.nextInt(plain.length);
        int to = from + 1 + random.nextInt(plain.length - from);
        assertArrayEquals(Arrays.copyOfRange(plain, from, to), read(pieces, from, to));
      }
    }
    assertThrows(DamagedFileException.class, () -> decode(label, payload, plain.length - 1));
    assertThrows(DamagedFileException.class, () -> decode(label, payload, plain.length + 1));
  }

  /**
   * A cut payload must fail. One with a flipped bit must fail in our terms or decode, and if the
   * format has checksums, decode to the right bytes.
   */
  public static void assertSurvivesDamage(
      String label, byte[] payload, byte[] plain, boolean checksummed) {
    Random random = new Random(2);
    for (int i = 0; i < 30; i++) {
      byte[] cut = Arrays.copyOf(payload, i < 20 ? i : random.nextInt(payload.length));
      assertThrows(DamagedFileException.class, () -> decode(label, cut, plain.length));
    }
    int refused = 0;
    for (int i = 0; i < 400; i++) {
      int bit = i < 200 ? i : random.nextInt(8 * payload.length);
      byte[] flipped = payload.clone();
      flipped[bit / 8] ^= (byte) (1 << (bit % 8));
      try {
        byte[] decoded = decode(label, flipped, plain.length);
        assertTrue(!checksummed || Arrays.equals(plain, decoded), "bit " + bit);
      } catch (AsdfException e) {
        assertEquals(1, e.getMessage().lines().count());
        refused++;
      }
    }
    assertTrue(refused > 0);
  }

  /** Joins parts, each after its big-endian length. */
  public static byte[] prefixed(byte[]... parts) {
    ByteArrayOutputStream payload = new ByteArrayOutputStream();
    for (byte[] part : parts) {
      payload.writeBytes(ByteBuffer.allocate(4).putInt(part.length).array());
      payload.writeBytes(part);
    }
    return payload.toByteArray();
  }

  public static byte[] join(byte[]... parts) {
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    Arrays.stream(parts).forEach(joined::writeBytes);
    return joined.toByteArray();
  }

  public static byte[] hex(String digits) {
    return HexFormat.of().parseHex(digits.replace(" ", ""));
  }

  /** Seeded bytes that compress, with matches near and far. */
  public static byte[] sample(int size) {
    Random random = new Random(size);
    byte[] bytes = new byte[size];
    for (int i = 0; i < size; i++) {
      bytes[i] = (byte) (random.nextInt(9) == 0 ? random.nextInt() : i % 37);
    }
    return bytes;
  }
}
