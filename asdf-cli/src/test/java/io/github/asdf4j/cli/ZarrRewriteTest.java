package io.github.asdf4j.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.asdf4j.ArrayStorage;
import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.WriteOptions;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a Zarr array keeps, and gains, when it is encoded anew. */
class ZarrRewriteTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  @TempDir Path folder;

  /**
   * A file whose array {@code /when} has elements of 8 bytes, with more keys in its description.
   */
  private Path embedded(String zarrayKeys) {
    Path file = folder.resolve("dates.asdf");
    Asdf.write(
        Node.of(Map.of("when", NdArray.of(new long[] {1, 86_400, Long.MIN_VALUE}))),
        file,
        WriteOptions.defaults().withStorage(ArrayStorage.ZARR));
    try (AsdfFile plain = Asdf.open(file)) {
      Node tree = plain.tree().with("/when/note", "mine");
      for (Map.Entry<String, Node> key : Node.fromYaml(zarrayKeys).asMap().entrySet()) {
        tree = tree.with("/when/.zarray/" + key.getKey(), key.getValue());
      }
      Asdf.write(tree, file);
    }
    return file;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "\"<M8[s]\"; \"<M8[s]\"",
        "\">m8[10ms]\"; \"<m8[10ms]\"",
        "[[\"t\", \">M8[D]\", [1]]]; [[\"t\", \"<M8[D]\", [1]]]"
      })
  void aNewCodecKeepsDatesAttributesAndOtherKeys(String dtype, String written) throws IOException {
    Path file = embedded("{dtype: " + dtype + ", attributes: {site: Cerro}}");
    String values = Run.output("get", "--json", file, "/when");
    Run.converted(file, file, "--force", "--codec", "zlib");
    assertEquals(values, Run.output("get", "--json", file, "/when"));
    JsonNode zarray = JSON.readTree(Run.output("get", "--json", file, "/when/.zarray"));
    assertEquals(JSON.readTree(written), zarray.get("dtype"));
    assertEquals("zlib", zarray.at("/compressor/id").asText());
    assertEquals("Cerro", zarray.at("/attributes/site").asText());
    assertEquals("mine\n", Run.output("get", file, "/when/note"));

    Path store = folder.resolve("dates.zarr");
    Run.converted(file, store, "--zarr-format", "2");
    assertEquals(
        JSON.readTree(written), JSON.readTree(store.resolve(".zarray").toFile()).get("dtype"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"{dtype: '<M8[s]'}", "{attributes: {site: Cerro}}"})
  void theOnlyCopyIsNotReplacedByAnNdarrayThatSaysLess(String keys) throws IOException {
    Path file = embedded(keys);
    byte[] before = Files.readAllBytes(file);
    Run.of("convert", file, file, "--force", "--storage", "internal").failed(1, "has no place for");
    assertArrayEquals(before, Files.readAllBytes(file));
    Run copy = Run.of("convert", file, folder.resolve("counts.asdf"), "--storage", "internal");
    assertEquals(0, copy.status(), copy.err());
    assertEquals(
        1, copy.err().lines().filter(line -> line.matches(".*left out the .* /when.*")).count());
  }

  @ParameterizedTest
  @ValueSource(strings = {"none", "blosc", "zstd", "[{\"id\": \"crc32c\"}]"})
  void formatThreeEndsEachChunkInOneCrc(String codec) throws IOException {
    Path store = folder.resolve("out.zarr");
    Run.converted(embedded("{}"), store, "--codec", codec);
    List<String> names =
        JSON.readTree(store.resolve("zarr.json").toFile()).get("codecs").findValuesAsText("name");
    assertEquals(names.size() - 1, names.indexOf("crc32c"));
    byte[] chunk = Files.readAllBytes(store.resolve("c/0"));
    CRC32C crc = new CRC32C();
    crc.update(chunk, 0, chunk.length - Integer.BYTES);
    assertEquals(
        (int) crc.getValue(),
        ByteBuffer.wrap(chunk).order(ByteOrder.LITTLE_ENDIAN).getInt(chunk.length - Integer.BYTES));
  }
}
