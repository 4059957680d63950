package io.github.asdf4j.astro;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.astro.AbacusCatalog.Options;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Compares every bit with the tables that the reference reader gave. */
class AbacusAnswersTest {
  enum Simulation {
    MADE("made", "Made_N6912_L2000", "z0.500", "Made_N6912_L2000/z0.500"),
    MINI("abacusutils", "Mini_N64_L32", "z0.000", "AbacusSummit_base_c000_ph001-abridged/z2.250");

    private final String folder;
    private final String name;
    private final String redshift;
    private final String lightCone;

    Simulation(String folder, String name, String redshift, String lightCone) {
      this.folder = folder;
      this.name = name;
      this.redshift = redshift;
      this.lightCone = lightCone;
    }

    Path root() {
      assumeTrue(System.getenv("ASDF_CORPUS") != null, "ASDF_CORPUS is not set");
      return Path.of(System.getenv("ASDF_CORPUS"), "abacus", folder);
    }

    Path at(String product, String rest) {
      return root().resolve(name).resolve(product).resolve(redshift).resolve(rest);
    }
  }

  private static final Options BOTH = Options.defaults().withSubsamples("B", "A");

  @ParameterizedTest
  @EnumSource
  void catalogues(Simulation set) {
    try (AbacusCatalog catalog =
        AbacusCatalog.open(set.at("halos", ""), BOTH.withCleaning(false))) {
      assertEquals(84, catalog.halos().columns().size());
      compare(set, "test_halos_unclean", "data", 84, catalog::halos);
      compare(set, "test_subsamples_unclean", "data", 3, catalog::particles);
    }
    try (AbacusCatalog catalog = AbacusCatalog.open(set.at("halos", "halo_info"), BOTH)) {
      assertEquals(89, catalog.halos().columns().size());
      compare(set, "test_halos_clean", "data", 92, catalog::halos);
      compare(set, "test_subsamples_clean", "data", 3, catalog::particles);
      compare(set, "test_unpack_bits", "data", 8, catalog::particles);
      assertOwners(catalog, "A", "B");
    }
  }

  @ParameterizedTest
  @EnumSource
  void loneFiles(Simulation set) {
    lone(set, set.at("slices", "L0_pack9/slab000.L0.pack9.asdf"), "test_pack9", "data", 2);
    Path pids = set.at("slices", "L0_pack9_pid/slab000.L0.pack9.pid.asdf");
    lone(set, pids, "test_pack9_pid", "data", 6);
    lone(set, set.at("halos", "field_rv_A/field_rv_A_000.asdf"), "test_read_asdf", "rv_data", 2);
    lone(set, set.at("halos", "field_pid_A/field_pid_A_000.asdf"), "test_read_asdf", "pid_data", 6);
  }

  @ParameterizedTest
  @EnumSource
  void lightCones(Simulation set) {
    Path folder = set.root().resolve("halo_light_cones").resolve(set.lightCone);
    try (AbacusCatalog catalog = AbacusCatalog.open(folder)) {
      assertEquals(49, catalog.halos().columns().size());
      compare(set, "halo_lc_cat", "data", 49, catalog::halos);
      compare(set, "halo_lc_subsample", "data", 3, catalog::particles);
      assertOwners(catalog, "A");
    }
    lone(set, folder.resolve("lc_pid_rv.asdf"), "halo_lc_subsample", "data", 3);
  }

  private static void assertOwners(AbacusCatalog catalog, String... samples) {
    long[] found = catalog.particles(List.of("halo")).column("halo").values().readLongs();
    long[] expected = new long[found.length];
    Arrays.fill(expected, -1);
    for (String sample : samples) {
      long[] starts = catalog.halos().column("npstart" + sample).values().asSigned().readLongs();
      long[] counts = catalog.halos().column("npout" + sample).values().readLongs();
      for (int halo = 0; halo < starts.length; halo++) {
        Arrays.fill(expected, (int) starts[halo], (int) (starts[halo] + counts[halo]), halo);
      }
    }
    assertArrayEquals(expected, found);
  }

  private static void lone(Simulation set, Path file, String answer, String key, int columns) {
    try (AbacusCatalog catalog = AbacusCatalog.open(file)) {
      compare(set, answer, key, columns, catalog::particles);
    }
  }

  private static void compare(
      Simulation set, String answer, String key, int count, Function<List<String>, Table> reader) {
    try (AsdfFile file = Asdf.open(set.root().resolve("ref_data/" + answer + ".asdf"))) {
      List<Node> columns = file.tree().at("/" + key + "/columns").asList();
      assertEquals(count, columns.size());
      for (Node column : columns) {
        String name = column.at("/name").asString();
        NdArray expected = column.at("/data").asArray();
        NdArray found = reader.apply(List.of(name)).column(name).values();
        String place = answer + " " + name;
        assertArrayEquals(expected.shape(), found.shape(), place);
        if (!name.equals("pid") && !name.equals("tagged")) {
          assertEquals(expected.datatype(), found.datatype(), place);
        }
        for (String rows : List.of(":", "7:-5", "::-3")) {
          assertArrayEquals(bytes(expected.slice(rows)), bytes(found.slice(rows)), place);
        }
      }
    }
  }

  private static byte[] bytes(NdArray array) {
    ByteBuffer bytes = ByteBuffer.allocate((int) array.size() * array.datatype().size());
    array.read(0, bytes);
    return bytes.array();
  }
}
