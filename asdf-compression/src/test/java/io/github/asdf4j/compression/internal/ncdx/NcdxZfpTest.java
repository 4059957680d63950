package io.github.asdf4j.compression.internal.ncdx;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.WriteOptions;
import io.github.asdf4j.compression.Written;
import io.github.asdf4j.compression.spi.ChunkFormat;
import java.util.Arrays;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NcdxZfpTest {
  private static WriteOptions codec(String codec) {
    return WriteOptions.defaults().withCodec(codec);
  }

  private static <T> T reread(NdArray array, WriteOptions options, Function<NdArray, T> read) {
    try (AsdfFile file = new Written(array, options).open()) {
      return read.apply(file.tree().at("/data").asArray());
    }
  }

  private static long[] lengths(String text) {
    return Arrays.stream(text.split(" "))
        .filter(n -> !n.isEmpty())
        .mapToLong(Long::parseLong)
        .toArray();
  }

  @ParameterizedTest
  @CsvSource({
    "256 256 256, '', 256 256 256, 4 256 256",
    "4088 4088, '', 4088 4088, 64 4088",
    "1000000 3, '', 1000000 3, 87380 3",
    "1 9 1 7, '', 9 7, 9 7",
    "2 2 2 100000, '', 2 2 2 100000, 2 2 2 4096",
    "2 3 4 5 6 7, '', 24 5 6 7, 24 5 6 7",
    "10 100 100, 32 32, 10 100 100, 4 32 32",
    "1 100 100, 32 32, 100 100, 32 32",
    "1 1, 8, 1, 1"
  })
  void chunksAreWholeBlocksOfAtMostFourAxes(String shape, String tile, String seen, String chunks) {
    Tiling tiling = ZfpTiling.of(ChunkFormat.of("<f4", lengths(shape)), lengths(tile));
    assertArrayEquals(lengths(seen), tiling.whole().shape());
    assertArrayEquals(lengths(chunks), tiling.chunks());
  }

  @ParameterizedTest
  @ValueSource(strings = {"720", "1 720", "24 30", "8 9 10", "4 5 6 6", "2 3 4 5 6"})
  void anyRankKeepsTheAccuracy(String shape) {
    double[] values = new Random(1).doubles(720).toArray();
    for (WriteOptions options :
        new WriteOptions[] {codec("zfp:accuracy=0.01"), codec("zfp:accuracy=0.01").withTile(5)}) {
      double[] found = reread(NdArray.of(values, lengths(shape)), options, NdArray::readDoubles);
      assertArrayEquals(values, found, 0.01);
      assertTrue(!Arrays.equals(values, found), "the codec must have been used");
    }
  }

  @Test
  void onlyAChunkThatMissesTheAccuracyIsStoredExactly() {
    float[] values = {1e30f, 1.2345f, 2.3456f, 3.4567f, 0.1234f, 0.2345f, 0.3456f, 0.4567f};
    float[] found =
        reread(NdArray.of(values), codec("zfp:accuracy=0.01").withTile(4), NdArray::readFloats);
    assertArrayEquals(values, found, 0.01f);
    assertArrayEquals(Arrays.copyOf(values, 4), Arrays.copyOf(found, 4));
    assertTrue(!Arrays.equals(values, found), "the second chunk must be lossy");
  }

  @Test
  void integersAreTouchedOnlyByTheirOwnPointer() {
    int[] values = {1, 2, 4, 7};
    Function<NdArray, String> label = array -> array.block().orElseThrow().label();
    assertEquals("", reread(NdArray.of(values), codec("zfp:rate=8"), label));
    assertEquals("ncdx", reread(NdArray.of(values), codec("zfp:reversible"), label));
    WriteOptions named = WriteOptions.defaults().withCodec("/data", "zfp:accuracy=0.5");
    assertEquals("ncdx", reread(NdArray.of(values), named, label));
    // libzfp would give 0, 2, 4, 6.
    assertArrayEquals(values, reread(NdArray.of(values), named, NdArray::readInts));
  }

  @ParameterizedTest
  @ValueSource(doubles = {Double.NaN, Double.NEGATIVE_INFINITY})
  void onlyReversibleModeTakesWhatIsNotFinite(double special) {
    double[] values = {1, special, -0.0};
    for (String mode : new String[] {"accuracy=1", "rate=16", "precision=20"}) {
      String message =
          assertThrows(
                  MismatchException.class,
                  () -> new Written(NdArray.of(values), codec("zfp:" + mode)))
              .getMessage();
      assertTrue(message.contains("reversible"), message);
    }
    assertArrayEquals(
        values, reread(NdArray.of(values), codec("zfp:reversible"), NdArray::readDoubles));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "zfp | needs one mode",
        "zfp:rate=8,accuracy=1 | needs one mode",
        "zfp:reversible=no | needs one mode",
        "zfp:tolerance=1 | accuracy, rate, precision, reversible",
        "zfp:accuracy=small | must be a number",
        "zfp:accuracy=-1 | not negative",
        "zfp:rate=65 | at most 64",
        "zfp:precision=0 | from 1 to 64",
        "[{\"id\":\"zfpy\",\"rate\":8}] | must be 2 to go with rate",
        "[{\"id\":\"zlib\"},{\"id\":\"zfpy\"}] | first"
      })
  void aWrongChoiceSaysWhatIsRight(String choice, String words) {
    String message =
        assertThrows(
                IllegalArgumentException.class,
                () -> new Written(NdArray.of(new float[1]), codec(choice)))
            .getMessage();
    assertTrue(message.contains(words), message);
  }
}
