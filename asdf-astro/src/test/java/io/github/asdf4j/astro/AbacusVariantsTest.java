package io.github.asdf4j.astro;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

@EnabledIfEnvironmentVariable(named = "ASDF_CORPUS", matches = ".+")
class AbacusVariantsTest {
  private static AbacusCatalog open(String folder, boolean clean) {
    return AbacusCatalog.open(
        Path.of(System.getenv("ASDF_CORPUS"), "faults/libraries/abacus", folder),
        AbacusCatalog.Options.defaults().withCleaning(clean));
  }

  @Test
  void labelsLengthsInMpcIfTheHeaderSaysSo() {
    try (AbacusCatalog catalog = open("InMpc/halos/z0.500", false)) {
      assertEquals(Optional.of("Mpc"), catalog.halos().column("x_com").unit());
    }
  }

  @Test
  void findsCleaningWhateverTheHalosFolderIsCalled() {
    try (AbacusCatalog catalog = open("Renamed/halos_v2/z0.500", true)) {
      assertArrayEquals(
          new long[] {90, 0, 60}, catalog.halos(List.of("N")).column("N").values().readLongs());
    }
  }

  @Test
  void findsANumberedLightCone() {
    try (AbacusCatalog catalog = open("halo_light_cones/Made/z0.500", true)) {
      assertEquals(3, catalog.halos().rows());
    }
  }
}
