package io.github.asdf4j.compression;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.asdf4j.NdArray;
import io.github.asdf4j.compression.Written.Data;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Python asdf and the C libraries decode what we write, and c-blosc does not beat its size. */
class PeersDecodeTest {
  @TempDir Path folder;
  private final List<String> cases = new ArrayList<>();

  @Test
  void peersDecodeEveryEncoding() throws IOException, InterruptedException {
    assumeTrue(System.getenv("ASDF_PYTHON") != null, "ASDF_PYTHON is not set");
    byte[] mixed = Payloads.join(Data.WALK.make(1_200_000), Data.NOISE.make(1_100_001));
    for (String codec : List.of("lz4", "lz4:blocksize=64k", "lz4f", "zstd:level=1")) {
      add(mixed, codec, "");
    }
    add(Data.RUNS_OF_FOUR.make(800_000), "bzip2", "");
    add(Data.WALK.make(500_001), "bzip2:level=1", "");
    add(mixed, "blosc:cname=zstd,clevel=0,shuffle=byte,typesize=4", "asdf-cxx");
    add(Data.NOISE.make(1_500_001), "blosc:cname=lz4,clevel=1,shuffle=bit,typesize=9", "asdf-cxx");
    for (String cname : List.of("blosclz", "lz4", "lz4hc", "zlib", "zstd")) {
      for (String shuffle : List.of("none", "byte", "bit")) {
        String codec = "blosc:cname=" + cname + ",shuffle=" + shuffle;
        add(Data.WALK.make(1_200_003), codec + ",clevel=1,typesize=4", "asdf-compression");
        add(Data.WALK.make(300_000), codec + ",clevel=5,typesize=12,chunksize=200k", "abacus");
        add(Data.WALK.make(40_000), codec + ",clevel=9,typesize=8", "abacus");
        add(Data.MATCHES.make(100_001), codec + ",clevel=3,typesize=37", "asdf-cxx");
        add(Data.ZEROS.make(100_000), codec + ",clevel=1,typesize=2", "asdf-cxx");
        add(Data.NOISE.make(7), codec + ",clevel=1,typesize=8", "abacus");
      }
    }
    Files.write(folder.resolve("cases.txt"), cases);
    Path script =
        Path.of(System.getProperty("project.root"), "asdf-compression/src/test/python/decode.py");
    Process process =
        new ProcessBuilder(System.getenv("ASDF_PYTHON"), script.toString(), folder.toString())
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertEquals(0, process.waitFor(), output);
    assertTrue(output.contains("checked " + cases.size()), output);
  }

  private void add(byte[] plain, String codec, String dialect) throws IOException {
    Written written = new Written(NdArray.of(plain), Written.options(codec, dialect));
    Files.write(folder.resolve(cases.size() + ".plain"), plain);
    Files.write(folder.resolve(cases.size() + ".asdf"), written.file());
    Files.write(folder.resolve(cases.size() + ".payload"), written.payload());
    cases.add(codec + " " + dialect);
  }
}
