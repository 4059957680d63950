package io.github.asdf4j.compression.internal.blosc;

import static io.github.asdf4j.compression.Payloads.hex;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.compression.CountingSource;
import io.github.asdf4j.compression.Payloads;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Pieces;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class BloscCodecTest {
  private static final Path FOLDER =
      Path.of(System.getProperty("project.root"), "testdata", "blosc");

  static List<String> chunks() throws IOException {
    try (Stream<Path> files = Files.list(FOLDER)) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> name.endsWith(".chunk"))
          .sorted()
          .toList();
    }
  }

  private static byte[] load(String name) throws IOException {
    return Files.readAllBytes(FOLDER.resolve(name));
  }

  private static byte[] plain(byte[] chunk) throws IOException {
    return Arrays.copyOf(
        load("plain.bin"), ByteBuffer.wrap(chunk).order(ByteOrder.LITTLE_ENDIAN).getInt(4));
  }

  /** A chunk of one unshuffled block of one stream. */
  private static byte[] chunkOf(StreamCodec codec, int size, byte[] stream) {
    ByteBuffer chunk = ByteBuffer.allocate(24 + stream.length).order(ByteOrder.LITTLE_ENDIAN);
    chunk.put(hex("0201")).put((byte) (codec.number << 5)).put((byte) 1);
    chunk.putInt(size).putInt(size).putInt(chunk.capacity());
    return chunk.putInt(20).putInt(stream.length).put(stream).array();
  }

  @ParameterizedTest
  @MethodSource("chunks")
  void decodesBothDialects(String name) throws IOException {
    byte[] chunk = load(name);
    byte[] stored = load("stored.chunk");
    Payloads.assertDecodes("blsc", chunk, plain(chunk));
    Payloads.assertDecodes(
        "blsc",
        Payloads.prefixed(chunk, stored, chunk),
        Payloads.join(plain(chunk), plain(stored), plain(chunk)));
  }

  @ParameterizedTest
  @MethodSource("chunks")
  void damageGivesOnlyOurExceptions(String name) throws IOException {
    byte[] chunk = load(name);
    Payloads.assertSurvivesDamage("blsc", chunk, plain(chunk), false);
    Payloads.assertSurvivesDamage("blsc", Payloads.prefixed(chunk), plain(chunk), false);
  }

  @ParameterizedTest
  @CsvSource({
    "BLOSCLZ, 20 61 20 00, decodes to 4 bytes",
    "BLOSCLZ, 20 61 20 01, distance 2",
    "BLOSCLZ, 20 61 e0 00 00, match of 9 bytes",
    "SNAPPY, 08 00 61 0d 00, distance 0",
    "SNAPPY, 08 00 61 01 01, decodes to 5 bytes",
    "SNAPPY, 08 fc ffffffff, literals",
    "LZ4, 20 6162, decodes to 2 bytes",
    "ZLIB, 789c4b040000620062, decodes to 1 bytes",
    "ZSTD, 28b52ffd 20 01 090000 61, decodes to 1 bytes"
  })
  void refusesAStreamThatDoesNotFillItsBlock(StreamCodec codec, String stream, String reason) {
    byte[] chunk = chunkOf(codec, 8, hex(stream));
    String message =
        assertThrows(DamagedFileException.class, () -> Payloads.decode("blsc", chunk, 8))
            .getMessage();
    assertTrue(message.contains(reason), message);
  }

  @Test
  void namesBlosc2() throws IOException {
    byte[] chunk = load("stored.chunk");
    chunk[0] = 5;
    assertEquals(
        "the chunk is Blosc2 (version 5), where Blosc1 is expected",
        assertThrows(UnsupportedFeatureException.class, () -> Payloads.open("blsc", chunk, 700))
            .getMessage());
  }

  @Test
  void readsOnlyHeadersToOpenAndOnlyTheWantedPartOfAStoredChunk() throws IOException {
    byte[] stored = load("stored.chunk");
    byte[] payload = Payloads.prefixed(stored, load("zstd-bitshuffle-t12.chunk"));
    AtomicLong count = new AtomicLong();
    ByteSource source = new CountingSource(ByteSource.of("test", ByteBuffer.wrap(payload)), count);
    try (Pieces pieces = Payloads.open("blsc", source, 6700)) {
      assertEquals("blosc zstd bitshuffle typesize=12", pieces.description());
      assertEquals(4, pieces.grid().cells(0));
      assertEquals(16 + 2 * 20, count.get());
      count.set(0);
      assertArrayEquals(
          Arrays.copyOfRange(plain(stored), 100, 110), Payloads.read(pieces, 100, 110));
      assertEquals(10, count.get());
    }
  }
}
