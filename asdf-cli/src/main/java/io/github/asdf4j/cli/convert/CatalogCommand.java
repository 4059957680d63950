package io.github.asdf4j.cli.convert;

import io.github.asdf4j.astro.AbacusCatalog;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Scan;
import io.github.asdf4j.cli.shell.ColumnsOption;
import io.github.asdf4j.cli.shell.Command;
import io.github.asdf4j.cli.shell.Commas;
import io.github.asdf4j.cli.shell.Console;
import io.github.asdf4j.cli.shell.Listing;
import io.github.asdf4j.cli.shell.LossOptions;
import io.github.asdf4j.cli.shell.ProgressBar;
import io.github.asdf4j.cli.shell.ScanOptions;
import io.github.asdf4j.cli.shell.Syntax.Argument;
import io.github.asdf4j.convert.Export;
import io.github.asdf4j.convert.internal.format.TableRequest;
import io.github.asdf4j.convert.internal.registry.Formats;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;

/** Writes an AbacusSummit or AbacusAurora product as a table. */
public final class CatalogCommand extends Command {
  private final Argument<List<String>> files =
      syntax.parameters(
          "PATH",
          true,
          "Redshift folders, halo_info folders or files, a halo light cone, particle files or folders (rv, pid, pack9), or AbacusAurora files or folders. OUT is - for standard output, or a file: "
              + Formats.tableExtensions()
              + ".");
  private final ColumnsOption columns = new ColumnsOption(syntax);
  private final ScanOptions rows = ScanOptions.whereAndAdd(syntax);
  private final Argument<String> slice =
      syntax.option("--slice", "RANGE", String.class, "Take only a range of rows, as in 100:200.");
  private final Argument<Boolean> list =
      syntax.flag("--list", "Print the columns that can be named, and write no file.");
  private final Argument<List<String>> particles =
      syntax.repeatedOption(
          "--particles",
          "A,B",
          "Write the halos' particles in place of the halos, from subsample A, B or both.");
  private final Argument<String> product =
      syntax.option(
          "--product",
          "KEY",
          String.class,
          "Choose the product of an AbacusAurora file that has several, such as maplogs.");
  private final Argument<Boolean> noClean =
      syntax.flag("--no-clean", "Skip the corrections to the halos that the cleaning files hold.");
  private final Argument<String> cleaningFolder =
      syntax.option(
          "--cleaning-folder",
          "DIR",
          String.class,
          "Where the cleaning files are. Default: a folder named cleaning above the halos.");
  private final Argument<Boolean> noUnits =
      syntax.flag("--no-units", "Leave the halos' lengths and velocities in box units.");
  private final Argument<String> codec =
      syntax.option(
          "--codec",
          "CODEC",
          String.class,
          "Compress a .parquet or .asdf output, as in zstd:level=3.");
  private final Argument<String> layout =
      syntax.option(
          "--layout",
          "NAME",
          String.class,
          "How an .asdf output holds the table: astropy, or plain as in Abacus.");
  private final Argument<String> dialect =
      syntax.option("--dialect", "NAME", String.class, EncodingOptions.DIALECT_HELP);
  private final Argument<String> tile =
      syntax.option(
          "--tile",
          "SHAPE",
          String.class,
          "Store the columns of an .asdf output in tiles of this shape.");
  private final Argument<String> format =
      syntax.option("--to", "FORMAT", String.class, "The format for standard output, such as csv.");
  private final LossOptions loss = new LossOptions(syntax);
  private final Argument<Boolean> noGuard = syntax.flag("--no-guard", LossOptions.NO_GUARD_HELP);
  private final Argument<Boolean> force = syntax.flag("--force", "Replace OUT if it exists.");

  public CatalogCommand() {
    super(
        "catalog", "Writes an AbacusSummit or AbacusAurora product as a table of physical values.");
    syntax.endWith("[OUT]");
    syntax.describe("It unpacks and scales the stored values. A file appears whole or not at all.");
    syntax.examples(
        "catalog SIM/halos/z0.500 halos.parquet",
        "catalog SIM/halos/z0.500 halos.csv --columns id,N,x_L2com --no-clean",
        "catalog SIM/halos/z0.500 particles.parquet --particles A,B --columns pos,vel,halo",
        "catalog SIM/halos/z0.500 massive.parquet --particles A --where 'halo_N >= 2000'",
        "catalog SIM/halos/z0.* all.parquet --add z=/header/Redshift",
        "catalog SIM/halos/z0.500 --list",
        "catalog SIM/halos/z0.500/halo_info/halo_info_00[0-3].asdf some.parquet",
        "catalog slab000.L0.pack9.asdf slab.fits",
        "catalog AURORA/subsamples/z0.500 maps.parquet --where 'mult between 100 and 999'");
  }

