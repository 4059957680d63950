package io.github.asdf4j.astro;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.astro.AbacusCatalog.Options;
import io.github.asdf4j.spi.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/** Scans of catalogues that the test writes, beside lists of what it put in them. */
class AbacusScanTest {
  private static final Options A = Options.defaults().withSubsamples("A");

  private record Particle(long row, long pid, long halo, long haloId, long haloCount) {}

  @TempDir Path root;
  private final List<Particle> particles = new ArrayList<>();
  private int halosSoFar;

  @Test
  void particlesFollowTheirHalos() throws IOException {
    superslab("z0.5", 0, 300_000, 2000);
    superslab("z0.5", 1, 0, 2000);
    superslab("z0.5", 2, 50, 2000);
    try (AbacusCatalog catalog = AbacusCatalog.open(root.resolve("SIM/halos/z0.5"), A)) {
      Table table = catalog.particles(List.of("pid"));
      Scan all = table.scan().select(List.of("pid", "halo", "halo_id"));
      assertCut(all, one -> true);
      assertCut(all.where("halo_N >= 7"), one -> one.haloCount >= 7);
      assertCut(all.where("halo_N > 99"), one -> false);
      assertCut(all.where("halo_id % 20011 = 5"), one -> one.haloId % 20011 == 5);
      assertCut(
          all.where("pid % 3 = 0 and halo_N < 4 and halo > 10"),
          one -> one.pid % 3 == 0 && one.haloCount < 4 && one.halo > 10);
      assertCut(all.where("pid < 9 or halo_N = 2"), one -> one.pid < 9 || one.haloCount == 2);
      assertCut(
          all.add("mass", "halo_N * @BoxSize").where("mass > 9000").slice(77, 500_001),
          one -> one.haloCount > 4 && one.row >= 77 && one.row < 500_001);
      long from = particles.size() - 400L;
      assertCut(
          table.slice(from, from + 390).scan().select(List.of("pid", "halo", "halo_id")),
          one -> one.row >= from && one.row < from + 390);
      assertArrayEquals(
          LongStream.range(0, halosSoFar).filter(row -> 3 * row % 1000 == 1).toArray(),
          longs(catalog.halos().scan().where("id % 1000 = 1").select(List.of("halo")), "halo"));
    }
  }

  private void assertCut(Scan scan, Predicate<Particle> kept) {
    List<Particle> expected = particles.stream().filter(kept).toList();
    assertArrayEquals(expected.stream().mapToLong(Particle::pid).toArray(), longs(scan, "pid"));
    assertArrayEquals(expected.stream().mapToLong(Particle::halo).toArray(), longs(scan, "halo"));
    assertArrayEquals(
        expected.stream().mapToLong(Particle::haloId).toArray(), longs(scan, "halo_id"));
  }

  @Test
  void eachSuperslabHasItsOwnHeaderAndName() throws IOException {
    superslab("z0.5", 0, 2, 2000);
    superslab("z0.8", 0, 1, 500);
    List<Path> folders = List.of(root.resolve("SIM/halos/z0.5"), root.resolve("SIM/halos/z0.8"));
    try (AbacusCatalog catalog = AbacusCatalog.open(folders, A.withUnits(false))) {
      Scan scan = catalog.halos().scan().addValue("box", "/header/BoxSize");
      assertArrayEquals(new long[] {2000, 2000, 500}, longs(scan, "box"));
      assertArrayEquals(new long[] {6}, longs(scan.where("@BoxSize < 1000"), "id"));
      assertEquals(
          List.of("z0.5/halo_info/halo_info_000.asdf", "z0.8/halo_info/halo_info_000.asdf"),
          scan.sourceNames());
      Scan last = catalog.halos().slice(2, 3).scan().addValue("box", "/header/BoxSize");
      assertArrayEquals(new long[] {500}, longs(last, "box"));
      assertTrue(scan.schema().metadata().at("/cleaned_halos").asBoolean());
      assertFalse(scan.schema().metadata().at("/convert_units").asBoolean());
    }
  }

  @Test
  void theCleaningFolderCanBeAnywhere() throws IOException {
    superslab("z0.5", 0, 20, 2000);
    Files.move(root.resolve("cleaning"), root.resolve("elsewhere"));
    for (String folder : List.of("elsewhere", "elsewhere/SIM", "elsewhere/SIM/z0.5")) {
      Options options = A.withCleaningFolder(root.resolve(folder));
      try (AbacusCatalog catalog = AbacusCatalog.open(root.resolve("SIM/halos/z0.5"), options)) {
        assertCut(catalog.particles(List.of("pid", "halo", "halo_id")).scan(), one -> true);
      }
    }
  }

  @Test
  void aLightConeParticleWithoutAHaloHasNoHaloColumns() throws IOException {
    write(
        "cone/lc_halo_info",
        2000,
        Map.of(
            "origin", NdArray.of(new byte[2]),
            "N", NdArray.of(new int[] {70, 80}).asUnsigned(),
            "npstartA", NdArray.of(new long[] {3, 0}),
            "npoutA", NdArray.of(new int[] {1, 2}).asUnsigned()));
    write("cone/lc_pid_rv", 2000, Map.of("pid", NdArray.of(new long[] {10, 11, 12, 13})));
    try (AbacusCatalog catalog = AbacusCatalog.open(root.resolve("cone"))) {
      Scan scan = catalog.particles(List.of("pid")).scan();
      assertArrayEquals(new long[] {13}, longs(scan.where("halo_N < 75"), "pid"));
      assertArrayEquals(new long[] {10, 11}, longs(scan.where("halo_N = 80"), "pid"));
      assertArrayEquals(new long[] {12}, longs(scan.where("halo_N is null"), "pid"));
    }
  }

