package io.github.asdf4j.compression.zfp;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.Datatype.Kind;
import io.github.asdf4j.compression.zfp.Zfp.Order;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class ZfpCorpusTest {
  @TestFactory
  Stream<DynamicTest> everyStreamDecodesToItsDigestAndEncodesToItsBytes() throws IOException {
    String corpus = System.getenv("ASDF_CORPUS");
    assumeTrue(corpus != null, "ASDF_CORPUS is not set");
    Path folder = Path.of(corpus, "zfp");
    JsonNode entries = new ObjectMapper().readTree(folder.resolve("expected.json").toFile());
    assertTrue(entries.size() > 0, "the corpus lists no zfp stream");
    return entries.properties().stream()
        .map(
            e ->
                DynamicTest.dynamicTest(e.getKey(), () -> check(folder, e.getKey(), e.getValue())));
  }

  private static void check(Path folder, String name, JsonNode entry) throws Exception {
    byte[] bytes = Files.readAllBytes(folder.resolve(name));
    ByteBuffer stream = ByteBuffer.wrap(bytes);
    Kind type = Kind.valueOf(entry.get("datatype").asText().toUpperCase(Locale.ROOT));
    Order order = order(entry.path("stream_order"));
    Zfp described = Zfp.of(type, mode(entry), order, longs(entry.get("shape")));
    boolean header = entry.get("header").asBoolean();
    Zfp writer = header ? described : described.withoutHeader();
    Zfp reader = (header ? Zfp.readHeader(stream, order) : writer).withBufferOrder(Order.C);
    assertArrayEquals(described.shape(), reader.shape(), name);
    String digest = entry.get("sha256").asText();
    String encode = entry.get("encode").asText();
    if (encode.equals("prefix")) {
      assertThrows(DamagedFileException.class, () -> reader.decode(stream), name);
      long[] shape = reader.completeShape(bytes.length);
      assertArrayEquals(longs(entry.get("partial_shape")), shape, name);
      ByteBuffer part = Samples.buffer(type, shape);
      reader.decodeRegion(stream, new long[shape.length], shape, part);
      assertEquals(digest, sha256(part), name);
      return;
    }
    int least = entry.get("min_bytes").asInt();
    assertEquals(digest, sha256(reader.decode(stream)), name);
    assertEquals(digest, sha256(reader.decode(stream.slice(0, least))), name);
    assertThrows(DamagedFileException.class, () -> reader.decode(stream.slice(0, least - 1)), name);
    if (Set.of("exact", "wraps").contains(encode)) {
      byte[] input = Files.readAllBytes(folder.resolve(entry.get("input").asText()));
      ByteBuffer values = ByteBuffer.wrap(input).order(ByteOrder.LITTLE_ENDIAN);
      Order inputOrder = order(entry.path("input_order"));
      assertArrayEquals(bytes, writer.withBufferOrder(inputOrder).encode(values), name);
      assertArrayEquals(bytes, reader.withBufferOrder(inputOrder).encode(values), name);
    }
  }

  private static ZfpMode mode(JsonNode entry) {
    JsonNode parameter = entry.get("parameter");
    return switch (entry.get("mode").asText()) {
      case "rate" -> ZfpMode.rate(parameter.asDouble());
      case "precision" -> ZfpMode.precision(parameter.asInt());
      case "accuracy" -> ZfpMode.accuracy(parameter.asDouble());
      case "reversible" -> ZfpMode.reversible();
      default -> {
        int[] limits =
            Arrays.stream(longs(entry.get("limits"))).mapToInt(Math::toIntExact).toArray();
        yield ZfpMode.expert(limits[0], limits[1], limits[2], limits[3]);
      }
    };
  }

  private static Order order(JsonNode letter) {
    return letter.asText().equals("F") ? Order.FORTRAN : Order.C;
  }

  private static long[] longs(JsonNode list) {
    return IntStream.range(0, list.size()).mapToLong(i -> list.get(i).asLong()).toArray();
  }

  private static String sha256(ByteBuffer values) throws NoSuchAlgorithmException {
    return HexFormat.of()
        .formatHex(MessageDigest.getInstance("SHA-256").digest(Samples.bytes(values)));
  }
}
