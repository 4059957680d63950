package io.github.asdf4j.compression;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.github.luben.zstd.ZstdInputStream;
import io.github.asdf4j.ArrayStorage;
import io.github.asdf4j.NdArray;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import net.jpountz.lz4.LZ4FrameInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Frames carry their own checksums, and the libraries' readers check them. */
class OwnChecksumsTest {
  private static byte[] decode(String codec, byte[] frame) throws IOException {
    InputStream encoded = new ByteArrayInputStream(frame);
    try (InputStream plain =
        codec.equals("zstd") ? new ZstdInputStream(encoded) : new LZ4FrameInputStream(encoded)) {
      return plain.readAllBytes();
    }
  }

  @ParameterizedTest
  @CsvSource({"zstd, INTERNAL, 2500000", "lz4f, INTERNAL, 2500000", "zstd, ZARR, 5000"})
  void aChangedBitIsNoticed(String codec, ArrayStorage storage, int size) throws IOException {
    // Noise is stored as it is, so nothing but a checksum can show the change.
    byte[] noise = Written.Data.NOISE.make(size);
    byte[] frame =
        new Written(NdArray.of(noise), Written.options(codec, "").withStorage(storage)).payload();
    assertArrayEquals(noise, decode(codec, frame));
    frame[size / 2] ^= 1;
    assertThrows(IOException.class, () -> decode(codec, frame));
  }

  @Test
  void anLz4FrameChecksBothItsBlocksAndItsContent() throws IOException {
    byte[] plain = Written.Data.MATCHES.make(2_500_000);
    byte[] frame = new Written(NdArray.of(plain), Written.options("lz4f", "")).payload();
    assertEquals(0x14, frame[4] & 0x14);
    assertArrayEquals(plain, decode("lz4f", frame));
  }
}
