package io.github.asdf4j.cli;

import java.io.OutputStream;
import java.util.List;

/** Runs the common commands once, so that the launcher can archive the classes that they load. */
final class Rehearsal {
  private Rehearsal() {}

  /** Takes sample files, and prints nothing. */
  public static void main(String[] files) {
    for (String file : files) {
      run("inspect", file, "--blocks");
      run("arrays", file, "--sha256");
      run("get", file);
      run("get", file, "--json");
      run("search", file, "name");
      run("stats", file);
    }
    run("--help");
  }

  private static void run(String... arguments) {
    Main.run(List.of(arguments), OutputStream.nullOutputStream(), OutputStream.nullOutputStream());
  }
}
