package io.github.asdf4j.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.CancelledException;
import io.github.asdf4j.Limit;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.Validation;
import io.github.asdf4j.WriteOptions;
import io.github.asdf4j.spi.ByteSource;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Limits bind before the heap fills, and what the machine lacks is never taken for damage. */
class MachineFaultsTest {
  @TempDir Path folder;

  private Path sound(String codec) {
    Path path = folder.resolve("sound.asdf");
    Node tree = Node.of(Map.of("a", NdArray.of(LongStream.range(0, 5000).toArray())));
    Asdf.write(tree, path, WriteOptions.defaults().withCodec(codec));
    return path;
  }

  private Path tree(String name, String yaml) throws IOException {
    return Files.writeString(
        folder.resolve(name),
        "#ASDF 1.0.0\n%YAML 1.1\n%TAG ! tag:stsci.edu:asdf/\n---\n" + yaml + "\n...\n");
  }

  private Run inJvm(String flag, Object... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of(flag, "--enable-native-access=ALL-UNNAMED"));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    Arrays.stream(arguments).forEach(argument -> command.add(argument.toString()));
    Path out = folder.resolve("stdout");
    Path err = folder.resolve("stderr");
    ProcessBuilder process =
        new ProcessBuilder(command).redirectOutput(out.toFile()).redirectError(err.toFile());
    return new Run(process.start().waitFor(), Files.readString(out), Files.readString(err));
  }

  @Test
  void aLowLimitStopsSalvage() throws IOException {
    Path out = folder.resolve("out.asdf");
    Run.of("salvage", sound("lz4"), out, "--limit", "PIECE_BYTES=100").failed(1, "PIECE_BYTES");
    Path inline = tree("inline.asdf", "a: !core/ndarray-1.0.0 [1, 2, 3]");
    Run.of("salvage", inline, out, "--limit", "INLINE_BYTES=8").failed(1, "INLINE_BYTES");
    assertFalse(Files.exists(out));
  }

  @Test
  void anAbsentTemporaryFolderIsNoDamage() throws IOException, InterruptedException {
    Path in = sound("zstd");
    Path out = folder.resolve("out.asdf");
    String flag = "-Djava.io.tmpdir=" + folder.resolve("absent");
    Run salvage = inJvm(flag, "salvage", in, out);
    assertEquals(1, salvage.status());
    assertTrue(salvage.err().contains("java.io.tmpdir must be writable"), salvage.err());
    assertFalse(Files.exists(out));
    assertTrue(inJvm(flag, "validate", in).out().contains(": not checked"));
  }

  @Test
  void validateGoesOnPastAFileThatItCannotCheck() throws IOException {
    sound("lz4");
    tree("tiny.asdf", "a: 1");
    Run run = Run.of("validate", folder, "--limit", "PIECE_BYTES=100");
    run.failed(1, "1 of 2 files could not be checked");
    assertTrue(run.out().contains("sound.asdf: not checked"), run.out());
    assertTrue(run.out().contains("tiny.asdf: valid"), run.out());
  }

  @Test
  void validationSaysWhatIsNotTheFilesFault() throws IOException {
    Path in = sound("lz4");
    ReadOptions options = ReadOptions.defaults();
    byte[] bytes = Files.readAllBytes(in);
    AsdfIoException gone = new AsdfIoException("disk", new IOException("gone"));
    for (Validation found :
        List.of(
            Asdf.validate(in, options.withLimit(Limit.PIECE_BYTES, 100)),
            Asdf.validate(new Failing(bytes, gone), options))) {
      assertTrue(
          found.problems().get(0).message().endsWith("this is not checked"), found.toString());
    }
    assertThrows(
        CancelledException.class,
        () -> Asdf.validate(new Failing(bytes, new CancelledException()), options));
  }

  /** Fails to read the middle of the file. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Failing(byte[] bytes, RuntimeException fault) implements ByteSource {
    @Override
    public String name() {
      return "failing";
    }

    @Override
    public long size() {
      return bytes.length;
    }

    @Override
    public void read(long offset, ByteBuffer into) {
      if (offset > 0 && offset < size() / 2 && offset + into.remaining() > size() / 2) {
        throw fault;
      }
      into.put(bytes, (int) offset, into.remaining());
    }
  }

  @Test
  void salvageKeepsABlockWithAPlaceholderForItsChecksum() throws IOException {
    Path in = sound("zlib");
    byte[] bytes = Files.readAllBytes(in);
    int md5 = new String(bytes, StandardCharsets.ISO_8859_1).indexOf("\u00d3BLK") + 38;
    Arrays.fill(bytes, md5, md5 + 16, (byte) '0');
    Path out = folder.resolve("out.asdf");
    assertTrue(Run.output("salvage", Files.write(in, bytes), out).contains("1 of 1 arrays"));
    assertEquals("[4999]", Run.output("get", "--json", out, "/a", "--slice", "4999:").strip());
  }

  @Test
  void theLimitOnTreesFollowsTheHeap() throws IOException, InterruptedException {
    Path large = tree("large.asdf", "a: [" + "1,\n ".repeat(2_000_000) + "1]");
    inJvm("-Xmx128m", "get", large, "/a/0").failed(1, "limit TREE_BYTES");
  }

  @Test
  void eachHeaderHasALimit() throws IOException {
    int size = 6000 * 2880;
    Path fits = folder.resolve("endless.fits");
    Files.writeString(fits, "SIMPLE  = T" + " ".repeat(size - 11));
    Run.of("inspect", fits, "--limit", "TREE_BYTES=1g").failed(1, "limit of 16 MiB");
    ByteBuffer npy = ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
    npy.put("\u0093NUMPY\2\0".getBytes(StandardCharsets.ISO_8859_1)).putInt(size - 12);
    Path array = Files.write(folder.resolve("wordy.npy"), npy.array());
    Run.of("inspect", array, "--limit", "TREE_BYTES=1g").failed(1, "limit of 16 MiB");
  }

  /** Searching one chain for each key would take billions of comparisons. */
  @Test
  void diffTakesKeysThatShareOneHash() throws IOException {
    String keys =
        IntStream.range(1 << 16, 1 << 17)
            .mapToObj(
                i -> Integer.toBinaryString(i).replace("0", "Aa").replace("1", "BB") + ": 1\n")
            .collect(Collectors.joining());
    Run run = Run.of("diff", tree("a.asdf", keys + "z: 1"), tree("b.asdf", keys + "z: 2"));
    assertEquals(1, run.status(), run.err());
    assertTrue(run.out().startsWith("/z"), run.out());
  }
}
