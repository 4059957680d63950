package io.github.asdf4j.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Runs the common commands once, so that the launcher can archive the classes that they load. */
final class Rehearsal {
  private Rehearsal() {}

  /** Takes the name of a scratch file and then sample files, and prints nothing. */
  public static void main(String[] files) throws IOException {
    String scratch = files[0];
    String parquet = scratch + ".parquet";
    for (String file : List.of(files).subList(1, files.length)) {
      run("convert", file, scratch, "--codec", "blosc:cname=zstd", "--dialect", "abacus");
      run("convert", scratch, scratch, "--force", "--codec", "blosc");
      run("set", scratch, "/note=text");
      run("stats", scratch);
      Files.deleteIfExists(Path.of(scratch));
      run("convert", file, parquet);
      Files.deleteIfExists(Path.of(parquet));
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
