package io.github.asdf4j.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.WriteOptions;
import io.github.asdf4j.astro.AbacusCatalog;
import io.github.asdf4j.astro.Scan;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.convert.Import;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Cuts of catalogues: their values, and how many stored bytes they read. */
class CatalogCutTest {
  private static final Path SAMPLE = Samples.testdata("sim/halos/z0.500");

  @TempDir Path folder;

  private static Path corpus(String name) {
    assumeTrue(System.getenv("ASDF_CORPUS") != null, "ASDF_CORPUS is not set");
    return Path.of(System.getenv("ASDF_CORPUS"), "abacus", name);
  }

  private static Table data(AsdfFile file) {
    return Table.of(file.tree().at("/data"));
  }

  private static long[] longs(Table table, String name) {
    NdArray values = table.column(name).values();
    return (values.datatype().size() == 8 ? values.asSigned() : values).readLongs();
  }

  @Test
  void particlesOfMassiveHalosAreTheReferenceReaders() {
    Path out = folder.resolve("out.asdf");
    Run.exported(
        "catalog",
        corpus("abacusutils/Mini_N64_L32/halos/z0.000"),
        out,
        "--particles=A",
        "--where=halo_N >= 150",
        "--columns=pos,vel,halo_id");
    try (AsdfFile halos = Asdf.open(corpus("abacusutils/ref_data/test_halos_clean.asdf"));
        AsdfFile all = Asdf.open(corpus("abacusutils/ref_data/test_subsamples_clean.asdf"));
        Import written = Import.open(out)) {
      long[] counts = longs(data(halos), "N");
      long[] starts = longs(data(halos), "npstartA");
      long[] lengths = longs(data(halos), "npoutA");
      long[] ids = longs(data(halos), "id");
      List<Integer> rows = new ArrayList<>();
      LongStream.Builder owners = LongStream.builder();
      for (int halo = 0; halo < counts.length; halo++) {
        for (int i = 0; counts[halo] >= 150 && i < lengths[halo]; i++) {
          rows.add((int) starts[halo] + i);
          owners.add(ids[halo]);
        }
      }
      assertTrue(rows.size() > 100);
      Table cut = written.tables().values().iterator().next();
      assertArrayEquals(owners.build().toArray(), longs(cut, "halo_id"));
      for (String name : List.of("pos", "vel")) {
        float[] values = data(all).column(name).values().readFloats();
        float[] expected = new float[3 * rows.size()];
        for (int i = 0; i < expected.length; i++) {
          expected[i] = values[3 * rows.get(i / 3) + i % 3];
        }
        assertArrayEquals(expected, cut.column(name).values().readFloats());
      }
    }
  }

  @Test
  void aFolderOfPack9HasTheReferenceReadersPositionsAndIdentifiers() {
    Path slices = corpus("abacusutils/Mini_N64_L32/slices/z0.000/L0_pack9");
    Path out = folder.resolve("out.asdf");
    Run.exported("catalog", slices, out, "--slice=:37392", "--layout=plain");
    try (AsdfFile positions = Asdf.open(corpus("abacusutils/ref_data/test_pack9.asdf"));
        AsdfFile ids = Asdf.open(corpus("abacusutils/ref_data/test_pack9_pid.asdf"));
        AsdfFile written = Asdf.open(out)) {
      assertArrayEquals(
          data(positions).column("pos").values().readFloats(),
          written.tree().at("/data/pos").asArray().readFloats());
      assertArrayEquals(longs(data(ids), "pid"), longs(data(written), "pid"));
    }
  }

  @Test
  void printsColumnsAndRows() {
    assertTrue(
        Run.of("catalog", SAMPLE, "--list", "--particles=A")
            .out()
            .matches("(?s).*\nhalo_x_L2com +float32\\[3\\] +Mpc/littleh .*"));
    Run printed =
        Run.of(
            "catalog",
            SAMPLE,
            "-",
            "--to=csv",
            "--slice=:1",
            "--columns=halo,N,_file",
            "--add=z=/header/Redshift");
    assertEquals("0,84,\"halo_info_000.asdf\",0.5", printed.out().lines().toList().get(1));
    Run.of("catalog", SAMPLE, "-").failed(2, "--to FORMAT");
  }

