package io.github.asdf4j.api;

import static io.github.asdf4j.api.Refusals.assertMismatch;
import static io.github.asdf4j.api.Refusals.assertRefused;
import static io.github.asdf4j.api.Refusals.assertUnsupported;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.asdf4j.ArrayCursor;
import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfException;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.ReadOptions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/** Files that others wrote, against the values that Python asdf reads from them. */
class PythonFilesTest {
  private static final Path TESTDATA = Path.of(System.getProperty("project.root"), "testdata");
  private static final Set<String> NEED_OTHER_CODECS =
      Set.of("halos.asdf", "particles.asdf", "image.asdf");

  @TestFactory
  Stream<DynamicTest> everyArrayHasPythonsDigest() throws IOException {
    return expectations(TESTDATA).entrySet().stream()
        .filter(entry -> !NEED_OTHER_CODECS.contains(entry.getKey()))
        .map(
            entry ->
                DynamicTest.dynamicTest(
                    entry.getKey(),
                    () ->
                        assertEquals(
                            entry.getValue().get("arrays"),
                            describe(TESTDATA.resolve(entry.getKey())))));
  }

  @ParameterizedTest
  @ValueSource(strings = {"/little", "/big"})
  void typedReadsGiveTheValuesInEitherByteOrder(String order) {
    try (AsdfFile file = open("datatypes.asdf")) {
      Function<String, NdArray> array = name -> file.tree().at(order + "/" + name).asArray();
      assertArrayEquals(new byte[] {0, 1, 100, 126, -128, 127}, array.apply("int8").readBytes());
      assertArrayEquals(new short[] {0, 1, 100, 254, 0, 255}, array.apply("uint8").readShorts());
      assertArrayEquals(new int[] {0, 1, 100, 65534, 0, 65535}, array.apply("uint16").readInts());
      assertArrayEquals(
          new long[] {0, 1, 100, -2, 0, -1}, array.apply("uint64").asSigned().readLongs());
      assertArrayEquals(
          new float[] {-0f, 1.5f, 0x1p-24f, 65504, Float.NEGATIVE_INFINITY, Float.NaN},
          array.apply("float16").readFloats());
      for (String complex : List.of("complex64", "complex128")) {
        assertArrayEquals(
            new double[] {0, 0, 1, 0, 0, 1, 1.5, -2.25, Double.POSITIVE_INFINITY, -1, 1024, 0.125},
            array.apply(complex).readComplex());
      }
      assertArrayEquals(
          new boolean[] {true, false, false, true, true, false},
          array.apply("bool8").readBooleans());
      assertArrayEquals(
          new String[] {"", "a", "full!", "a\0b", "pad ", "yes"},
          array.apply("ascii").readStrings());
      assertArrayEquals(
          new String[] {"", "a", "été", "🔭", "pad ", "星系"}, array.apply("ucs4").readStrings());
    }
  }

  @Test
  void recordFieldsAreViewsWithTheirOwnOrderAndShape() {
    try (AsdfFile file = open("records.asdf")) {
      NdArray stars = file.tree().at("/reversed").asArray();
      assertArrayEquals(new int[] {3, 2, 1}, stars.field("id").readInts());
      assertArrayEquals(new String[] {"Mira", "Deneb", "Vega"}, stars.field("name").readStrings());
      assertArrayEquals(new String[] {"α Cyg"}, stars.slice("1").field("bayer").readStrings());
      NdArray position = stars.field("position");
      assertArrayEquals(new double[] {34.875, 310.375, 279.25}, position.field("ra").readDoubles());
      assertArrayEquals(new float[] {-3, 45.25f, 38.75f}, position.field("dec").readFloats());
      assertArrayEquals(new long[] {3, 2, 2}, stars.field("counts").shape());
      assertArrayEquals(new int[] {-3, 7, 3}, stars.field("counts").slice(":, 1, 0").readInts());
      assertMismatch(() -> stars.field("mass"), "records.asdf", "mass");
      assertMismatch(stars::readInts, "record");
    }
  }

  @Test
  void aMissingCodecFailsOnlyTheReadAndNamesItsModule() {
    try (AsdfFile file = open("halos.asdf")) {
      assertEquals("Example_N6912_L2000", file.tree().at("/header/SimName").asString());
      assertEquals("1.5.0", file.standardVersion());
      NdArray positions = file.arrays().get("/data/x_com");
      assertArrayEquals(new long[] {1000, 3}, positions.shape());
      assertUnsupported(positions::readFloats, "halos.asdf", "blsc", "asdf-compression");
    }
  }

  @Test
  void historyAndTagsOfAnImageAreKept() {
    try (AsdfFile file = open("image.asdf")) {
      assertEquals(List.of("/roman/data", "/roman/dq"), List.copyOf(file.arrays().keySet()));
      assertEquals(
          Optional.of("asdf://stsci.edu/datamodels/roman/tags/wfi_image-1.0.0"),
          file.tree().at("/roman").tag());
      assertEquals(
          Instant.parse("2027-06-02T08:00:00Z"), file.history().get(0).at("/time").asInstant());
    }
  }

  @Test
  void everyBrokenFileOfTheCorpusIsRefusedByName() throws IOException {
    String corpus = System.getenv("ASDF_CORPUS");
    assumeTrue(corpus != null, "ASDF_CORPUS is not set");
    Path folder = Path.of(corpus, "broken");
    var broken = expectations(folder);
    broken.values().removeIf(expected -> expected.containsKey("may_open"));
    assertFalse(broken.isEmpty());
    for (String name : broken.keySet()) {
      assertRefused(AsdfException.class, () -> describe(folder.resolve(name)), name);
    }
  }

  private static AsdfFile open(String name) {
    return Asdf.open(TESTDATA.resolve(name));
  }

  @SuppressWarnings("unchecked") // The layout of expected.json.
  private static Map<String, Map<String, Object>> expectations(Path folder) throws IOException {
    String json = Files.readString(folder.resolve("expected.json"));
    return (Map<String, Map<String, Object>>)
        new Load(LoadSettings.builder().build()).loadFromString(json);
  }

  private static Map<String, Object> describe(Path path) {
    Map<String, Object> arrays = new LinkedHashMap<>();
    try (AsdfFile file = Asdf.open(path, ReadOptions.defaults().withVerify(true))) {
      file.arrays().forEach((pointer, array) -> arrays.put(pointer, describe(array.unmasked())));
    }
    return arrays;
  }

  private static Map<String, Object> describe(NdArray array) {
    ByteArrayOutputStream values = new ByteArrayOutputStream();
    try (ArrayCursor cursor = array.cursor()) {
      while (cursor.remaining() > 0) {
        ByteBuffer batch = cursor.readBatch();
        byte[] bytes = new byte[batch.remaining()];
        batch.get(bytes);
        values.writeBytes(bytes);
      }
    }
    assertArrayEquals(values.toByteArray(), Sample.bytesOf(array));
    return Map.of(
        "shape", Arrays.stream(array.shape()).mapToObj(Math::toIntExact).toList(),
        "datatype", array.datatype().toString(),
        "sha256", HexFormat.of().formatHex(Sample.digest("SHA-256", values.toByteArray())));
  }
}
