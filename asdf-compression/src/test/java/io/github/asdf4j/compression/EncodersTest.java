package io.github.asdf4j.compression;

import static io.github.asdf4j.compression.Written.options;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.NdArray;
import io.github.asdf4j.WriteOptions;
import io.github.asdf4j.compression.Written.Data;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.security.NoSuchAlgorithmException;
import net.jpountz.lz4.LZ4FrameInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class EncodersTest {
  @ParameterizedTest
  @CsvSource({
    "bzip2:level=1, '', bzp2, 500001",
    "lz4, '', lz4, 9000001",
    "lz4f, '', lz4f, 3145728",
    "zstd:level=1, '', zstd, 9000001",
    "blosc, abacus, blsc, 9000001",
    "'blosc:cname=blosclz,typesize=4,chunksize=300k', abacus, blsc, 2000001",
    "'blosc:cname=zlib,shuffle=bit,typesize=12', asdf-compression, blsc, 3000001",
    "'blosc:cname=lz4,typesize=4,blocksize=1k', asdf-cxx, blsc, 3145729",
    "blosc:clevel=0, asdf-cxx, blsc, 2000001"
  })
  void threadsDoNotChangeTheBytes(String codec, String dialect, String label, int size)
      throws NoSuchAlgorithmException {
    byte[] plain = Payloads.join(Data.WALK.make(size / 2), Data.NOISE.make(size - size / 2));
    WriteOptions options = options(codec, dialect);
    Written alone = new Written(NdArray.of(plain), options.withThreads(1));
    alone.assertHolds(label, plain);
    for (int threads : new int[] {2, 5}) {
      assertArrayEquals(
          alone.file(), new Written(NdArray.of(plain), options.withThreads(threads)).file());
    }
  }

  @ParameterizedTest
  @EnumSource
  void bzip2IsOneStream(Data data) throws Exception {
    byte[] plain = data.make(330_000);
    byte[] payload = new Written(NdArray.of(plain), options("bzip2:level=1", "")).payload();
    try (InputStream first =
        new BZip2CompressorInputStream(
            new ByteArrayInputStream(payload), /* decompressConcatenated= */ false)) {
      assertArrayEquals(plain, first.readAllBytes());
    }
  }

  @Test
  void theLibraryReadsOurLz4Frame() throws Exception {
    byte[] plain = Payloads.join(Data.NOISE.make(1 << 20), Data.MATCHES.make(1_100_000));
    byte[] payload = new Written(NdArray.of(plain), options("lz4f", "")).payload();
    try (InputStream frame = new LZ4FrameInputStream(new ByteArrayInputStream(payload), true)) {
      assertArrayEquals(plain, frame.readAllBytes());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "bzip2:level=0 | '' | from 1 to 9",
        "bzip2:clevel=1 | '' | it has level",
        "lz4:mode=fast | '' | it has level, blocksize",
        "lz4:level=13 | '' | from 0 to 12",
        "lz4f:blocksize=1m | '' | it has level",
        "zstd:level=23 | '' | to 22",
        "blosc:level=1 | abacus | cname, clevel, shuffle, typesize, blocksize, chunksize",
        "blosc:cname=gzip | abacus | blosclz, lz4, lz4hc, zlib, zstd",
        "blosc:cname=snappy | abacus | default build",
        "blosc:shuffle=yes | abacus | byte, bit, none",
        "blosc:clevel=10 | abacus | from 0 to 9",
        "blosc:typesize=256 | abacus | from 1 to 255",
        "blosc:blocksize=1 | abacus | from 128 to",
        "blosc:chunksize=1m | asdf-cxx | one chunk",
        "blosc | julia | abacus, asdf-compression, asdf-cxx",
        "bzip | '' | bzip2"
      })
  void aWrongChoiceListsTheRightOnes(String codec, String dialect, String expected) {
    String message =
        assertThrows(
                IllegalArgumentException.class,
                () -> new Written(NdArray.of(new byte[1]), options(codec, dialect)))
            .getMessage();
    assertTrue(message.contains(expected), message);
    assertEquals(1, message.lines().count());
  }
}
