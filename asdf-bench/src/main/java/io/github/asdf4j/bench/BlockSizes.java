package io.github.asdf4j.bench;

import io.github.asdf4j.NdArray;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.Slice;
import io.github.asdf4j.WriteOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;

/** Prints a row of ratio and speeds for each Blosc block size, on part of one workload. */
final class BlockSizes {
  private static final int SMALLEST_KIB = 32;
  private static final int LARGEST_KIB = 4096;
  private static final int SHARE_OF_ROWS = 8;
  private static final int THREADS = 2;
  private static final ReadOptions READING = ReadOptions.defaults().withThreads(THREADS);
  private static final Stopwatch WARM_UP = new Stopwatch(300, 1, 0);
  private static final Stopwatch STOPWATCH = new Stopwatch(0, 3, 0);

  private BlockSizes() {}

  /** Takes the workload's name and file, a scratch file, and a codec without a block size. */
  public static void main(String[] args) throws IOException {
    Path output = Path.of(args[2]);
    Map<String, NdArray> arrays =
        WriteBench.load(
            Path.of(args[1]),
            array -> array.slice(Slice.range(0, 1 + array.shape()[0] / SHARE_OF_ROWS)));
    long crc = Values.joined(arrays.values().stream().map(Values::read).toList()).crc();
    double bytes = arrays.values().stream().mapToLong(a -> a.size() * a.datatype().size()).sum();
    for (int kib = SMALLEST_KIB; kib <= LARGEST_KIB; kib *= 2) {
      // No MD5, which would set the pace whatever the block size.
      WriteOptions options =
          WriteOptions.defaults()
              .withCodec(args[3] + ",blocksize=" + kib + "k")
              .withDialect("abacus")
              .withChecksums(false)
              .withThreads(THREADS);
      if (kib == SMALLEST_KIB) {
        WriteBench.time(WARM_UP, arrays, output, options);
        WARM_UP.time(() -> Task.READ.run(output, READING));
        WARM_UP.time(() -> Task.CUTOUT.run(output, READING));
      }
      double write = WriteBench.time(STOPWATCH, arrays, output, options).warmMillis();
      Stopwatch.Timing<Values> read = STOPWATCH.time(() -> Task.READ.run(output, READING));
      if (read.result().crc() != crc) {
        throw new IllegalStateException("values differ with blocks of " + kib + " KiB");
      }
      System.out.printf(
          Locale.ROOT,
          "| `%s` | %d | %.3f | %.0f | %.0f | %.2f |%n",
          args[0],
          kib,
          bytes / (double) Files.size(output),
          bytes / 1e3 / write,
          bytes / 1e3 / read.warmMillis(),
          STOPWATCH.time(() -> Task.CUTOUT.run(output, READING)).warmMillis());
    }
  }
}
