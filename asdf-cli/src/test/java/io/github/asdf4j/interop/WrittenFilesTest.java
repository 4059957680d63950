package io.github.asdf4j.interop;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.ArrayStorage;
import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.WriteOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The files that earlier versions wrote must open for ever; see {@code testdata/README.md}. */
class WrittenFilesTest {
  private static final Path FOLDER = Python.ROOT.resolve("testdata/written");
  private static final long[] SHAPE = {20, 50};
  private static final int[] PIXELS = IntStream.range(0, 1000).map(i -> i * i % 97 - i).toArray();
  private static final double[] TIMES = {0.1, -2.5e300, Double.NaN};

  @Test
  void zarrStillOpens() {
    Path path = FOLDER.resolve("zarr.asdf");
    if (Boolean.getBoolean("addWrittenFiles") && Files.notExists(path)) {
      Asdf.write(
          Node.of(Map.of("image", NdArray.of(PIXELS, SHAPE))),
          path,
          WriteOptions.defaults().withStorage(ArrayStorage.ZARR).withTile(16, 48));
    }
    try (AsdfFile file = Asdf.open(path, ReadOptions.defaults().withVerify(true))) {
      assertEquals(5, file.blocks().size());
      NdArray image = file.tree().at("/image").asArray();
      assertArrayEquals(SHAPE, image.shape());
      assertArrayEquals(PIXELS, image.readInts());
    }
  }

  @ParameterizedTest
  @EnumSource
  void stillOpens(Encoding encoding) throws IOException {
    Path path = encoding.in(FOLDER);
    if (Boolean.getBoolean("addWrittenFiles") && Files.notExists(path)) {
      Map<String, Object> tree =
          Map.of("image", NdArray.of(PIXELS, SHAPE), "times", NdArray.of(TIMES), "name", "017");
      Files.createDirectories(FOLDER);
      Asdf.write(Node.of(tree), path, encoding.options.withReplace(false));
    }
    try (AsdfFile file = Asdf.open(path, ReadOptions.defaults().withVerify(true))) {
      encoding.assertUsedIn(file);
      NdArray image = file.tree().at("/image").asArray();
      assertArrayEquals(SHAPE, image.shape());
      assertArrayEquals(PIXELS, image.readInts());
      assertArrayEquals(TIMES, file.tree().at("/times").asArray().readDoubles());
      assertEquals("017", file.tree().at("/name").asString());
    }
  }

  @ParameterizedTest
  @CsvSource({"reversible, 0", "accuracy=0.01, 0.01", "rate=16, 0.01", "precision=20, 0.01"})
  void zfpStillOpens(String mode, double tolerance) {
    Path path = FOLDER.resolve("ncdx-zfp-" + mode.replaceFirst("=.*", "") + ".asdf");
    double[] wave = IntStream.range(0, 1000).mapToDouble(i -> StrictMath.sin(i / 9.0)).toArray();
    if (Boolean.getBoolean("addWrittenFiles") && Files.notExists(path)) {
      Node tree = Node.of(Map.of("wave", NdArray.of(wave, SHAPE)));
      Asdf.write(tree, path, WriteOptions.defaults().withCodec("zfp:" + mode).withTile(16, 48));
    }
    try (AsdfFile file = Asdf.open(path, ReadOptions.defaults().withVerify(true))) {
      NdArray array = file.tree().at("/wave").asArray();
      assertTrue(array.block().orElseThrow().describeCodec().contains("zfp " + mode));
      assertArrayEquals(wave, array.readDoubles(), tolerance);
    }
  }
}
