package io.github.asdf4j.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.asdf4j.interop.Python;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Exchanges directories and embedded arrays with zarr-python. */
class ZarrPeersTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final List<String> CODECS =
      List.of(
          "none",
          "zlib",
          "bzip2",
          "lz4",
          "zstd",
          "blosc:cname=zstd,shuffle=bit",
          "blosc2:cname=lz4,filters=shuffle+bytedelta",
          "[{\"id\":\"gzip\"},{\"id\":\"crc32c\"}]",
          "/in/cube=[{\"id\":\"delta\",\"dtype\":\"<i4\"},{\"id\":\"blosc\"}]");

  @TempDir static Path made;
  @TempDir Path folder;

  @BeforeAll
  static void makeInputs() throws IOException, InterruptedException {
    Python.run("zarr_peer.py", "make", made);
  }

  private String digest(Path store, Object... options) throws IOException {
    Path copy = folder.resolve("copy.asdf");
    Run.converted(Stream.concat(Stream.of(store, copy, "--force"), Stream.of(options)).toArray());
    return JSON.readTree(Run.output("arrays", "--json", "--sha256", copy))
        .at("/arrays/~1data/sha256")
        .asText();
  }

  @Test
  void readsWhatZarrPythonWrites() throws IOException {
    JsonNode cases = JSON.readTree(made.resolve("expected.json").toFile());
    assertFalse(cases.isEmpty());
    for (Map.Entry<String, JsonNode> entry : cases.properties()) {
      Path store = made.resolve(entry.getKey() + ".zarr");
      for (Map.Entry<String, JsonNode> part : entry.getValue().properties()) {
        String found =
            part.getKey().isEmpty() ? digest(store) : digest(store, "--slice", part.getKey());
        assertEquals(part.getValue().asText(), found, entry.getKey() + " " + part.getKey());
      }
      String whole = entry.getValue().get("").asText();
      assertEquals(whole, digest(store, "--storage", "zarr"), entry.getKey());
      for (int format : new int[] {2, 3}) {
        Path again = folder.resolve("again.zarr");
        Run.converted(store, again, "--zarr-format", format, "--force");
        assertEquals(whole, digest(again), entry.getKey());
      }
    }
  }

  @Test
  void readsTheStoresOfTheCorpus() throws IOException {
    assumeTrue(System.getenv("ASDF_CORPUS") != null, "ASDF_CORPUS is not set");
    Path stores = Path.of(System.getenv("ASDF_CORPUS"), "zarr", "v3-stores");
    JsonNode cases = JSON.readTree(stores.resolve("expected.json").toFile());
    assertFalse(cases.isEmpty());
    for (Map.Entry<String, JsonNode> entry : cases.properties()) {
      assertEquals(
          entry.getValue().at("/arrays//sha256").asText(), digest(stores.resolve(entry.getKey())));
    }
  }

  @Test
  void keepsGroupsAndAttributes() throws IOException {
    for (int format : new int[] {2, 3}) {
      Path other = folder.resolve(format + ".zarr");
      Path json = folder.resolve(format + ".json");
      Run.converted(made.resolve("group" + format + ".zarr"), other, "--zarr-format", 5 - format);
      Run.output("convert", other, json);
      assertEquals(
          JSON.readTree(
              """
              {"title": "é", "a": [0, 1, 2, 3, 4], "a_attributes": {"unit": "m"},
               "sub": {"n": [1, 2.5], "b": [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]}}
              """),
          JSON.readTree(json.toFile()));
    }
  }

  @Test
  void zarrPythonReadsWhatWeWrite() throws IOException, InterruptedException {
    Path specimens = made.resolve("specimens.asdf");
    for (int i = 0; i < CODECS.size(); i++) {
      String codec = CODECS.get(i);
      String tile = i % 2 == 0 ? "4,8" : "2,5,64";
      for (int format : new int[] {2, 3}) {
        Path store = folder.resolve(i + "-" + format + ".zarr");
        Run.converted(specimens, store, "--codec", codec, "--tile", tile, "--zarr-format", format);
      }
      Path file = folder.resolve(i + ".asdf");
      String remark =
          Run.converted(
              specimens,
              file,
              "--codec",
              codec,
              "--tile",
              tile,
              "--storage",
              "zarr",
              "--select",
              "/in");
      assertTrue(remark.contains("asdf-zarr"), remark);
    }
    Run.converted(specimens, folder.resolve("default-3.zarr"));
    Run.converted(folder.resolve("1.asdf"), folder.resolve("again.asdf"), "--codec", "lz4");
    Run.converted(folder.resolve("again.asdf"), folder.resolve("part.asdf"), "--select", "/in");
    Path records = made.resolve("records.asdf");
    Run.converted(records, folder.resolve("records.zarr"), "--zarr-format", 2, "--tile", 3);
    Run.converted(records, folder.resolve("records.asdf"), "--storage", "zarr", "--tile", 3);
    Run.of("convert", records, folder.resolve("no.zarr")).failed(1, "only in Zarr format 2");
    Python.run("zarr_peer.py", "check", folder);
  }
}
