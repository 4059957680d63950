package io.github.asdf4j.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CatalogTest {
  @TempDir Path folder;

  private static Path made(String product) {
    assumeTrue(System.getenv("ASDF_CORPUS") != null, "ASDF_CORPUS is not set");
    return Path.of(System.getenv("ASDF_CORPUS"), "abacus/made/Made_N6912_L2000", product);
  }

  @Test
  void writesHalosOrParticles() throws IOException {
    Path redshift = made("halos/z0.500");
    assertTable("N,id", 108, redshift, "--columns=N,id");
    assertTable("pid,halo", 1602, redshift, "--particles=A,B", "--columns=pid,halo");
    assertTable("pid", 1375, redshift, "--particles=A,B", "--columns=pid", "--no-clean");
    assertTable("pid", 2258, made("slices/z0.500/L0_pack9_pid/slab000.L0.pack9.pid.asdf"));
  }

  @Test
  void namedFilesAreASubset() throws IOException {
    Path sound = Samples.testdata("sim/halos/z0.500/halo_info");
    Path first =
        Files.copy(sound.resolve("halo_info_000.asdf"), folder.resolve("halo_info_000.asdf"));
    Path third =
        Files.copy(sound.resolve("halo_info_001.asdf"), folder.resolve("halo_info_002.asdf"));
    Path named = folder.resolve("named.csv");
    Path whole = folder.resolve("whole.csv");
    Run.of("catalog", folder, named, "--no-clean").failed(1, "halo_info_001.asdf is missing");
    Run.of("catalog", folder).failed(2, "the file to write");
    Run.exported("catalog", first, third, named, "--no-clean");
    Run.exported("catalog", sound, whole, "--no-clean");
    assertEquals(Files.readString(whole), Files.readString(named));
  }

  @Test
  void explainsFailures() throws IOException {
    Path redshift = made("halos/z0.500");
    Path out = folder.resolve("out.csv");
    Run.of("catalog", redshift, out, "--columns=x_con").failed(1, "did you mean x_com");
    Run.of("catalog", redshift, out, "--particles=C").failed(2, "there are A and B");
    Path lone = folder.resolve("halo_info_000.asdf");
    Files.copy(redshift.resolve("halo_info/halo_info_000.asdf"), lone);
    Run.of("catalog", lone, out).failed(1, "--no-clean");
    Files.writeString(out, "kept");
    Run.of("catalog", redshift, out).failed(1, "--force");
    assertEquals("kept", Files.readString(out));
  }

  private void assertTable(String names, int rows, Path input, String... options)
      throws IOException {
    Path out = folder.resolve("out.csv");
    Run.exported(
        Stream.concat(Stream.of("catalog", input, out, "--force"), Stream.of(options)).toArray());
    List<String> lines = Files.readAllLines(out);
    assertEquals(names, lines.get(0).replace("\"", ""));
    assertEquals(rows, lines.size() - 1);
  }
}
