package io.github.asdf4j.compression.internal.lz4;

import static io.github.asdf4j.compression.Payloads.hex;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.compression.Payloads;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Random;
import net.jpountz.lz4.LZ4Factory;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream.BlockSize;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream.Parameters;
import org.junit.jupiter.api.Test;

class Lz4Test {
  private static byte[] piece(byte[] plain) {
    byte[] size =
        ByteBuffer.allocate(4).order(ByteOrder.LITTLE_ENDIAN).putInt(plain.length).array();
    return Payloads.join(size, LZ4Factory.safeInstance().fastCompressor().compress(plain));
  }

  @Test
  void decodesPiecesOfUnequalSizes() {
    byte[] first = Payloads.sample(5001);
    byte[] second = new byte[900];
    byte[] plain = Payloads.join(first, second);
    byte[] payload = Payloads.prefixed(piece(first), piece(new byte[0]), piece(second));
    assertEquals(2, Payloads.open("lz4", payload, plain.length).grid().cells(0));
    Payloads.assertDecodes("lz4", payload, plain);
    Payloads.assertSurvivesDamage("lz4", payload, plain, false);
  }

  @Test
  void refusesAPieceThatDecodesShort() {
    byte[] payload = Payloads.prefixed(hex("03000000 20 6162"));
    assertEquals(
        "the lz4 data is damaged: it decodes to 2 bytes, but 3 are expected",
        assertThrows(DamagedFileException.class, () -> Payloads.decode("lz4", payload, 3))
            .getMessage());
  }

  @Test
  void matchesReachAcrossShortAndStoredBlocksOnlyWhenLinked() {
    String blocks =
        "03000080 616263 02000080 6465 10000000 01 0500 c0 787878787878787878787878 00000000";
    byte[] linked = hex("502a4d18 01000000 ff 04224d18 4040c0" + blocks);
    Payloads.assertDecodes("lz4f", linked, "abcdeabcdexxxxxxxxxxxx".getBytes(US_ASCII));
    byte[] independent = hex("04224d18 604082" + blocks);
    assertThrows(DamagedFileException.class, () -> Payloads.decode("lz4f", independent, 22));
  }

  @Test
  void decodesLinkedBlocksOfAnotherWriter() throws IOException {
    byte[] noise = new byte[40_000];
    new Random(3).nextBytes(noise);
    byte[] plain = Payloads.join(noise, noise, noise, noise);
    ByteArrayOutputStream payload = new ByteArrayOutputStream();
    try (OutputStream encoder =
        new FramedLZ4CompressorOutputStream(
            payload, new Parameters(BlockSize.K64, true, true, true))) {
      for (int at = 0; at < plain.length; at += 1 << 16) {
        encoder.write(plain, at, Math.min(1 << 16, plain.length - at));
      }
    }
    assertTrue(payload.size() < 2 * noise.length, "the blocks must refer to each other");
    Payloads.assertDecodes("lz4f", payload.toByteArray(), plain);
  }
}
