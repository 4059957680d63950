package io.github.asdf4j.cli;

import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.astro.AbacusCatalog;
import io.github.asdf4j.cli.Syntax.Argument;
import io.github.asdf4j.convert.Export;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Writes the halos or particles of an AbacusSummit product as a table. */
final class CatalogCommand extends Command {
  private final Argument<String> input =
      syntax.parameter(
          "PATH",
          "A redshift folder, a halo_info folder or file, a halo light cone, or one rv, pid or"
              + " pack9 file.");
  private final Argument<String> output =
      syntax.parameter("OUT", "The file to write (.parquet, .csv, .fits, .npy, .npz, .asdf).");
  private final Argument<List<String>> columns =
      syntax.repeatedOption("--columns", "NAME,...", "Write only these columns, in this order.");
  private final Argument<List<String>> particles =
      syntax.repeatedOption(
          "--particles", "A,B", "Write the halos' particles of these subsamples, not the halos.");
  private final Argument<Boolean> noClean =
      syntax.flag("--no-clean", "Do not apply the cleaning files.");
  private final Argument<Boolean> noUnits =
      syntax.flag("--no-units", "Leave the halos' lengths and velocities in box units.");
  private final Argument<String> codec =
      syntax.option("--codec", "CODEC", String.class, "Compress so, such as zstd:level=3.");
  private final Argument<Boolean> force = syntax.flag("--force", "Replace OUT if it exists.");

  CatalogCommand() {
    super("catalog", "Writes AbacusSummit halos or particles as a table of physical values.");
    syntax.describe("The output appears whole or not at all.");
    syntax.examples(
        "catalog SIM/halos/z0.500 halos.parquet",
        "catalog SIM/halos/z0.500 halos.csv --columns id,N,x_L2com --no-clean",
        "catalog SIM/halos/z0.500 particles.parquet --particles A,B --columns pos,vel,halo",
        "catalog slab000.L0.pack9.asdf slab.fits");
  }

  @Override
  void run(Console console) {
    Path target = path(output.get());
    List<String> subsamples = items(particles);
    AbacusCatalog.Options options =
        AbacusCatalog.Options.defaults()
            .withCleaning(!noClean.get())
            .withUnits(!noUnits.get())
            .withSubsamples(subsamples.toArray(String[]::new))
            .withReadOptions(readOptions());
    Export export = Export.defaults().withThreads(readOptions().threads()).withReplace(force.get());
    if (codec.orNull() != null) {
      export = export.withCodec(codec.get());
    }
    if (!force.get() && Files.isRegularFile(target)) {
      throw ConvertCommand.exists(output.get());
    }
    boolean halos;
    try (AbacusCatalog catalog = AbacusCatalog.open(path(input.get()), options);
        ProgressBar bar = console.progress("exporting")) {
      halos = subsamples.isEmpty() && catalog.hasHalos();
      List<String> names = items(columns);
      export
          .withProgress(bar)
          .write(halos ? catalog.halos(names) : catalog.particles(names), target);
    } catch (AsdfIoException e) {
      throw e.getCause() instanceof FileAlreadyExistsException
          ? ConvertCommand.exists(output.get())
          : e;
    }
    if (!halos && noUnits.get()) {
      console.note("--no-units applies only to halos; the particles are in physical units");
    }
  }

  private static List<String> items(Argument<List<String>> option) {
    return option.get().stream()
        .flatMap(list -> Stream.of(list.split(",", -1)))
        .map(String::strip)
        .toList();
  }
}
