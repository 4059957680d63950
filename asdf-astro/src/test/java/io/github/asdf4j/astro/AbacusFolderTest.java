package io.github.asdf4j.astro;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfException;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.astro.AbacusCatalog.Options;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Folders that are incomplete, mixed or changed, and subsets of them. */
class AbacusFolderTest {
  private static final Options CHECKED =
      Options.defaults()
          .withCleaning(false)
          .withReadOptions(ReadOptions.defaults().withVerify(true));
  private static final Options UNCHECKED =
      CHECKED.withReadOptions(ReadOptions.defaults().withVerify(false));

  @TempDir Path root;

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void aGapIsRefusedButTheFilesCanBeNamed(int missing) throws IOException {
    Path other = halos(1 - missing, 32);
    Path last = halos(2, 32);
    refused("halo_info_00" + missing + ".asdf is missing", () -> radii(CHECKED, redshift()));
    assertArrayEquals(new float[] {8, 8}, radii(CHECKED, other, last, other));
  }

  @Test
  void aListedFileMustBeThere() throws IOException {
    Path first = list(halos(0, 32));
    Files.delete(list(halos(1, 32)));
    refused("lists halo_info_001.asdf", () -> radii(CHECKED, redshift()));
    assertArrayEquals(new float[] {8}, radii(CHECKED, first));
  }

  @Test
  void namedFilesOfDifferentBoxesKeepTheirOwnScales() throws IOException {
    List<Path> files = List.of(halos(0, 32), halos(1, 2000));
    refused("BoxSize 2000", () -> radii(CHECKED, redshift()));
    refused("BoxSize 2000", () -> radii(UNCHECKED, redshift()));
    List<Path> particles = List.of(particles(0, 32), particles(1, 2000));
    try (AbacusCatalog catalog = AbacusCatalog.open(files, CHECKED.withSubsamples("A"));
        AbacusCatalog alone = AbacusCatalog.open(particles, CHECKED)) {
      Table halos = catalog.halos(List.of("r100_com"));
      assertArrayEquals(new float[] {8, 500}, halos.column("r100_com").values().readFloats());
      assertEquals(
          Set.of("SimName", "cleaned_halos", "convert_units"), halos.metadata().asMap().keySet());
      float[] positions = {8, 0, 0, 500, 0, 0};
      Table owned = catalog.particles(List.of("pos", "halo"));
      assertArrayEquals(positions, owned.column("pos").values().readFloats());
      assertArrayEquals(new long[] {0, 1}, owned.column("halo").values().readLongs());
      assertArrayEquals(positions, alone.particles().column("pos").values().readFloats());
    }
    refused("cannot be joined", () -> radii(CHECKED, particles.get(0), files.get(0)));
  }

