package io.github.asdf4j.bench;

import io.github.asdf4j.ReadOptions;
import java.nio.file.Path;

/** Times one reading task, and prints the result as JSON. */
final class Bench {
  private Bench() {}

  /** Takes the stopwatch, the file, the threads, the task and whether to verify. */
  public static void main(String[] args) {
    Path file = Path.of(args[1]);
    ReadOptions options =
        ReadOptions.defaults()
            .withThreads(Integer.parseInt(args[2]))
            .withVerify(Boolean.parseBoolean(args[4]));
    Task task = Task.valueOf(args[3]);
    Stopwatch.Timing<Values> timing = Stopwatch.parse(args[0]).time(() -> task.run(file, options));
    timing.print(timing.result().crc());
  }
}