  @Override
  protected void run(Console console) {
    List<String> names = files.get();
    if (list.get()) {
      list(names, console);
      return;
    } else if (names.size() < 2) {
      throw new IllegalArgumentException("give a catalogue, and then the file to write");
    }
    List<String> inputs = names.subList(0, names.size() - 1);
    String output = names.get(inputs.size());
    if (output.equals(STANDARD) != (format.orNull() != null)) {
      throw new IllegalArgumentException(
          "- for standard output and --to FORMAT go together, as in - --to csv");
    }
    // A wrong name shows before a large catalogue has been opened.
    Path target = path(output.equals(STANDARD) ? Targets.extension(format.get()) : output);
    String extension = Formats.table(target).extension();
    if (output.equals(STANDARD) && console.isTerminal() && !extension.endsWith("csv")) {
      throw new IllegalArgumentException(extension + " is binary; send it to a file or a pipe");
    }
    List<String> notes = new ArrayList<>();
    try (ProgressBar bar = console.progress("exporting");
        AbacusCatalog catalog = openCatalog(inputs)) {
      Export export = export().withProgress(bar).withRemarks(notes::add);
      notes.addAll(
          output.equals(STANDARD)
              ? export.write(scan(catalog), console.out(), format.get())
              : export.write(scan(catalog), target));
      if (!takesHalos(catalog) && noUnits.get()) {
        notes.add("--no-units applies only to halos; the particles are in physical units");
      }
      if (!catalog.hasHalos() && !particles.get().isEmpty()) {
        notes.add(
            "--particles applies only to halos; these files' rows are of every subsample that they hold");
      }
    }
    notes.forEach(console::note);
  }

  private Export export() {
    Export export =
        Export.defaults()
            .withThreads(readOptions().threads())
            .withReplace(force.get())
            .withGuard(!noGuard.get())
            .withAcceptLoss(loss.isAccepted());
    export = codec.orNull() == null ? export : export.withCodec(codec.get());
    export = layout.orNull() == null ? export : export.withLayout(layout.get());
    export = dialect.orNull() == null ? export : export.withDialect(dialect.get());
    return tile.orNull() == null ? export : export.withTile(EncodingOptions.tileShape(tile.get()));
  }

  private Scan scan(AbacusCatalog catalog) {
    // The other names, such as _file, are the scan's to know or to refuse.
    List<String> own = new ArrayList<>(new LinkedHashSet<>(columns.names()));
    own.retainAll(offered(catalog).stream().map(Column::name).toList());
    Scan all = (takesHalos(catalog) ? catalog.halos(own) : catalog.particles(own)).scan();
    return rows.apply(TableRequest.sliced(all, slice.orNull()), columns.names());
  }

  private void list(List<String> inputs, Console console) {
    try (AbacusCatalog catalog = openCatalog(inputs)) {
      Listing listing = new Listing("llll");
      listing.add("COLUMN", "TYPE", "UNIT", "MEANING");
      for (Column column : offered(catalog)) {
        long[] shape = column.values().shape();
        listing.add(
            column.name(),
            column.values().datatype().kind().name().toLowerCase(Locale.ROOT)
                + (shape.length > 1 ? "[" + shape[1] + "]" : ""),
            column.unit().orElse(""),
            column.description().orElse(""));
      }
      listing.print(console.out());
    }
  }

  private boolean takesHalos(AbacusCatalog catalog) {
    return Commas.items(particles.get()).isEmpty() && catalog.hasHalos();
  }

  private List<Column> offered(AbacusCatalog catalog) {
    return takesHalos(catalog) ? catalog.haloColumns() : catalog.particleColumns();
  }

  private AbacusCatalog openCatalog(List<String> inputs) {
    AbacusCatalog.Options options =
        AbacusCatalog.Options.defaults()
            .withCleaning(!noClean.get())
            .withUnits(!noUnits.get())
            .withSubsamples(Commas.items(particles.get()).toArray(String[]::new))
            .withReadOptions(readOptions());
    if (product.orNull() != null) {
      options = options.withProduct(product.get());
    }
    if (cleaningFolder.orNull() != null) {
      if (noClean.get()) {
        throw new IllegalArgumentException("give --cleaning-folder or --no-clean, not both");
      }
      options = options.withCleaningFolder(location(cleaningFolder.get()));
    }
    return AbacusCatalog.openAll(expand(inputs).stream().map(this::location).toList(), options);
  }
}
