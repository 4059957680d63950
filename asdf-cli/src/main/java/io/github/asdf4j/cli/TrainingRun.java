package io.github.asdf4j.cli;

import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Runs the common commands once, so that the launcher can archive the classes that they load. */
final class TrainingRun {
  private TrainingRun() {}

  /** Takes the folder of the sample files and an empty one. Throws if a command fails. */
  public static void main(String[] folders) {
    Path samples = Path.of(folders[0]);
    Path scratch = Path.of(folders[1]);
    Path halos = samples.resolve("halos.asdf");
    Path image = samples.resolve("image.asdf");
    Path copy = scratch.resolve("copy.asdf");
    for (Path file : List.of(halos, image)) {
      run("inspect", file, "--blocks");
      run("arrays", file, "--sha256");
      run("get", file);
      run("get", file, "--json");
      run("search", file, "a");
      run("stats", file);
      run("validate", file);
      run("convert", file, copy, "--force", "--codec", "blosc:cname=zstd", "--dialect", "abacus");
      run("convert", copy, copy, "--force", "--codec", "blosc");
      run("set", copy, "/note=text");
      run("stats", copy);
    }
    run("diff", halos, halos);
    run("convert", halos, scratch.resolve("halos.parquet"));
    run("convert", halos, scratch.resolve("halos.csv"));
    run("convert", image, scratch.resolve("image.npy"), "--select", "/roman/data");
    run("convert", image, scratch.resolve("image.png"));
    Path simulation = samples.resolve("sim/halos/z0.500");
    run("catalog", simulation, scratch.resolve("heavy.parquet"), "--where", "N * 1.5 >= 100");
    run(
        "catalog",
        simulation,
        scratch.resolve("some.parquet"),
        "--particles",
        "A",
        "--where",
        "halo_N > 99 and halo_N < 999");
    Path exposure = samples.resolve("exposure.asdf");
    run("wcs", exposure, "8,8");
    for (String name : List.of("patch.fits", "patch.asdf")) {
      run("cutout", exposure, scratch.resolve(name), "--pixel", "8,8", "--size", "8");
    }
    run("--help");
  }

  private static void run(Object... words) {
    List<String> arguments = Stream.of(words).map(Object::toString).toList();
    OutputStream nowhere = OutputStream.nullOutputStream();
    if (Main.run(arguments, nowhere, nowhere) != 0) {
      throw new IllegalStateException("the training run failed at " + arguments);
    }
  }
}
