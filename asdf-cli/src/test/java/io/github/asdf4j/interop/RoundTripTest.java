package io.github.asdf4j.interop;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.asdf4j.cli.Run;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Random tables and images go through every output format. Each must come back equal, or what is
 * absent must have been named, or it must have been refused. Python makes them and reads them back.
 */
class RoundTripTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String SEED = System.getProperty("asdf.seed", "1");

  @Test
  void everyOutputIsEqualOrSaysWhatItLacks(@TempDir Path folder)
      throws IOException, InterruptedException {
    Python.run("round_trip.py", "make", folder, SEED);
    File list = folder.resolve("conversions.json").toFile();
    JsonNode conversions = JSON.readTree(list);
    for (JsonNode conversion : conversions) {
      List<Object> words = new ArrayList<>(List.of("convert"));
      conversion.get("arguments").forEach(word -> words.add(word.asText()));
      Run run = Run.of(words.toArray());
      ((ObjectNode) conversion).put("status", run.status()).put("said", run.err());
      String output = words.get(2).toString();
      if (output.endsWith(".zfp") && run.status() == 0) {
        // This Python has no reader of zfp. Other tests hold our streams to libzfp's bytes.
        Run.of("convert", output, output.replaceFirst("zfp$", "back.npy"));
      }
    }
    JSON.writeValue(list, conversions);
    Python.run("round_trip.py", "check", folder, SEED);
  }
}
