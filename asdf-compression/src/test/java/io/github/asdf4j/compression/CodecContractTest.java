package io.github.asdf4j.compression;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.compression.Written.Data;
import io.github.asdf4j.compression.spi.ChunkCodec;
import io.github.asdf4j.internal.concurrent.PooledScratch;
import io.github.asdf4j.spi.BlockCodec;
import java.nio.BufferOverflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * What every chunk codec and every block label must do. All scratch is full of old bytes, which
 * differ from one call to the next.
 */
class CodecContractTest {
  private static final int COUNT = 701;
  private static final int[] ODD_COUNTS = {1, 2, 3, 5, 13, 127, 129, 4097};
  private static final int LONG_COUNT = 70_001;
  private static final int GUARD_BYTES = 64;

  static List<Subject> chunkCodecs() {
    return Subject.chunkCodecs();
  }

  static Stream<Subject> pluggedLabels() {
    return Subject.labels().stream().filter(subject -> !subject.key().equals("zlib"));
  }

  static Stream<Subject> all() {
    return Stream.concat(chunkCodecs().stream(), Subject.labels().stream());
  }

  static Stream<Subject> withLz4() {
    return all().filter(subject -> subject.toString().contains("lz4") && !subject.checksummed());
  }

  @Test
  void noLabelIsLeftOut() {
    List<String> tried = Subject.labels().stream().map(Subject::key).toList();
    for (BlockCodec codec : ServiceLoader.load(BlockCodec.class)) {
      assertTrue(tried.contains(codec.label()), "add " + codec.label() + " to Subject.labels");
    }
  }

  @ParameterizedTest
  @MethodSource("all")
  void oddSizesComeBack(Subject subject) {
    for (Data data : Data.values()) {
      for (int count : ODD_COUNTS) {
        assertComesBack(subject, subject.sample(data, count));
      }
    }
    assertComesBack(subject, subject.sample(Data.MATCHES, LONG_COUNT));
    assertComesBack(subject, subject.sample(Data.NOISE, LONG_COUNT));
  }

  private static void assertComesBack(Subject subject, byte[] plain) {
    byte[] decoded = subject.decode(subject.encode(plain), plain.length);
    if (subject.floats()) {
      assertArrayEquals(Subject.floats(plain), Subject.floats(decoded), 0.001f);
    } else {
      assertArrayEquals(plain, decoded);
    }
  }

  @ParameterizedTest
  @MethodSource("all")
  void oldBytesInBuffersDoNotReachTheOutput(Subject subject) {
    byte[] plain = subject.sample(Data.MATCHES, COUNT);
    byte[] first = subject.encode(plain);
    assertComesBack(subject, subject.sample(Data.NOISE, 3 * COUNT));
    assertArrayEquals(first, subject.encode(plain));
  }

  @ParameterizedTest
  @MethodSource("pluggedLabels")
  void anyRangeDecodes(Subject subject) {
    byte[] plain = subject.sample(Data.MATCHES, 20_001);
    byte[] payload = subject.encode(plain);
    Payloads.assertDecodes(subject.key(), payload, subject.decode(payload, plain.length));
  }

  @ParameterizedTest
  @MethodSource("all")
  void aWrongSizeIsDamage(Subject subject) {
    byte[] encoded = subject.encode(subject.sample(Data.MATCHES, COUNT));
    for (int count : new int[] {1, COUNT - 1, COUNT + 1, 9 * COUNT}) {
      assertThrows(
          DamagedFileException.class, () -> subject.decode(encoded, count * subject.width()));
    }
  }

  @ParameterizedTest
  @MethodSource("chunkCodecs")
  void nothingIsWrittenOutsideASmallBuffer(Subject subject) {
    byte[] encoded = subject.encode(subject.sample(Data.MATCHES, COUNT));
    ChunkCodec.Decoder decoder =
        ServiceLoader.load(ChunkCodec.class).stream()
            .map(ServiceLoader.Provider::get)
            .filter(codec -> codec.id().equals(subject.key()))
            .findFirst()
            .orElseThrow()
            .decoder(Subject.config(subject.key(), subject.setting()));
    int size = (COUNT - 1) * subject.width();
    ByteBuffer guarded = ByteBuffer.allocateDirect(size + 2 * GUARD_BYTES);
    try (PooledScratch scratch = PooledScratch.borrow(ReadOptions.defaults())) {
      ByteBuffer input = ByteBuffer.allocateDirect(encoded.length).put(encoded).flip();
      RuntimeException refusal =
          assertThrows(
              RuntimeException.class,
              () ->
                  decoder.decode(
                      input.order(ByteOrder.LITTLE_ENDIAN),
                      Subject.format(subject.floats(), size),
                      guarded.slice(GUARD_BYTES, size).order(ByteOrder.LITTLE_ENDIAN),
                      scratch));
      assertTrue(
          refusal instanceof DamagedFileException || refusal instanceof BufferOverflowException,
          refusal::toString);
    }
    assertEquals(ByteBuffer.allocate(GUARD_BYTES), guarded.slice(0, GUARD_BYTES));
    assertEquals(ByteBuffer.allocate(GUARD_BYTES), guarded.slice(GUARD_BYTES + size, GUARD_BYTES));
  }

