package io.github.asdf4j.compression.internal.blosc;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.asdf4j.compression.Payloads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class BloscCorpusTest {
  private static final Pattern CHUNK =
      Pattern.compile(
          "\"([^\"]+)\": \\{\"kind\": \"chunk\", \"size\": (\\d+), \"sha256\": \"(\\w+)\"");

  @Test
  void everyChunkDecodesToItsDigest() throws IOException, NoSuchAlgorithmException {
    String corpus = System.getenv("ASDF_CORPUS");
    assumeTrue(corpus != null, "ASDF_CORPUS is not set");
    Path folder = Path.of(corpus, "blosc");
    int checked = 0;
    Matcher entry = CHUNK.matcher(Files.readString(folder.resolve("expected.json")));
    while (entry.find()) {
      byte[] chunk = Files.readAllBytes(folder.resolve(entry.group(1)));
      for (String label : chunk[0] <= 2 ? List.of("blsc", "bls2") : List.of("bls2")) {
        byte[] decoded = Payloads.decode(label, chunk, Integer.parseInt(entry.group(2)));
        byte[] digest = MessageDigest.getInstance("SHA-256").digest(decoded);
        assertEquals(entry.group(3), HexFormat.of().formatHex(digest), entry.group(1));
        checked++;
      }
    }
    assertTrue(checked > 0, "the corpus lists no chunk");
  }
}
