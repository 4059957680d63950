package io.github.asdf4j.bench;

import io.github.asdf4j.NdArray;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.Slice;
import io.github.asdf4j.WriteOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Prints the ratio and speeds of each codec on part of one workload, a line for each. */
final class CodecTable {
  private static final int SHARE_OF_ROWS = 8;
  private static final int THREADS = 2;
  private static final ReadOptions READING = ReadOptions.defaults().withThreads(THREADS);
  private static final Stopwatch STOPWATCH = new Stopwatch(300, 2, 500);

  private CodecTable() {}

  /** Takes the workload, a scratch file, and the codecs. */
  public static void main(String[] args) throws IOException {
    Path output = Path.of(args[1]);
    Map<String, NdArray> arrays =
        WriteBench.load(
            Path.of(args[0]),
            array -> array.slice(Slice.range(0, 1 + array.shape()[0] / SHARE_OF_ROWS)));
    long crc = Values.joined(arrays.values().stream().map(Values::read).toList()).crc();
    double bytes = arrays.values().stream().mapToLong(a -> a.size() * a.datatype().size()).sum();
    for (String codec : List.of(args).subList(2, args.length)) {
      // No MD5, which would set the pace for the fast codecs.
      WriteOptions options =
          WriteOptions.defaults().withCodec(codec).withChecksums(false).withThreads(THREADS);
      double write = WriteBench.time(STOPWATCH, arrays, output, options).warmMillis();
      Stopwatch.Timing<Values> read = STOPWATCH.time(() -> Task.READ.run(output, READING));
      System.out.printf(
          Locale.ROOT,
          "%.2f | %.0f | %.0f | %s%n",
          bytes / (double) Files.size(output),
          bytes / 1e3 / write,
          bytes / 1e3 / read.warmMillis(),
          read.result().crc() == crc ? "yes" : "no");
    }
  }
}
