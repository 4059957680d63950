package io.github.asdf4j.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.astro.Scan;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.convert.Import;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code convert} with conditions, added columns and several inputs. */
class JoinedInputsTest {
  @TempDir Path folder;
  private Path parts;
  private Path first;
  private Path second;

  @BeforeEach
  void writeParts() throws IOException {
    parts = Files.createDirectory(folder.resolve("parts"));
    second = write(parts.resolve("b.asdf"), 1.5, 4, 5);
    first = write(parts.resolve("a.asdf"), 0.5, 1, 2, 3);
    Files.writeString(parts.resolve("notes.txt"), "no table");
    Files.writeString(parts.resolve("._a.asdf"), "no table");
  }

  /** N is ten times the id, and is missing for id 2. */
  private static Path write(Path path, double redshift, long... ids) {
    boolean[] mask = new boolean[ids.length];
    for (int i = 0; i < ids.length; i++) {
      mask[i] = ids[i] == 2;
    }
    NdArray counts = NdArray.of(LongStream.of(ids).map(id -> id * 10).toArray());
    Map<String, Object> data = new LinkedHashMap<>();
    data.put("id", NdArray.of(ids));
    data.put("N", counts.withMask(NdArray.of(mask)));
    Asdf.write(Node.of(Map.of("data", data, "header", Map.of("z", redshift, "box", 32))), path);
    return path;
  }

  private static Run convert(Object... arguments) {
    return Run.of(Stream.concat(Stream.of("convert"), Stream.of(arguments)).toArray());
  }

  private static Run passes(Object... arguments) {
    Run run = convert(arguments);
    assertEquals(0, run.status(), run.err());
    return run;
  }

  /** The lines of CSV on standard output, without quotes and with spaces between them. */
  private static String csv(Object... arguments) {
    Object[] all = Stream.concat(Stream.of(arguments), Stream.of("-", "--to", "csv")).toArray();
    return String.join(" ", passes(all).out().replace("\"", "").lines().toList());
  }

  private static long[] column(Path file, String name) {
    try (Import input = Import.open(file)) {
      return input.table().column(name).values().readLongs();
    }
  }

  @Test
  void cutsOnAColumnThatIsNotWrittenAfterTheSlice() {
    assertEquals("id 1 3", csv(first, "--where", "N >= 10", "--columns", "id"));
    assertEquals("id 3", csv(first, "--where", "N >= 10", "--columns", "id", "--slice", "1:"));
    assertEquals("id 3 1", csv(first, "--where", "N >= 10", "--columns", "id", "--slice", "::-1"));
    assertEquals("id,N", csv(first, "--where", "id > 99"));
  }

  @Test
  void fillsMasksAfterTheCondition() {
    assertEquals("id,N 2,-1", csv(first, "--where", "N is null", "--fill", "-1"));
    assertEquals("id,N 1,10", csv(first, "--where", "N < 25", "--unmasked"));
  }

  @Test
  void joinsFilesAndFoldersWithTheirOwnValues() {
    assertEquals("id 4 5 1 2 3", csv(second, first, "--columns", "id"));
    assertEquals(
        "_file,id,z,w a.asdf,3,0.5,1.5 b.asdf,4,1.5,6.0",
        csv(
            parts,
            "--columns",
            "_file,id",
            "--add",
            "z=/header/z",
            "--add",
            "w=id * z",
            "--where",
            "id in (3, 4)"));
    assertEquals("_file a.asdf", csv(first, "--columns", "_file", "--slice", ":1"));
  }

  @ParameterizedTest
  @CsvSource({"2:4,id 3 4", "-3:,id 3 4 5", ":-4,id 1", "4:99,id 5", "4:2,id", "-9:1:1,id 1"})
  void slicesTheRowsOfAllFiles(String slice, String expected) {
    assertEquals(expected, csv(parts, "--columns", "id", "--slice=" + slice));
  }

  @ParameterizedTest
  @ValueSource(strings = {"asdf", "fits", "npy"})
  void writesACutOfManyFiles(String format) {
    Path out = folder.resolve("out." + format);
    passes(parts, out, "--where", "id <> 3", "--fill", "0");
    assertArrayEquals(new long[] {10, 0, 40, 50}, column(out, "N"));
  }

  @Test
  void storesATableAsAskedAndNamesWhatOnlyALaterFileHas() {
    Path third = folder.resolve("c.asdf");
    try (Import input = Import.open(second)) {
      Asdf.write(input.tree().with("/extra", "text"), third);
    }
    Path out = folder.resolve("out.asdf");
    Run run = passes(first, third, out, "--layout", "plain", "--codec", "/data/id=zlib");
    assertTrue(run.err().contains("left out /extra"), run.err());
    try (Import input = Import.open(out)) {
      NdArray ids = input.tree().at("/data/id").asArray();
      assertArrayEquals(new long[] {1, 2, 3, 4, 5}, ids.readLongs());
      assertEquals("zlib", ids.block().orElseThrow().label());
      assertEquals(32, input.tree().at("/header/box").asLong());
      assertFalse(input.tree().find("/header/z").isPresent());
    }
  }

