package io.github.asdf4j.cli.convert;

import io.github.asdf4j.astro.AbacusCatalog;
import io.github.asdf4j.cli.shell.ColumnsOption;
import io.github.asdf4j.cli.shell.Command;
import io.github.asdf4j.cli.shell.Commas;
import io.github.asdf4j.cli.shell.Console;
import io.github.asdf4j.cli.shell.LossOptions;
import io.github.asdf4j.cli.shell.ProgressBar;
import io.github.asdf4j.cli.shell.Syntax.Argument;
import io.github.asdf4j.convert.internal.registry.CatalogOutput;
import io.github.asdf4j.convert.internal.registry.Formats;
import io.github.asdf4j.convert.internal.table.ExportSettings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Writes the halos or particles of an AbacusSummit product as a table. */
public final class CatalogCommand extends Command {
  private final Argument<List<String>> files =
      syntax.parameters(
          "PATH",
          true,
          "Redshift folders, halo_info folders or files, a halo light cone, or rv, pid or pack9"
              + " files; and last the file to write: "
              + Formats.tableExtensions()
              + ".");
  private final ColumnsOption columns = new ColumnsOption(syntax);
  private final Argument<List<String>> particles =
      syntax.repeatedOption(
          "--particles", "A,B", "Write the halos' particles of these subsamples, not the halos.");
  private final Argument<Boolean> noClean =
      syntax.flag("--no-clean", "Do not apply the cleaning files.");
  private final Argument<Boolean> noUnits =
      syntax.flag("--no-units", "Leave the halos' lengths and velocities in box units.");
  private final Argument<String> codec =
      syntax.option(
          "--codec",
          "CODEC",
          String.class,
          "Compress a .parquet or .asdf output, as in zstd:level=3.");
  private final LossOptions loss = new LossOptions(syntax);
  private final Argument<Boolean> noGuard = syntax.flag("--no-guard", LossOptions.NO_GUARD_HELP);
  private final Argument<Boolean> force = syntax.flag("--force", "Replace OUT if it exists.");

  public CatalogCommand() {
    super("catalog", "Writes AbacusSummit halos or particles as a table of physical values.");
    syntax.describe("The output appears whole or not at all.");
    syntax.examples(
        "catalog SIM/halos/z0.500 halos.parquet",
        "catalog SIM/halos/z0.500 halos.csv --columns id,N,x_L2com --no-clean",
        "catalog SIM/halos/z0.500 particles.parquet --particles A,B --columns pos,vel,halo",
        "catalog SIM/halos/z0.500/halo_info/halo_info_00[0-3].asdf some.parquet",
        "catalog slab000.L0.pack9.asdf slab.fits");
  }

  @Override
  protected void run(Console console) {
    List<Path> paths = files.get().stream().map(name -> path(name)).toList();
    if (paths.size() < 2) {
      throw new IllegalArgumentException("give a catalogue, and then the file to write");
    }
    List<Path> inputs = paths.subList(0, paths.size() - 1);
    Path target = paths.get(inputs.size());
    List<String> subsamples = Commas.items(particles.get());
    AbacusCatalog.Options options =
        AbacusCatalog.Options.defaults()
            .withCleaning(!noClean.get())
            .withUnits(!noUnits.get())
            .withSubsamples(subsamples.toArray(String[]::new))
            .withReadOptions(readOptions());
    List<String> remarks = new ArrayList<>();
    try (ProgressBar bar = console.progress("exporting")) {
      ExportSettings settings =
          new ExportSettings(
              readOptions().threads(),
              codec.orNull(),
              force.get(),
              !noGuard.get(),
              bar,
              loss.losses());
      CatalogOutput file = new CatalogOutput(target, settings, readOptions());
      try (AbacusCatalog catalog = AbacusCatalog.open(inputs, options)) {
        boolean halos = subsamples.isEmpty() && catalog.hasHalos();
        remarks.addAll(
            file.write(
                halos ? catalog.halos(columns.names()) : catalog.particles(columns.names())));
        if (!halos && noUnits.get()) {
          remarks.add("--no-units applies only to halos; the particles are in physical units");
        }
      }
    }
    remarks.forEach(console::note);
  }
}