  @ParameterizedTest
  @MethodSource("all")
  void aCutIsNoticed(Subject subject) {
    byte[] plain = subject.sample(Data.MATCHES, COUNT);
    byte[] encoded = subject.encode(plain);
    byte[] whole = subject.decode(encoded, plain.length);
    for (int length = 0; length < encoded.length; length = next(length, encoded.length)) {
      byte[] cut = Arrays.copyOf(encoded, length);
      if (subject.key().equals("zfpy") && length > encoded.length - Long.BYTES) {
        // Only the padding to a whole word may be gone.
        byte[] decoded = decodeOrNull(subject, cut, plain.length);
        assertTrue(decoded == null || Arrays.equals(whole, decoded), "length " + length);
      } else {
        assertThrows(
            DamagedFileException.class,
            () -> subject.decode(cut, plain.length),
            "length " + length);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("all")
  void aFlippedBitFailsInOurTermsOrDecodes(Subject subject) {
    byte[] plain = subject.sample(Data.MATCHES, COUNT);
    byte[] encoded = subject.encode(plain);
    byte[] whole = subject.decode(encoded, plain.length);
    Random random = new Random(2);
    for (int i = 0; i < 400; i++) {
      int bit = i < 256 ? i : random.nextInt(Byte.SIZE * encoded.length);
      byte[] flipped = encoded.clone();
      flipped[bit / Byte.SIZE] ^= (byte) (1 << (bit % Byte.SIZE));
      assertHarmless(subject, flipped, whole, "bit " + bit);
    }
  }

  /** Wherever a format keeps the distance of a match, this sets some to zero. */
  @ParameterizedTest
  @MethodSource("all")
  void zeroedBytesNeverExposeOldOnes(Subject subject) {
    byte[] plain = subject.sample(Data.MATCHES, COUNT);
    byte[] encoded = subject.encode(plain);
    byte[] whole = subject.decode(encoded, plain.length);
    for (int at = 0; at < Math.min(200, encoded.length - 1); at++) {
      byte[] zeroed = encoded.clone();
      Arrays.fill(zeroed, at, at + 2, (byte) 0);
      assertHarmless(subject, zeroed, whole, "byte " + at);
    }
  }

  @ParameterizedTest
  @MethodSource("withLz4")
  void aMatchAtDistanceZeroIsDamage(Subject subject) {
    byte[] plain = ("a".repeat(900) + "b".repeat(12)).getBytes(StandardCharsets.US_ASCII);
    byte[] encoded = subject.encode(plain);
    int match = new String(encoded, StandardCharsets.ISO_8859_1).indexOf("a\1\0");
    assertTrue(match > 0, "a run must be a match at distance 1");
    encoded[match + 1] = 0;
    assertThrows(DamagedFileException.class, () -> subject.decode(encoded, plain.length));
  }

  private static void assertHarmless(Subject subject, byte[] damaged, byte[] whole, String place) {
    byte[] decoded = decodeOrNull(subject, damaged, whole.length);
    if (decoded != null) {
      assertArrayEquals(
          subject.checksummed() ? whole : subject.decode(damaged, whole.length), decoded, place);
    }
  }

  private static byte[] decodeOrNull(Subject subject, byte[] encoded, int size) {
    try {
      return subject.decode(encoded, size);
    } catch (AsdfException e) {
      assertEquals(1, e.getMessage().lines().count());
      return null;
    }
  }

  /** Visits every place near the ends, where the framing is, and some between. */
  private static int next(int at, int length) {
    return at < 40 || at >= length - 40 ? at + 1 : Math.min(at + 37, length - 40);
  }
}