  @Test
  void replacesNoInput() throws IOException {
    byte[] before = Files.readAllBytes(second);
    convert(first, second, second, "--force").failed(2, "is the input");
    convert(parts, second, "--force", "--slice", ":1").failed(2, "is the input");
    convert(second, second, "--force", "--where", "id > 4").failed(2, "is the input");
    convert(second, second, "--force", "--add", "two=2").failed(2, "is the input");
    convert(second, second, "--force", "--layout", "plain").failed(2, "is the input");
    Path link = Files.createLink(folder.resolve("link.csv"), second);
    convert(parts, link, "--force").failed(2, "is the input");
    assertArrayEquals(before, Files.readAllBytes(second));
  }

  @Test
  void refusesWhatIsNoTable() throws IOException {
    Path out = folder.resolve("out.csv");
    convert(first, folder.resolve("out.json"), "--where", "id > 1").failed(2, "a table goes to");
    convert(parts, folder.resolve("out.yaml")).failed(2, "become one table");
    convert(first, out, "--layout", "plain").failed(2, "--layout means nothing");
    convert(first, folder.resolve("out.asdf"), "--layout", "flat").failed(2, "astropy or plain");
    convert(first, out, "--add", "z").failed(2, "NAME=/POINTER");
    convert(parts, out, "--slice", "::2").failed(2, "without a step");
    convert(first, out, "--select", "/header", "--where", "z > 1").failed(1, "--select a table");
    convert(first, out, "--where", "ID > 1").failed(1, "a.asdf");
    convert(Files.createDirectory(folder.resolve("empty")), out).failed(1, "no .asdf file");
    Path floats = folder.resolve("floats.asdf");
    Asdf.write(Node.of(Map.of("data", Map.of("id", NdArray.of(new float[1])))), floats);
    convert(first, floats, out, "--columns", "id").failed(1, "floats.asdf").failed(1, "a.asdf");
    assertFalse(Files.exists(out));
  }

  @Test
  void mixesNoUnitsOfZarrDates() throws IOException {
    for (String unit : List.of("s", "ms")) {
      Files.writeString(
          Files.createDirectory(folder.resolve(unit + ".zarr")).resolve(".zarray"),
          """
          {"zarr_format": 2, "shape": [1], "chunks": [1], "dtype": "<M8[%s]", "order": "C",
           "compressor": null, "filters": null, "fill_value": 7}"""
              .formatted(unit));
    }
    Path seconds = folder.resolve("s.zarr");
    assertEquals("data 7 7", csv(seconds, seconds));
    convert(seconds, folder.resolve("ms.zarr"), folder.resolve("out.csv")).failed(1, "is <M8[ms]");
  }

  @Test
  void skipsOnlyTheSameCutOfTheSameFiles() {
    Path out = folder.resolve("out.csv");
    passes(parts, out, "--skip-existing", "--where", "id > 1");
    assertTrue(
        passes(parts, out, "--skip-existing", "--where", "id > 1").err().contains("skipped"));
    convert(parts, out, "--skip-existing", "--where", "id > 2").failed(1, "not known");
    convert(parts, out, "--skip-existing", "--where", "id > 1", "--add", "b=1")
        .failed(1, "not known");
    write(parts.resolve("c.asdf"), 2.5, 6);
    convert(parts, out, "--skip-existing", "--where", "id > 1").failed(1, "not known");
  }

  @Test
  void cutsEachInputIntoAFolder() {
    Path out = folder.resolve("out");
    passes(first, second, out, "--to", "asdf", "--where", "id % 2 = 1");
    assertArrayEquals(new long[] {1, 3}, column(out.resolve("a.asdf"), "id"));
    assertArrayEquals(new long[] {5}, column(out.resolve("b.asdf"), "id"));
  }

  @Test
  void scansFilesOfSeveralFormatsFromJava() {
    Path fits = folder.resolve("b.fits");
    passes(second, fits);
    List<Long> ids = new ArrayList<>();
    try (Scan scan = Import.scan(List.of(fits, parts)).where("N > 30").select(List.of("id"))) {
      for (Table batch : scan) {
        Arrays.stream(batch.column("id").values().readLongs()).forEach(ids::add);
      }
    }
    assertEquals(List.of(4L, 5L, 4L, 5L), ids);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void joinsAThousandFilesWithFewDescriptors() throws IOException, InterruptedException {
    Path many = Files.createDirectory(folder.resolve("many"));
    for (int i = 0; i < 1000; i++) {
      Files.copy(i % 2 == 0 ? first : second, many.resolve("%04d.asdf".formatted(i)));
    }
    Path out = folder.resolve("out.npy");
    Process process =
        new ProcessBuilder(
                "sh",
                "-c",
                "ulimit -n 200 && exec \"$@\"",
                "sh",
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx128m",
                "-cp",
                System.getProperty("java.class.path")
                    + ":"
                    + System.getProperty("jdk.module.path", ""),
                Main.class.getName(),
                "convert",
                many.toString(),
                out.toString(),
                "--columns",
                "id")
            .redirectErrorStream(true)
            .start();
    String messages = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertEquals(0, process.waitFor(), messages);
    assertArrayEquals(LongStream.range(0, 2500).map(i -> i % 5 + 1).toArray(), column(out, "id"));
  }
}
