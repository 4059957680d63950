package io.github.asdf4j.bench;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfException;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.WriteOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Prints what the process holds after each ten thousand opens, good and failing. Linux only. */
final class Leaks {
  private static final int OPENS = 10_000;
  private static final int ROUNDS = 5;
  private static final int IDLE_MILLIS = 6000;
  private static final List<String> CODECS =
      List.of("none", "zlib", "bzip2", "lz4", "lz4f", "zstd", "blosc", "blosc2", "zfp:reversible");

  private Leaks() {}

  /** Takes a scratch file, whose folder it fills. */
  public static void main(String[] args) throws IOException, InterruptedException {
    List<Path> files = goodAndFailing(Path.of(args[0]));
    print(0, 0);
    int refused = 0;
    for (int i = 1; i <= ROUNDS * OPENS; i++) {
      Path path = files.get(i % files.size());
      boolean validate = i / files.size() % 2 == 0;
      boolean sound =
          validate ? Asdf.validate(path, ReadOptions.defaults()).isValid() : reads(path);
      refused += sound ? 0 : 1;
      if (i % OPENS == 0) {
        // Idle workers end after five seconds.
        Thread.sleep(IDLE_MILLIS);
        print(i, refused);
      }
    }
  }

  private static boolean reads(Path path) {
    try (AsdfFile file = Asdf.open(path)) {
      return file.tree().at("/a").asArray().slice("1:3").readInts().length > 0;
    } catch (AsdfException e) {
      return false;
    }
  }

  private static List<Path> goodAndFailing(Path scratch) throws IOException {
    int[] values = IntStream.range(0, 4096).map(i -> i * i % 1001).toArray();
    Node tree = Node.of(Map.of("a", NdArray.of(values, 64, 64)));
    List<Path> files = new ArrayList<>();
    for (String codec : CODECS) {
      Path good = scratch.resolveSibling(files.size() + ".asdf");
      WriteOptions options = WriteOptions.defaults().withCodec(codec).withChecksums(false);
      Asdf.write(tree, good, codec.equals("blosc") ? options.withTile(16, 16) : options);
      byte[] bytes = Files.readAllBytes(good);
      files.add(good);
      files.add(Files.write(Path.of(good + ".tree"), Arrays.copyOf(bytes, 100)));
      files.add(Files.write(Path.of(good + ".cut"), Arrays.copyOf(bytes, bytes.length - 100)));
      Arrays.fill(bytes, bytes.length - 200, bytes.length - 100, (byte) -1);
      files.add(Files.write(Path.of(good + ".spoilt"), bytes));
    }
    return files;
  }

  private static void print(int opens, int refused) throws IOException {
    String resident =
        Files.readAllLines(Path.of("/proc/self/status")).stream()
            .filter(line -> line.startsWith("RssAnon:"))
            .findFirst()
            .orElseThrow();
    double beyondHeap =
        1024.0 * Long.parseLong(resident.replaceAll("\\D", ""))
            - Runtime.getRuntime().totalMemory();
    try (Stream<Path> handles = Files.list(Path.of("/proc/self/fd"))) {
      System.out.printf(
          Locale.ROOT,
          "| %d | %d | %d | %d | %.1f |%n",
          opens,
          refused,
          handles.count(),
          Thread.getAllStackTraces().size(),
          beyondHeap / (1 << 20));
    }
  }
}