  @Test
  void saysWhatALossyCodecDid() {
    Path out = folder.resolve("out.asdf");
    Run run =
        Run.of(
            "catalog",
            SAMPLE,
            out,
            "--columns=x_L2com",
            "--layout=plain",
            "--codec=zfp:accuracy=1");
    assertTrue(run.err().matches("(?s).*/data/x_L2com: .*greatest error.*"), run.err());
  }

  @Test
  void eachPieceOfParticlesIsDecodedOnceOrNever() throws IOException {
    int halos = 80_000;
    int[] counts = IntStream.range(0, halos).map(i -> 20).toArray();
    write(
        "halo_info",
        Map.of(
            "N", NdArray.of(IntStream.range(0, halos).toArray()).asUnsigned(),
            "npstartA", NdArray.of(LongStream.range(0, halos).map(i -> 20 * i).toArray()),
            "npoutA", NdArray.of(counts).asUnsigned()));
    int[] words = new Random(1).ints(60L * halos).toArray();
    Path stored = write("halo_rv_A", Map.of("rvint", NdArray.of(words, 20L * halos, 3)));
    double size = Files.size(stored);
    assertEquals(1, bytesRead(table -> assertEquals(20L * halos, rows(table.scan()))) / size, 0.05);
    long cut = bytesRead(table -> assertEquals(40, rows(table.scan().where("halo_N < 2"))));
    assertTrue(cut / size < 0.3, cut + " of " + size);
    long sliced =
        bytesRead(
            table -> {
              for (int row = 0; row < 20_000; row += 20) {
                float[] speeds = table.slice(row, row + 20).column("vel").values().readFloats();
                assertEquals(((words[3 * row] & 0xFFF) - 2048) * 6000f / 2048, speeds[0], 0.001);
              }
            });
    assertTrue(sliced < 2.2 * cut, sliced + " beside " + cut);
  }

  private static long rows(Scan scan) {
    long rows = 0;
    for (Table batch : scan) {
      rows += batch.rows();
    }
    return rows;
  }

  private Path write(String kind, Map<String, NdArray> data) throws IOException {
    Path file = Files.createDirectories(folder.resolve(kind)).resolve(kind + "_000.asdf");
    Node tree = Node.of(Map.of("header", Map.of("BoxSize", 2000), "data", data));
    Asdf.write(tree, file, WriteOptions.defaults().withCodec("blosc"));
    return file;
  }

  private long bytesRead(Consumer<Table> use) {
    AtomicLong bytes = new AtomicLong();
    AbacusCatalog.Options options =
        AbacusCatalog.Options.defaults().withCleaning(false).withSubsamples("A");
    try (AbacusCatalog catalog =
        AbacusCatalog.openAll(List.of(new Counting(Location.of(folder), bytes)), options)) {
      Table particles = catalog.particles(List.of("pos", "vel"));
      bytes.set(0);
      use.accept(particles);
    }
    return bytes.get();
  }

  private record Counting(Location place, AtomicLong bytes) implements Location {
    private Location counting(Location other) {
      return new Counting(other, bytes);
    }

    @Override
    public String name() {
      return place.name();
    }

    @Override
    public ByteSource open() {
      return new CheckCostTest.Counted(place.open(), bytes);
    }

    @Override
    public Location resolve(String relative) {
      return counting(place.resolve(relative));
    }

    @Override
    public Optional<Location> parent() {
      return place.parent().map(this::counting);
    }

    @Override
    public List<Location> list() {
      return place.list().stream().map(this::counting).toList();
    }

    @Override
    public boolean exists() {
      return place.exists();
    }

    @Override
    public boolean isFolder() {
      return place.isFolder();
    }
  }
}
