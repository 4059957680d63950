package io.github.asdf4j.astro;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.astro.AbacusCatalog.Options;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Folders, faults, and catalogues that are too long for one batch. */
class AbacusLayoutTest {
  private static final String REDSHIFT = "suite/SIM/halos/z0.500";
  private static final Options A = Options.defaults().withSubsamples("A");

  @TempDir Path root;
  private final LongStream.Builder pids = LongStream.builder();
  private final LongStream.Builder owners = LongStream.builder();
  private int halosSoFar;

  @ParameterizedTest
  @ValueSource(strings = {"cleaning/suite/SIM", "suite/cleaning/SIM", "suite/SIM/cleaning"})
  void findsFlatCleaningFolders(String cleaning) throws IOException {
    superslab(0, 20, cleaning + "/z0.500", false);
    assertParticles();
  }

  @Test
  void joinsManySuperslabsOfAnyLength() throws IOException {
    for (int i = 0; i < 34; i++) {
      superslab(i, i == 5 ? 300_000 : i % 7 * 9, "cleaning/suite/SIM/z0.500", true);
    }
    assertParticles();
  }

  @Test
  void namesWhatIsWrong() throws IOException {
    superslab(0, 20, "elsewhere", false);
    Path folder = root.resolve(REDSHIFT);
    fails("withCleaning(false)", () -> AbacusCatalog.open(folder));
    Files.createDirectory(root.resolve("cleaning"));
    fails("withCleaning(false)", () -> AbacusCatalog.open(folder));
    fails("name a redshift folder", () -> AbacusCatalog.open(root));
    try (AbacusCatalog catalog = AbacusCatalog.open(folder, A.withCleaning(false))) {
      fails("did you mean npoutA", () -> catalog.halos(List.of("npotA")));
      fails("other than pos and vel", catalog::particles);
    }
    write(REDSHIFT + "/halo_pid_A/halo_pid_A_000", Map.of("packedpid", NdArray.of(new long[1])));
    try (AbacusCatalog catalog = AbacusCatalog.open(folder, A.withCleaning(false))) {
      fails("the files hold 1", () -> catalog.particles(List.of("pid")));
    }
  }

  @Test
  void leavesBoxUnitsOnRequest() throws IOException {
    NdArray radius = NdArray.of(new float[] {0.25f});
    Path file = write("lone", Map.of("N", unsigned(new int[1]), "r100_com", radius));
    for (boolean units : new boolean[] {true, false}) {
      Options options = Options.defaults().withCleaning(false).withUnits(units);
      try (AbacusCatalog catalog = AbacusCatalog.open(file, options)) {
        Column column = catalog.halos().column("r100_com");
        assertArrayEquals(new float[] {units ? 500 : 0.25f}, column.values().readFloats());
        assertEquals(units ? "Mpc/littleh" : "", column.unit().orElse(""));
      }
    }
  }

  @Test
  void carriesAPack9HeaderAcrossBatches() throws IOException {
    int records = 600_000;
    byte[] bytes = new byte[9 * records];
    for (int at = 0; at < bytes.length; at += 3) {
      System.arraycopy(new byte[] {-128, -128, 0}, 0, bytes, at, 3);
    }
    // Two cells per side; the particles are at the centres of cells (0, 0, 0), then (1, 0, 0).
    System.arraycopy(new byte[] {-1, 0, 50, 3, 1, 48, 3, 0, 48}, 0, bytes, 0, 9);
    System.arraycopy(new byte[] {-1, 0, 50, 3, 1, 49, 3, 0, 48}, 0, bytes, 9 * 550_001, 9);
    Path file = write("slab", Map.of("pack9", NdArray.of(bytes, records, 9)));
    float[] expected = new float[records - 2];
    Arrays.fill(expected, 0, 550_000, -500);
    Arrays.fill(expected, 550_000, expected.length, 500);
    try (AbacusCatalog catalog = AbacusCatalog.open(file)) {
      assertArrayEquals(
          expected, catalog.particles().column("pos").values().slice(":, 0").readFloats());
    }
  }

