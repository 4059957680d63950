package io.github.asdf4j.compression.internal.ncdx;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.compression.Payloads;
import io.github.asdf4j.compression.Written;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds ncdx to files and chunks that other implementations made. */
class NcdxPeersTest {
  private static final int COUNT = 3000;

  @TempDir Path folder;

  @Test
  void theCorpusDecodesToItsDigests() throws IOException, NoSuchAlgorithmException {
    assumeTrue(System.getenv("ASDF_CORPUS") != null, "ASDF_CORPUS is not set");
    Path corpus = Path.of(System.getenv("ASDF_CORPUS"), "ncdx");
    JsonNode expected = new ObjectMapper().readTree(corpus.resolve("expected.json").toFile());
    int checked = 0;
    for (Map.Entry<String, JsonNode> entry : expected.properties()) {
      try (AsdfFile file = Asdf.open(corpus.resolve(entry.getKey()))) {
        for (Map.Entry<String, JsonNode> facts : entry.getValue().get("arrays").properties()) {
          NdArray array = file.tree().at(facts.getKey()).asArray();
          ByteBuffer bytes = ByteBuffer.allocate((int) array.size() * array.datatype().size());
          array.read(0, bytes.order(ByteOrder.LITTLE_ENDIAN));
          assertEquals(
              facts.getValue().get("sha256").asText(),
              HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes.array())),
              entry.getKey() + facts.getKey());
          checked++;
        }
      }
    }
    assertTrue(checked > 0, "the corpus lists no array");
  }

  @Test
  void numcodecsAgreesBothWaysAndTheSchemaHolds() throws IOException, InterruptedException {
    assumeTrue(System.getenv("ASDF_PYTHON") != null, "ASDF_PYTHON is not set");
    List<String> lists = new ArrayList<>(NcdxWriteTest.LOSSLESS_LISTS);
    lists.add("[{'id':'shuffle','elementsize':300}]");
    lists.add("[{'id':'bitround','keepbits':7},{'id':'blosc'}]");
    lists.add("[{'id':'delta','dtype':'<f4'}]");
    lists.add("[{'id':'delta','dtype':'<f4','astype':'<f8'}]");
    float[] values = new float[COUNT];
    Random random = new Random(1);
    ByteBuffer plain = ByteBuffer.allocate(Float.BYTES * COUNT).order(ByteOrder.LITTLE_ENDIAN);
    for (int i = 0; i < COUNT; i++) {
      values[i] = (float) random.nextGaussian();
      plain.putFloat(values[i]);
    }
    Files.write(folder.resolve("plain"), plain.array());
    List<Parts> cases = new ArrayList<>();
    for (String list : lists) {
      Parts ours = Parts.of(new Written(NdArray.of(values), NcdxWriteTest.options(list)).payload());
      Files.writeString(folder.resolve(cases.size() + ".json"), ours.header());
      Files.write(folder.resolve(cases.size() + ".ours"), ours.chunks().get(0));
      cases.add(ours);
    }
    runPython();
    for (int i = 0; i < cases.size(); i++) {
      byte[] expected = Files.readAllBytes(folder.resolve(i + ".decoded"));
      byte[] chunk = Files.readAllBytes(folder.resolve(i + ".theirs"));
      for (Parts parts : List.of(cases.get(i), new Parts(cases.get(i).header(), List.of(chunk)))) {
        assertArrayEquals(
            expected, Payloads.decode("ncdx", parts.payload(), plain.capacity()), lists.get(i));
      }
    }
  }

  private void runPython() throws IOException, InterruptedException {
    Path root = Path.of(System.getProperty("project.root"));
    Process process =
        new ProcessBuilder(
                System.getenv("ASDF_PYTHON"),
                root.resolve("asdf-compression/src/test/python/chains.py").toString(),
                folder.toString(),
                root.resolve("schemas/ncdx-header-1.schema.json").toString())
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertEquals(0, process.waitFor(), output);
  }
}
