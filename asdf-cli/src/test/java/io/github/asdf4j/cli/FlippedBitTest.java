package io.github.asdf4j.cli;

import static io.github.asdf4j.cli.CheckedFile.POINTER;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.ArrayCursor;
import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfException;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.Block;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.WriteOptions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** With default settings, every way to the values of a damaged file is right or refused. */
class FlippedBitTest {
  // More than a stream is read on for, so that a slice ends well before its checksum.
  private static final int ROWS = 1200;
  private static final int[] VALUES = CheckedFile.values(ROWS);
  private static final int SLICED_VALUES = 20 * CheckedFile.WIDTH;
  private static final List<String> COMMANDS =
      List.of(
          "get IN /data/a --slice :20",
          "get URL /data/a --slice :20",
          "stats IN",
          "stats IN --slice :20",
          "arrays IN --sha256",
          "pipe IN -f a",
          "convert IN OUT.npy",
          "convert URL OUT.npy",
          "convert IN OUT.csv --slice :20",
          "convert IN OUT.parquet",
          "convert IN OUT.png",
          "convert IN OUT.asdf --codec none --storage internal --select /data/a",
          "convert IN OUT.asdf --slice :20 --select /data/a",
          "cutout IN OUT.asdf --select /data/a --pixel 128,10 --size 16",
          "cutout URL OUT.fits --select /data/a --pixel 128,10 --size 16");

  @TempDir Path folder;

  private record Result(int status, String bytes, String err) {}

  /** Flips a bit among the stored bytes of the first rows. */
  private static byte[] flipped(byte[] sound, Random random) {
    Block block = CheckedFile.firstBlock(sound);
    byte[] damaged = sound.clone();
    int at = 54 + random.nextInt((int) Math.min(block.storedSize(), 8000));
    damaged[(int) block.offset() + at] ^= (byte) (1 << random.nextInt(8));
    return damaged;
  }

  @ParameterizedTest
  @EnumSource
  void javaGivesNoWrongValue(CheckedFile kind) throws IOException {
    byte[] sound = kind.bytes(VALUES);
    Random random = new Random(kind.name().hashCode());
    int refused = 0;
    try (FileServer server = new FileServer()) {
      for (int flip = 0; flip <= 4; flip++) {
        byte[] bytes = flip == 0 ? sound : flipped(sound, random);
        Path path = Files.write(folder.resolve(flip + ".asdf"), bytes);
        server.serve(CheckedFile.source(bytes));
        refused += refusals(() -> Asdf.open(path));
        refused += refusals(() -> Asdf.open(URI.create(server.url("a.asdf"))));
        assertTrue(flip > 0 || refused == 0, "the sound file is refused");
      }
    }
    assertNotEquals(0, refused);
  }

  private static int refusals(Supplier<AsdfFile> opener) {
    int[] first = Arrays.copyOf(VALUES, SLICED_VALUES);
    List<Consumer<NdArray>> reads =
        List.of(
            array -> assertArrayEquals(VALUES, array.readInts()),
            array -> assertArrayEquals(first, array.slice(":20").readInts()),
            array -> {
              int[] batch = new int[SLICED_VALUES];
              try (ArrayCursor cursor = array.cursor()) {
                cursor.read(batch);
              }
              assertArrayEquals(first, batch);
            });
    int refused = 0;
    for (Consumer<NdArray> read : reads) {
      try (AsdfFile file = opener.get()) {
        // A refusal must not let the next attempt through.
        for (int attempt = 0; attempt < 2; attempt++) {
          try {
            read.accept(file.tree().at(POINTER).asArray());
          } catch (AsdfException e) {
            assertTrue(e.getMessage().contains(POINTER), e.getMessage());
            refused++;
          }
        }
      }
    }
    return refused;
  }

  @ParameterizedTest
  @EnumSource
  void noCommandGivesAWrongValue(CheckedFile kind) throws IOException {
    byte[] sound = kind.bytes(VALUES);
    Map<String, Result> right = runAll(sound);
    Map<String, Result> damaged = runAll(flipped(sound, new Random(kind.name().hashCode())));
    for (String command : COMMANDS) {
      assertEquals(0, right.get(command).status, command + ": " + right.get(command).err);
      Result result = damaged.get(command);
      if (result.status == 0) {
        assertTrue(right.get(command).bytes.equals(result.bytes), command);
      } else {
        assertTrue(right.get(command).bytes.startsWith(result.bytes), command);
        for (String word : List.of(POINTER, "--no-verify", "salvage")) {
          assertTrue(result.err.contains(word), command + ": " + result.err);
        }
      }
    }
  }

  private Map<String, Result> runAll(byte[] bytes) throws IOException {
    Path input = Files.write(folder.resolve("in.asdf"), bytes);
    Map<String, Result> results = new HashMap<>();
    try (FileServer server = new FileServer()) {
      server.serve(CheckedFile.source(bytes));
      for (String command : COMMANDS) {
        Path outputs = Files.createTempDirectory(folder, "out");
        Stream<String> words =
            Stream.of(command.split(" "))
                .map(word -> word.equals("IN") ? input.toString() : word)
                .map(word -> word.equals("URL") ? server.url("in.asdf") : word)
                .map(word -> word.startsWith("OUT.") ? outputs.resolve(word).toString() : word);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Main.run(words.toList(), out, err);
        try (Stream<Path> written = Files.list(outputs)) {
          for (Path file : written.toList()) {
            assertEquals(0, status, command + " leaves " + file);
            Files.copy(file, out);
          }
        }
        results.put(command, new Result(status, out.toString(ISO_8859_1), err.toString(UTF_8)));
      }
    }
    return results;
  }

  @Test
  void verifyingCanBeTurnedOff() throws IOException {
    byte[] damaged = flipped(CheckedFile.NONE.bytes(VALUES), new Random(1));
    Path path = Files.write(folder.resolve("in.asdf"), damaged);
    try (AsdfFile file = Asdf.open(path, ReadOptions.defaults().withVerify(false))) {
      assertFalse(Arrays.equals(VALUES, file.tree().at(POINTER).asArray().readInts()));
      // Damage must not get a fresh checksum unless the writer is told so too.
      WriteOptions zlib = WriteOptions.defaults().withCodec("zlib:level=1");
      OutputStream nowhere = OutputStream.nullOutputStream();
      assertThrows(DamagedFileException.class, () -> Asdf.write(file.tree(), nowhere, zlib));
      Path copy = folder.resolve("copy.asdf");
      assertThrows(DamagedFileException.class, () -> Asdf.write(file.tree(), copy, zlib));
      assertFalse(Files.exists(copy));
      Asdf.write(file.tree(), copy, zlib.withVerify(false));
    }
    Run.output("stats", path, "--no-verify");
    Run.output("convert", path, folder.resolve("out.npy"), "--no-verify");
    Run.output("inspect", path);
    Run.output("arrays", path);
    Run.of("arrays", path, "--verify").failed(1, "checksum mismatch");
  }
}
