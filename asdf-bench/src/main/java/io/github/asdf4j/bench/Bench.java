package io.github.asdf4j.bench;

import java.nio.file.Path;

/** Times one reading task, and prints the result as JSON. */
final class Bench {
  private Bench() {}

  /** Takes the stopwatch, the file, the threads and the task. */
  public static void main(String[] args) {
    Path file = Path.of(args[1]);
    int threads = Integer.parseInt(args[2]);
    Task task = Task.valueOf(args[3]);
    Stopwatch.Timing<Values> timing = Stopwatch.parse(args[0]).time(() -> task.run(file, threads));
    timing.print(timing.result().crc());
  }
}
