package io.github.asdf4j.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.interop.Python;
import io.github.asdf4j.spi.ByteSource;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.LongAdder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code DATASUM} and {@code CHECKSUM}, read and written. */
class FitsChecksumsTest {
  private static final String PIXELS = "\0\1\0\2\0\3\0\4";
  private static final String FLIPPED = "\0\1\0\2\0\3\0\5";

  @TempDir Path folder;

  private Path product(String... edits) throws Exception {
    return new FitsFile()
        .image("SCI", PIXELS)
        .image("ERR", "\0\7\0\7\0\7\0\7")
        .image("SPARE", "unnamed!")
        .asdf(
            "gain: 1.25\ndata: %s\nerr: %s"
                .formatted(FitsFile.array("SCI,1"), FitsFile.array("ERR,1")))
        .write(folder.resolve("in.fits"), edits);
  }

  private Path plain(String card, String... edits) throws IOException {
    return new FitsFile()
        .image("SCI", PIXELS, card, "OBJECT  = 'M31'")
        .write(folder.resolve("plain.fits"), edits);
  }

  @Test
  void onlyTheDamagedUnitIsRefused() throws Exception {
    Path in = product(PIXELS, FLIPPED);
    try (AsdfFile file = Asdf.open(in)) {
      NdArray data = file.tree().at("/data").asArray();
      assertThrows(DamagedFileException.class, data::readInts);
      assertThrows(DamagedFileException.class, () -> data.slice("0").readInts());
      assertEquals(7, file.tree().at("/err").asArray().readInts()[0]);
    }
    try (AsdfFile file = Asdf.open(in, ReadOptions.defaults().withVerify(false))) {
      assertEquals(5, file.tree().at("/data").asArray().readInts()[3]);
    }
    assertEquals(0, Run.of("inspect", in).status());
  }

  @Test
  void aCheckedReadFetchesEachByteOnce() throws Exception {
    int size = 6 << 20;
    Path in =
        new FitsFile()
            .image("SCI", "\0\1".repeat(size / 2), "BZERO   = 32768")
            .asdf("data: " + FitsFile.array("SCI,1"))
            .write(folder.resolve("in.fits"));
    Metered source = new Metered(ByteSource.of(in), new LongAdder());
    try (AsdfFile file = Asdf.open(source, ReadOptions.defaults())) {
      assertTrue(source.bytes.sum() < 20_000);
      assertEquals(32769, file.tree().at("/data").asArray().readInts()[size / 2 - 1]);
      assertEquals(32769, file.tree().at("/data").asArray().slice("0,:1").readInts()[0]);
      assertTrue(source.bytes.sum() < size + 20_000, source.bytes + " bytes");
    }
  }

  private record Metered(ByteSource inner, LongAdder bytes) implements ByteSource {
    @Override
    public String name() {
      return inner.name();
    }

    @Override
    public long size() {
      return inner.size();
    }

    @Override
    public void read(long offset, ByteBuffer into) {
      bytes.add(into.remaining());
      inner.read(offset, into);
    }

    @Override
    public void close() {
      inner.close();
    }
  }

  @Test
  void aPlainImageIsChecked() throws IOException {
    Path in = plain("", PIXELS, FLIPPED);
    Run.of("get", in, "/data", "--slice", "0").failed(1, "DATASUM").failed(1, "/data");
    Path out = folder.resolve("out.asdf");
    Run.of("convert", in, out).failed(1, "DATASUM");
    assertFalse(Files.exists(out));
  }

  @Test
  void theTreeIsChecked() throws Exception {
    Path in = product("1.25", "1.24");
    assertThrows(DamagedFileException.class, () -> Asdf.open(in));
    Run.of("get", in, "/gain").failed(1, "--no-verify");
    assertTrue(Run.of("validate", in).out().contains("FITS HDU 4: checksum mismatch"));
    Run.of("salvage", in, folder.resolve("out.asdf")).failed(1, "DATASUM");
  }

  @Test
  void validateChecksEveryUnit() throws Exception {
    assertFalse(Run.output("validate", product()).contains("warning"));
    Run run = Run.of("validate", product(PIXELS, FLIPPED, "unnamed!", "unnamed?"));
    assertEquals(2, run.out().lines().filter(line -> line.contains("DATASUM")).count(), run.out());
  }

  @Test
  void salvageDropsTheDamagedUnit() throws Exception {
    Path out = folder.resolve("out.asdf");
    Run.output("salvage", product(PIXELS, FLIPPED), out);
    assertEquals("null", Run.output("get", "--json", out, "/data").strip());
    assertEquals("[[7, 7], [7, 7]]", Run.output("get", "--json", out, "/err").strip());
  }

  @ParameterizedTest
  @CsvSource({
    "BSCALE  = 0.25, 0.25, 0.35",
    "BSCALE  = 1, E  = 1, E  = 0",
    "BZERO   = 32768, 32768, 32769",
    "BZERO   = 32768, BZERO, BZERN",
    "BLANK   = 2, K   = 2, K   = 3"
  })
  void aFlippedBitInTheScalingIsRefused(String card, String from, String to) throws IOException {
    Run.of("get", plain(card, from, to), "/data").failed(1, "CHECKSUM");
  }

  @ParameterizedTest
  @CsvSource({
    "BZERO   = 32768, M31, M32, 32769",
    "BSCALE  = 0.25, OBJECT, OBJECT  = 'Andromeda', 0.25",
    "BSCALE  = 0.25, 0.25, 10.5, 10.5"
  })
  void anEditedHeaderIsRead(String card, String from, String to, String first) throws IOException {
    String values = Run.output("get", "--json", plain(card, from, to), "/data");
    assertTrue(values.startsWith("[[" + first + ","), values);
  }

  @Test
  void everyWrittenUnitHasBothSums() throws IOException {
    writeSamples();
    for (String name : new String[] {"image.fits", "table.fits"}) {
      byte[] file = Files.readAllBytes(folder.resolve(name));
      String text = new String(file, StandardCharsets.ISO_8859_1);
      long dataSum = FitsFile.sum(Arrays.copyOfRange(file, 2 * 2880, file.length));
      assertTrue(text.indexOf("DATASUM = '0  ") < 2880, name);
      assertTrue(text.indexOf("DATASUM = '" + dataSum) > 2880, name);
      assertEquals(0, FitsFile.sum(Arrays.copyOf(file, 2880)), name);
      assertEquals(0, FitsFile.sum(file), name);
    }
  }

  @Test
  void astropyAgreesWithTheSums() throws IOException, InterruptedException {
    writeSamples();
    Python.run("check_fits_sums.py", folder);
  }

  /** Rows of three bytes, so that runs start inside a word. */
  private void writeSamples() {
    byte[] noise = new byte[3 * 100_001];
    new Random(1).nextBytes(noise);
    Path in = folder.resolve("in.asdf");
    Asdf.write(Node.of(Map.of("data", NdArray.of(noise, 100_001, 3))), in);
    Run image = Run.of("convert", in, folder.resolve("image.fits"));
    Run table = Run.of("convert", in, folder.resolve("table.fits"), "--columns", "data");
    assertEquals(0, image.status() + table.status(), image.err() + table.err());
  }
}
