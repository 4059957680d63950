package io.github.asdf4j.compression.internal.frame;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.WriteOptions;
import io.github.asdf4j.compression.Payloads;
import io.github.asdf4j.compression.Written;
import java.nio.ByteBuffer;
import java.security.NoSuchAlgorithmException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The frame dialect of {@code bls2}. */
class FrameTest {
  private static final WriteOptions SMALL_CHUNKS =
      Written.options("blosc2:typesize=4,blocksize=1k,chunksize=4k", "asdf-cxx");

  @ParameterizedTest
  @EnumSource
  void whatIsWrittenReadsBack(Written.Data data) throws NoSuchAlgorithmException {
    for (int size : new int[] {1, 4096, 4097, 50_003}) {
      byte[] plain = data.make(size);
      Written written = new Written(NdArray.of(plain), SMALL_CHUNKS.withThreads(3));
      written.assertHolds("bls2", plain);
      assertEquals('b', written.payload()[2]);
      Payloads.assertDecodes("bls2", written.payload(), plain);
      assertArrayEquals(
          written.file(), new Written(NdArray.of(plain), SMALL_CHUNKS.withThreads(1)).file());
    }
  }

  @Test
  void cutsAndFlipsFailInOurTerms() {
    byte[] plain = Written.Data.WALK.make(10_000);
    byte[] frame = new Written(NdArray.of(plain), SMALL_CHUNKS).payload();
    Payloads.assertSurvivesDamage("bls2", frame, plain, false);
  }

  /** A negative offset counts from the end, where the index of three chunks lies. */
  @ParameterizedTest
  @CsvSource({
    "11, 7fffffff, its header claims",
    "16, 7f, it claims",
    "25, 14, version 4",
    "25, 02, 64 bits",
    "26, 01, sparse",
    "39, ff, its chunks claim",
    "58, 00000800, its index lists 3 chunks",
    "58, 00000fff, chunk 0 decodes to 4096 bytes",
    "-43, ffffff00, chunk 2 starts at",
    "-36, 83, chunk 2 has the unknown special value"
  })
  void damageIsNamed(int offset, String bytes, String cause) {
    byte[] frame = new Written(NdArray.of(Written.Data.WALK.make(10_000)), SMALL_CHUNKS).payload();
    ByteBuffer.wrap(frame).put(Math.floorMod(offset, frame.length), Payloads.hex(bytes));
    String message =
        assertThrows(AsdfException.class, () -> Payloads.decode("bls2", frame, 10_000))
            .getMessage();
    assertTrue(message.contains(cause), message);
  }
}
