package io.github.asdf4j.bench;

import io.github.asdf4j.ReadOptions;
import java.nio.file.Path;

/** Reads every array of a file once, and prints the milliseconds that it took. */
final class FirstRead {
  private FirstRead() {}

  /** Takes the file, the threads and whether to verify. */
  public static void main(String[] args) {
    long start = System.nanoTime();
    Task.READ.run(
        Path.of(args[0]),
        ReadOptions.defaults()
            .withThreads(Integer.parseInt(args[1]))
            .withVerify(Boolean.parseBoolean(args[2])));
    System.out.println((System.nanoTime() - start) / 1e6);
  }
}
