package io.github.asdf4j.compression;

import static org.junit.jupiter.api.Assertions.assertThrows;

import com.github.luben.zstd.ZstdOutputStream;
import io.github.asdf4j.LimitExceededException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32;
import net.jpountz.lz4.LZ4FrameOutputStream;
import net.jpountz.lz4.LZ4FrameOutputStream.BLOCKSIZE;
import net.jpountz.lz4.LZ4FrameOutputStream.FLG;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

class StreamLabelsTest {
  static byte[] encode(String label, byte[] plain) throws IOException {
    ByteArrayOutputStream payload = new ByteArrayOutputStream();
    try (OutputStream encoder =
        switch (label) {
          case "bzp2" -> new BZip2CompressorOutputStream(payload, 1);
          case "xz" -> new XZOutputStream(payload, new LZMA2Options(0));
          case "zstd" -> new ZstdOutputStream(payload).setChecksum(true);
          default ->
              new LZ4FrameOutputStream(
                  payload,
                  BLOCKSIZE.SIZE_64KB,
                  plain.length,
                  FLG.Bits.BLOCK_INDEPENDENCE,
                  FLG.Bits.BLOCK_CHECKSUM,
                  FLG.Bits.CONTENT_CHECKSUM,
                  FLG.Bits.CONTENT_SIZE);
        }) {
      encoder.write(plain);
    }
    return payload.toByteArray();
  }

  @ParameterizedTest
  @ValueSource(strings = {"bzp2", "xz", "zstd", "lz4f", "lz4"})
  void decodesStreamsThatFollowEachOther(String label) throws IOException {
    byte[] first = Payloads.sample(140_000);
    byte[] second = Payloads.sample(999);
    byte[] payload = Payloads.join(encode(label, first), encode(label, second));
    Payloads.assertDecodes(label, payload, Payloads.join(first, second));
  }

  @Test
  void ignoresPaddingAfterTheLastBzip2Stream() throws IOException {
    byte[] plain = Payloads.sample(999);
    Payloads.assertDecodes("bzp2", Payloads.join(encode("bzp2", plain), new byte[7]), plain);
  }

  @Test
  void refusesAnXzDictionaryOfOneGibibyte() throws IOException {
    byte[] payload = encode("xz", new byte[10]);
    // The block header at 12 has the dictionary's size code at 16, and its CRC at 20.
    payload[16] = 36;
    CRC32 crc = new CRC32();
    crc.update(payload, 12, 8);
    ByteBuffer.wrap(payload).order(ByteOrder.LITTLE_ENDIAN).putInt(20, (int) crc.getValue());
    assertThrows(LimitExceededException.class, () -> Payloads.decode("xz", payload, 10));
  }

  @Test
  void refusesAZstdWindowOfOneGibibyte() {
    byte[] payload = Payloads.hex("28b52ffd 00 a0 090000 61");
    assertThrows(LimitExceededException.class, () -> Payloads.decode("zstd", payload, 1));
  }
}
