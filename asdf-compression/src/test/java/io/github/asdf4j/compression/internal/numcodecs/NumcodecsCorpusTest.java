package io.github.asdf4j.compression.internal.numcodecs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.asdf4j.compression.spi.ChunkFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Every sample decodes to its digest, and filters and checksums give numcodecs' own bytes. */
class NumcodecsCorpusTest {
  private static final Set<String> COMPRESSORS =
      Set.of("blosc", "bz2", "gzip", "lz4", "lzma", "zfpy", "zlib", "zstd");

  @TestFactory
  Stream<DynamicTest> everySample() throws IOException {
    assumeTrue(System.getenv("ASDF_CORPUS") != null, "ASDF_CORPUS is not set");
    Path folder = Path.of(System.getenv("ASDF_CORPUS"), "numcodecs");
    JsonNode expected = new ObjectMapper().readTree(folder.resolve("expected.json").toFile());
    assertTrue(expected.size() > 0, "the corpus lists no sample");
    return expected.properties().stream()
        .map(
            entry ->
                DynamicTest.dynamicTest(
                    entry.getKey(), () -> check(folder, entry.getKey(), entry.getValue())));
  }

  private static void check(Path folder, String name, JsonNode facts)
      throws IOException, NoSuchAlgorithmException {
    Map<String, Object> config = Chunks.config(facts.get("config").toString());
    byte[] encoded = Files.readAllBytes(folder.resolve(name));
    int size = facts.get("decoded_size").asInt();
    byte[] decoded = Chunks.decode(config, ChunkFormat.of("|u1", size), encoded);
    assertEquals(
        facts.get("sha256").asText(),
        HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(decoded)),
        name);
    if (COMPRESSORS.contains(ChunkCodecs.id(config))) {
      return;
    }
    Object dtype = config.getOrDefault("dtype", config.getOrDefault("decode_dtype", "|u1"));
    byte[] plain = decoded;
    if (facts.has("source")) {
      byte[] npy = Files.readAllBytes(folder.resolve(facts.get("source").asText()));
      dtype = new String(npy, ISO_8859_1).replaceFirst("(?s).*?'descr': '([^']+)'.*", "$1");
      plain = Arrays.copyOfRange(npy, npy.length - size, npy.length);
    }
    ChunkFormat element = ChunkFormat.of((String) dtype);
    assertArrayEquals(
        encoded, Chunks.encode(config, element.withShape(size / element.itemSize()), plain), name);
  }
}