  private void assertParticles() {
    long[] expected = pids.build().toArray();
    long[] halos = owners.build().toArray();
    try (AbacusCatalog catalog = AbacusCatalog.open(root.resolve(REDSHIFT), A)) {
      Table table = catalog.particles(List.of("pid", "halo"));
      assertArrayEquals(expected, table.column("pid").values().readLongs());
      assertArrayEquals(halos, table.column("halo").values().readLongs());
      Random random = new Random(1);
      for (int i = 0; i < 10; i++) {
        int from = random.nextInt(expected.length);
        int to = from + random.nextInt(expected.length - from);
        assertArrayEquals(
            Arrays.copyOfRange(expected, from, to),
            table.slice(from, to).column("pid").values().readLongs());
      }
      long[] starts = catalog.halos().column("npstartA").values().asSigned().readLongs();
      long[] counts = catalog.halos().column("npoutA").values().readLongs();
      int row = 0;
      for (int halo = 0; halo < halosSoFar; halo++) {
        assertEquals(row, starts[halo]);
        while (row < halos.length && halos[row] == halo) {
          row++;
        }
        assertEquals(row, starts[halo] + counts[halo]);
      }
    }
  }

  /** Each halo has five stored rows, of which it owns some, and gains are stored backwards. */
  private void superslab(int number, int halos, String cleaning, boolean nested)
      throws IOException {
    Random random = new Random(number);
    long[] own = random.longs(5L * halos, 0, 0x7FFF).toArray();
    long[] gained = random.longs(2L * halos, 0, 0x7FFF).toArray();
    long[] starts = LongStream.range(0, halos).map(i -> 5 * i).toArray();
    long[] gainedStarts = LongStream.range(0, halos).map(i -> 2 * (halos - 1 - i)).toArray();
    int[] counts = random.ints(halos, 0, 6).toArray();
    int[] gains = random.ints(halos, 0, 3).toArray();
    int[] totals = random.ints(halos, 0, 9).toArray();
    for (int i = 0; i < halos; i++, halosSoFar++) {
      for (int j = 0; j < counts[i] && totals[i] > 0; j++) {
        pids.add(own[5 * i + j]);
        owners.add(halosSoFar);
      }
      for (int j = 0; j < gains[i]; j++) {
        pids.add(gained[(int) gainedStarts[i] + j]);
        owners.add(halosSoFar);
      }
    }
    String tail = "_%03d".formatted(number);
    write(
        REDSHIFT + "/halo_info/halo_info" + tail,
        Map.of("N", unsigned(counts), "npstartA", NdArray.of(starts), "npoutA", unsigned(counts)));
    write(REDSHIFT + "/halo_pid_A/halo_pid_A" + tail, Map.of("packedpid", NdArray.of(own)));
    write(
        cleaning + (nested ? "/cleaned_halo_info" : "") + "/cleaned_halo_info" + tail,
        Map.of(
            "N_total", unsigned(totals),
            "npstartA_merge", NdArray.of(gainedStarts),
            "npoutA_merge", unsigned(gains)));
    write(
        cleaning + (nested ? "/cleaned_rvpid" : "") + "/cleaned_rvpid" + tail,
        Map.of("packedpid_A", NdArray.of(gained)));
  }

  private static NdArray unsigned(int[] values) {
    return NdArray.of(values).asUnsigned();
  }

  private Path write(String name, Map<String, NdArray> data) throws IOException {
    Path file = root.resolve(name + ".asdf");
    Files.createDirectories(file.getParent());
    Asdf.write(Node.of(Map.of("header", Map.of("BoxSize", 2000.0), "data", data)), file);
    return file;
  }

  private static void fails(String cause, Executable action) {
    String message = assertThrows(AsdfException.class, action).getMessage();
    assertTrue(message.contains(cause), message);
  }
}
