package io.github.asdf4j.bench;

import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Times an action as {@code timing.py} times a peer: a warm-up, then the best. */
record Stopwatch(int warmUpMillis, int repeat, int timedMillis) {
  /** The time of an action, and what its last call gave. */
  record Timing<T>(double warmMillis, T result) {
    void print(long crc) {
      System.out.printf(Locale.ROOT, "{\"ms\": %f, \"crc\": %d}%n", warmMillis, crc);
    }
  }

  private record Call<T>(double millis, T result) {}

  /** Takes the ms of warm-up, and the least calls and ms to time, with commas between. */
  static Stopwatch parse(String effort) {
    int[] parts = Stream.of(effort.split(",", -1)).mapToInt(Integer::parseInt).toArray();
    return new Stopwatch(parts[0], parts[1], parts[2]);
  }

  <T> Timing<T> time(Supplier<T> action) {
    return time(() -> {}, action);
  }

  /** Runs {@code prepare} before each call, off the clock. */
  <T> Timing<T> time(Runnable prepare, Supplier<T> action) {
    for (double spent = 0; spent < warmUpMillis; ) {
      spent += call(prepare, action).millis();
    }
    double best = Double.POSITIVE_INFINITY;
    long deadline = System.nanoTime() + timedMillis * 1_000_000L;
    for (int i = 1; i < repeat || System.nanoTime() < deadline; i++) {
      System.gc();
      best = Math.min(best, call(prepare, action).millis());
    }
    System.gc();
    Call<T> last = call(prepare, action);
    return new Timing<>(Math.min(best, last.millis()), last.result());
  }

  private static <T> Call<T> call(Runnable prepare, Supplier<T> action) {
    prepare.run();
    long start = System.nanoTime();
    T result = action.get();
    return new Call<>((System.nanoTime() - start) / 1e6, result);
  }
}
