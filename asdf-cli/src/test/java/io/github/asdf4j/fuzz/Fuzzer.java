package io.github.asdf4j.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** What Jazzer calls. It finds these methods by name, so the tests do not depend on it. */
public final class Fuzzer {
  private static Target target;

  private Fuzzer() {}

  public static void fuzzerInitialize(String[] arguments) {
    target = Target.named(arguments[0]);
  }

  public static void fuzzerTestOneInput(byte[] input) {
    target.accepts(input);
  }

  /** Replays files, each of which lies in a folder named after its target. */
  public static void main(String[] files) throws IOException {
    for (String file : files) {
      Path path = Path.of(file);
      Target parser = Target.named(path.getParent().getFileName().toString());
      System.out.print(file + ": ");
      System.out.println(parser.accepts(Files.readAllBytes(path)) ? "read" : "refused");
    }
  }
}
