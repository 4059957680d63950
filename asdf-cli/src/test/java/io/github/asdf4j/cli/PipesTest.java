package io.github.asdf4j.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.convert.Import;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Standard input, standard output and packed inputs. */
class PipesTest {
  private static final long[] VALUES = {1, 2, 3, 4, 5, 6};

  @TempDir Path folder;
  private Path source;

  @BeforeEach
  void writeSource() {
    source = folder.resolve("source.asdf");
    Asdf.write(Node.of(Map.of("data", NdArray.of(VALUES, 2, 3))), source);
  }

  private Path converted(String format) {
    Path file = folder.resolve("a." + format);
    assertEquals(0, Run.of("convert", source, file).status());
    return file;
  }

  private static Path packed(Path file) throws IOException {
    Path packed = Path.of(file + ".gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(packed))) {
      Files.copy(file, out);
    }
    return packed;
  }

  private static Run fed(byte[] bytes, Object... arguments) {
    InputStream before = System.in;
    System.setIn(new ByteArrayInputStream(bytes));
    try {
      return Run.of(arguments);
    } finally {
      System.setIn(before);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"asdf", "fits", "npy", "yaml", "b2nd", "zfp"})
  void unpacksEachFormatByItsInnerName(String format) throws IOException {
    Path packed = packed(converted(format));
    try (Import input = Import.open(packed)) {
      assertArrayEquals(VALUES, input.tree().at("/data").asArray().readLongs());
      assertEquals(packed.toString(), input.name());
    }
    assertEquals(0, Run.of("convert", packed, folder.resolve("out"), "--to", "npy").status());
    assertEquals(0, Run.of("diff", source, folder.resolve("out/a.npy")).status());
  }

  @ParameterizedTest
  @ValueSource(strings = {"asdf", "fits", "npy"})
  void tellsTheFormatOfStandardInput(String format) throws IOException {
    Path file = converted(format);
    String expected = Run.output("get", source, "/data");
    for (Path input : List.of(file, packed(file))) {
      assertEquals(new Run(0, expected, ""), fed(Files.readAllBytes(input), "get", "-", "/data"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"inspect", "arrays", "stats", "validate"})
  void readsAPipeAndAPackedFileAsTheFile(String command) throws IOException {
    String expected = Run.output(command, source);
    assertEquals(expected, Run.output(command, packed(source)).replace(".asdf.gz", ".asdf"));
    Run piped = fed(Files.readAllBytes(source), command, "-");
    assertEquals(new Run(0, expected.replace(source.toString(), "-"), ""), piped);
  }

  @Test
  void findsExternalBlocksBesideAPackedFile() throws IOException {
    Path main = folder.resolve("main.asdf");
    Run.converted(source, main, "--storage", "external");
    assertEquals(Run.output("get", source, "/data"), Run.output("get", packed(main), "/data"));
  }

  @Test
  void refusesDamageAndChangesNothingPacked() throws IOException {
    Path packed = packed(source);
    Run.of("set", packed, "/a=1").failed(2, "unpack it first");
    Run.of("set", "-", "/a=1").failed(2, "name a file");
    Run.of("salvage", packed, packed, "--force").failed(2, "is the input");
    byte[] bytes = Files.readAllBytes(packed);
    Files.write(packed, Arrays.copyOf(bytes, bytes.length - 9));
    Run.of("inspect", packed).failed(1, "truncated");
    bytes[bytes.length - 6] ^= 1;
    Files.write(packed, bytes);
    Run.of("inspect", packed).failed(1, "gzip cannot unpack");
    fed(new byte[0], "inspect", "-").failed(1, "standard input: the file is empty");
  }

  @ParameterizedTest
  @ValueSource(strings = {"asdf", "fits", "npy", "npz", "yaml", "json", "csv", "parquet", "png"})
  void printsTheBytesOfTheFile(String format) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    assertEquals(0, Main.run(List.of("convert", source.toString(), "-", "--to", format), out, err));
    assertTrue(out.size() > 0);
    assertArrayEquals(Files.readAllBytes(converted(format)), out.toByteArray());
  }

  @Test
  void printsNoOutputOfManyFiles() {
    Run.of("convert", source, "-", "--to", "zarr").failed(2, "one file");
    Run.of("convert", source, "-", "--to", "asdf", "--storage", "external").failed(2, "one file");
  }
}