  @Test
  void foldersPairPositionsWithIdentifiers() throws IOException {
    for (int step = 1; step < 3; step++) {
      int[] words = {2048 + 512 * step, 0, 0};
      write("rv/LightCone0_rv_Step000" + step, 2000, Map.of("rvint", NdArray.of(words, 1, 3)));
      write(
          "pid/LightCone0_pid_Step000" + step,
          2000,
          Map.of("packedpid", NdArray.of(new long[] {step})));
    }
    for (String folder : List.of("rv", "pid")) {
      try (AbacusCatalog catalog = AbacusCatalog.open(root.resolve(folder))) {
        assertArrayEquals(
            new long[] {2}, longs(catalog.particles().scan().where("vel[0] = 3000"), "pid"));
      }
    }
    List<Location> positions = List.of(Location.of(root.resolve("rv")));
    List<AbacusPart> parts = AbacusPart.ofParticles(positions, Options.defaults());
    assertEquals(2, parts.size());
    AbacusPart last = parts.get(1);
    try (AbacusCatalog catalog = last.open(Location.parse(last.file()), Options.defaults())) {
      assertArrayEquals(new long[] {2}, catalog.particles().column("pid").values().readLongs());
    }
    write("pid/LightCone0_pid_Step0002", 2000, Map.of("packedpid", NdArray.of(new long[2])));
    try (AbacusCatalog catalog = AbacusCatalog.open(root.resolve("rv"))) {
      fails("it has 2 particles, but", catalog::particles);
      assertEquals(2, catalog.particles(List.of("pos")).rows());
    }
    Files.delete(root.resolve("rv/LightCone0_rv_Step0002.asdf"));
    fails("rv_Step0002.asdf: it is missing", () -> AbacusCatalog.open(root.resolve("rv")));
    write("field_rv_A/field_rv_A_001", 2000, Map.of("rvint", NdArray.of(new int[3], 1, 3)));
    fails("field_rv_A_000.asdf is missing", () -> AbacusCatalog.open(root.resolve("field_rv_A")));
  }

  private static long[] longs(Scan scan, String column) {
    LongStream.Builder all = LongStream.builder();
    for (Table batch : scan) {
      Arrays.stream(batch.column(column).values().readLongs()).forEach(all::add);
    }
    return all.build().toArray();
  }

  /** Each halo has five stored rows, of which it owns some, and may have gained one. */
  private void superslab(String redshift, int number, int halos, int box) throws IOException {
    Random random = new Random(number);
    long[] own = random.longs(5L * halos, 0, 0x7FFF).toArray();
    long[] gained = random.longs(halos, 0, 0x7FFF).toArray();
    int[] counts = random.ints(halos, 0, 6).toArray();
    int[] gains = random.ints(halos, 0, 2).toArray();
    int[] totals = random.ints(halos, 0, 9).toArray();
    long[] ids = LongStream.range(halosSoFar, halosSoFar + halos).map(row -> 3 * row).toArray();
    for (int i = 0; i < halos; i++, halosSoFar++) {
      int owned = totals[i] > 0 ? counts[i] : 0;
      for (int j = 0; j < owned + gains[i]; j++) {
        long pid = j < owned ? own[5 * i + j] : gained[i];
        particles.add(new Particle(particles.size(), pid, halosSoFar, ids[i], totals[i]));
      }
    }
    String tail = "_00" + number;
    write(
        "SIM/halos/" + redshift + "/halo_info/halo_info" + tail,
        box,
        Map.of(
            "id", NdArray.of(ids),
            "N", NdArray.of(counts).asUnsigned(),
            "npstartA", NdArray.of(LongStream.range(0, halos).map(i -> 5 * i).toArray()),
            "npoutA", NdArray.of(counts).asUnsigned()));
    write(
        "SIM/halos/" + redshift + "/halo_pid_A/halo_pid_A" + tail,
        box,
        Map.of("packedpid", NdArray.of(own)));
    write(
        "cleaning/SIM/" + redshift + "/cleaned_halo_info" + tail,
        box,
        Map.of(
            "N_total", NdArray.of(totals).asUnsigned(),
            "npstartA_merge", NdArray.of(LongStream.range(0, halos).toArray()),
            "npoutA_merge", NdArray.of(gains).asUnsigned()));
    write(
        "cleaning/SIM/" + redshift + "/cleaned_rvpid" + tail,
        box,
        Map.of("packedpid_A", NdArray.of(gained)));
  }

  private void write(String name, int box, Map<String, NdArray> data) throws IOException {
    Path file = root.resolve(name + ".asdf");
    Files.createDirectories(file.getParent());
    Asdf.write(Node.of(Map.of("header", Map.of("BoxSize", box), "data", data)), file);
  }

  private static void fails(String cause, Executable action) {
    String message = assertThrows(AsdfException.class, action).getMessage();
    assertTrue(message.contains(cause), message);
  }
}