  @Test
  void particlesAndCleaningOfAnotherBoxAreRefused() throws IOException {
    halos(0, 32);
    particles(0, 2000);
    refused("do not belong together", this::positions);
    cleaning(2000);
    refused("do not belong together", () -> radii(CHECKED.withCleaning(true), redshift()));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void aChangedHeaderIsDamageInAnySuperslab(int superslabs) throws IOException {
    for (int i = 0; i < superslabs; i++) {
      list(halos(i, 32));
    }
    for (int i = 0; i < superslabs; i++) {
      Path file = edit(halos(i, 32), "BoxSize: 32", "BoxSize: 12");
      damaged(file, "CRC", () -> radii(CHECKED, redshift()));
      damaged(file, "withVerify(false)", () -> radii(CHECKED, file));
      assertArrayEquals(new float[] {3}, radii(UNCHECKED, file));
      edit(halos(i, 32), "source: 3", "source: 1");
      damaged(file, "CRC", () -> radii(CHECKED, redshift()));
      halos(i, 32);
    }
    assertEquals(superslabs, radii(CHECKED, redshift()).length);
  }

  @Test
  void otherKindsOfFileAreCheckedAlike() throws IOException {
    halos(0, 32);
    Path particles = edit(list(particles(0, 32)), "BoxSize: 32", "BoxSize: 12");
    damaged(particles, "CRC", this::positions);
    damaged(particles, "CRC", () -> AbacusCatalog.open(particles, CHECKED));
    Path cleaning = edit(list(cleaning(32)), "BoxSize: 32", "BoxSize: 12");
    damaged(cleaning, "CRC", () -> radii(CHECKED.withCleaning(true), redshift()));
  }

  @Test
  void agreeingSiblingsSpareTheCrcButNotTheSize() throws IOException {
    Path first = list(halos(0, 32));
    list(halos(1, 32));
    edit(first, "note: a", "note: b");
    assertArrayEquals(new float[] {8, 8}, radii(CHECKED, redshift()));
    Files.writeString(first, "\n", StandardOpenOption.APPEND);
    damaged(first, "bytes", () -> radii(CHECKED, redshift()));
    assertArrayEquals(new float[] {8, 8}, radii(UNCHECKED, redshift()));
  }

  @Test
  void hundredsOfFilesShareAFewDescriptors() throws IOException {
    for (int i = 0; i < 300; i++) {
      list(halos(i, 32));
    }
    long before = descriptors();
    try (AbacusCatalog catalog = AbacusCatalog.open(redshift(), CHECKED)) {
      assertEquals(300, catalog.halos().column("r100_com").values().readFloats().length);
      assertTrue(descriptors() - before < 50);
    }
  }

  private static long descriptors() throws IOException {
    Path open = Path.of("/dev/fd");
    assumeTrue(Files.isDirectory(open));
    try (var entries = Files.list(open)) {
      return entries.count();
    }
  }

  private Path redshift() {
    return root.resolve("halos/z0.500");
  }

  private static float[] radii(Options options, Path... paths) {
    try (AbacusCatalog catalog = AbacusCatalog.open(List.of(paths), options)) {
      return catalog.halos(List.of("r100_com")).column("r100_com").values().readFloats();
    }
  }

  private void positions() {
    try (AbacusCatalog catalog = AbacusCatalog.open(redshift(), CHECKED.withSubsamples("A"))) {
      catalog.particles(List.of("pos")).column("pos").values().readFloats();
    }
  }

  /** One halo, with a radius of a quarter of the box and one particle. */
  @Test
  void theListedCrcCoversAScanOfMostOfAFile() throws IOException {
    int[] counts = new Random(1).ints(1_300_001, 0, 1 << 20).toArray();
    List<Path> files = new ArrayList<>();
    for (String number : List.of("000", "001")) {
      Path file =
          write("halo_info/halo_info_" + number, 32, Map.of("N", NdArray.of(counts).asUnsigned()));
      // With an MD5 that fits no data, only the CRC can let the values through.
      byte[] bytes = Files.readAllBytes(file);
      bytes[new String(bytes, ISO_8859_1).indexOf("\u00d3BLK") + 38] ^= 1;
      files.add(list(Files.write(file, bytes)));
    }
    long sum = IntStream.of(counts).asLongStream().sum();
    assertEquals(2 * sum, sumOfCounts(files));

    byte[] bytes = Files.readAllBytes(files.get(1));
    bytes[bytes.length / 2] ^= 1;
    damaged(Files.write(files.get(1), bytes), "MD5", () -> sumOfCounts(files));
  }

  private static long sumOfCounts(List<Path> files) {
    long sum = 0;
    try (AbacusCatalog catalog = AbacusCatalog.open(files, CHECKED);
        Scan scan = catalog.halos(List.of("N")).scan()) {
      for (Table batch : scan) {
        sum += LongStream.of(batch.column("N").values().readLongs()).sum();
      }
    }
    return sum;
  }

  private Path halos(int number, double box) throws IOException {
    return write(
        "halos/z0.500/halo_info/halo_info_%03d".formatted(number),
        box,
        Map.of(
            "N", NdArray.of(new int[] {7}).asUnsigned(),
            "npoutA", NdArray.of(new int[] {1}).asUnsigned(),
            "npstartA", NdArray.of(new long[1]),
            "r100_com", NdArray.of(new float[] {0.25f})));
  }

  /** One particle, a quarter of the box along x. */
  private Path particles(int number, double box) throws IOException {
    return write(
        "halos/z0.500/halo_rv_A/halo_rv_A_%03d".formatted(number),
        box,
        Map.of("rvint", NdArray.of(new int[] {250_000 << 12, 0, 0}, 1, 3)));
  }

  private Path cleaning(double box) throws IOException {
    return write(
        "cleaning/z0.500/cleaned_halo_info_000",
        box,
        Map.of("N_total", NdArray.of(new int[] {7}).asUnsigned()));
  }

  private Path write(String name, double box, Map<String, NdArray> data) throws IOException {
    Path file = root.resolve(name + ".asdf");
    Files.createDirectories(file.getParent());
    Map<String, Object> header = new TreeMap<>(Map.of("SimName", "Made", "BoxSize", box));
    Map<String, Object> tree = Map.of("header", header, "data", new TreeMap<>(data), "note", "a");
    // Written elsewhere, so that nothing keeps the folder's list in step.
    Path fresh = root.resolve("fresh.asdf");
    Asdf.write(Node.of(new TreeMap<>(tree)), fresh);
    return Files.write(file, Files.readAllBytes(fresh));
  }

  private static Path edit(Path file, String from, String to) throws IOException {
    String text = Files.readString(file, ISO_8859_1);
    assertTrue(text.contains(from), text);
    return Files.writeString(file, text.replace(from, to), ISO_8859_1);
  }

  /** Adds a file to its folder's list, with the CRC as POSIX defines it for cksum. */
  private static Path list(Path file) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    int crc = 0;
    for (byte value : bytes) {
      crc = step(crc, value);
    }
    for (int size = bytes.length; size != 0; size >>>= 8) {
      crc = step(crc, size);
    }
    Files.writeString(
        file.resolveSibling("checksums.crc32"),
        Integer.toUnsignedString(~crc) + " " + bytes.length + " " + file.getFileName() + "\n",
        StandardOpenOption.CREATE,
        StandardOpenOption.APPEND);
    return file;
  }

  private static int step(int crc, int value) {
    int register = crc ^ (value << 24);
    for (int bit = 0; bit < 8; bit++) {
      register = (register << 1) ^ (register < 0 ? 0x04C11DB7 : 0);
    }
    return register;
  }

  private static void refused(String cause, Executable action) {
    assertNames(cause, assertThrows(MismatchException.class, action));
  }

  private static void damaged(Path file, String cause, Executable action) {
    AsdfException failure = assertThrows(DamagedFileException.class, action);
    assertNames(file.toString(), failure);
    assertNames(cause, failure);
  }

  private static void assertNames(String cause, AsdfException failure) {
    assertTrue(failure.getMessage().contains(cause), failure.getMessage());
  }
}
