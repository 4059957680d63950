package io.github.asdf4j.bench;

import java.nio.file.Path;
import java.util.Locale;
import java.util.zip.CRC32;

/** Times one task as {@code timing.py} times a peer, and prints the result as JSON. */
final class Bench {
  private final Task task;
  private final Path file;
  private final int threads;

  private record Call(double millis, Values values) {}

  private Bench(Task task, Path file, int threads) {
    this.task = task;
    this.file = file;
    this.threads = threads;
  }

  /**
   * Takes the task, the file, the threads, the ms of warm-up, and the least calls and ms to time.
   */
  public static void main(String[] args) {
    new Bench(Task.valueOf(args[0]), Path.of(args[1]), Integer.parseInt(args[2]))
        .report(Integer.parseInt(args[3]), Integer.parseInt(args[4]), Integer.parseInt(args[5]));
  }

  private void report(int warmUpMillis, int repeat, int timedMillis) {
    double first = call().millis();
    for (double spent = first; spent < warmUpMillis; ) {
      spent += call().millis();
    }
    double best = Double.POSITIVE_INFINITY;
    long deadline = System.nanoTime() + timedMillis * 1_000_000L;
    for (int i = 1; i < repeat || System.nanoTime() < deadline; i++) {
      best = Math.min(best, callInCleanHeap().millis());
    }
    Call last = callInCleanHeap();
    CRC32 crc = new CRC32();
    last.values().addTo(crc);
    System.out.printf(
        Locale.ROOT,
        "{\"first_ms\": %f, \"warm_ms\": %f, \"crc\": %d}%n",
        first,
        Math.min(best, last.millis()),
        crc.getValue());
  }

  private Call callInCleanHeap() {
    System.gc();
    return call();
  }

  private Call call() {
    long start = System.nanoTime();
    Values values = task.run(file, threads);
    return new Call((System.nanoTime() - start) / 1e6, values);
  }
}
