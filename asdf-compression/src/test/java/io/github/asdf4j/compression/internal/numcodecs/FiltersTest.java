package io.github.asdf4j.compression.internal.numcodecs;

import static io.github.asdf4j.compression.Payloads.hex;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.asdf4j.MismatchException;
import io.github.asdf4j.compression.spi.ChunkFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FiltersTest {
  @TempDir Path folder;

  @Test
  void numcodecsAgreesForEveryPairOfTypes() throws IOException, InterruptedException {
    assumeTrue(System.getenv("ASDF_PYTHON") != null, "ASDF_PYTHON is not set");
    Path script =
        Path.of(System.getProperty("project.root"), "asdf-compression/src/test/python/filters.py");
    Process process =
        new ProcessBuilder(System.getenv("ASDF_PYTHON"), script.toString(), folder + "/cases")
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertEquals(0, process.waitFor(), output);
    List<String> cases = Files.readAllLines(folder.resolve("cases"));
    assertTrue(cases.size() > 100, output);
    for (String line : cases) {
      String[] parts = line.split("\t", -1);
      Map<String, Object> config = Chunks.config(parts[0]);
      byte[] plain = hex(parts[2]);
      byte[] encoded = hex(parts[3]);
      ChunkFormat element = ChunkFormat.of(parts[1]);
      ChunkFormat format = element.withShape(plain.length / element.itemSize());
      assertArrayEquals(hex(parts[4]), Chunks.decode(config, format, encoded), parts[0]);
      assertArrayEquals(encoded, Chunks.encode(config, format, plain), parts[0]);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      value = {
        "'id':'astype','decode_dtype':'<i2','encode_dtype':'|i1'; <i2; 8000; 128 as |i1",
        "'id':'astype','decode_dtype':'<i8','encode_dtype':'<u8'; <i8; ffffffffffffffff; -1 as <u8",
        "'id':'astype','decode_dtype':'<i4','encode_dtype':'<f4'; <i4; 01000001; 16777217 as <f4",
        "'id':'astype','decode_dtype':'<f4','encode_dtype':'<f2'; <f4; 00008047; 65536.0 as <f2",
        "'id':'astype','decode_dtype':'<f4','encode_dtype':'<i4'; <f4; 0000c07f; NaN as <i4",
        "'id':'quantize','digits':1,'dtype':'<f4','astype':'<f2'; <f4; 00008047; 65536.0 as <f2",
        "'id':'fixedscaleoffset','offset':2,'scale':1,'dtype':'<f4','astype':'|u1'; <f4; 0000803f; 1.0"
      })
  void aValueThatNumPyWouldSpoilIsRefused(String config, String dtype, String value, String words) {
    String message =
        assertThrows(
                MismatchException.class,
                () ->
                    Chunks.encode(
                        Chunks.config("{" + config + "}"), ChunkFormat.of(dtype, 1), hex(value)))
            .getMessage();
    assertTrue(message.contains("cannot store " + words), message);
  }
}
