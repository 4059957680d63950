package io.github.asdf4j.cli.values;

import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.astro.AbacusCatalog;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Scan;
import io.github.asdf4j.cli.inspect.KnownProduct;
import io.github.asdf4j.cli.shell.ColumnsOption;
import io.github.asdf4j.cli.shell.ScanOptions;
import io.github.asdf4j.cli.shell.Syntax;
import io.github.asdf4j.cli.shell.Syntax.Argument;
import io.github.asdf4j.convert.Import;
import io.github.asdf4j.convert.internal.format.TableRequest;
import io.github.asdf4j.convert.internal.registry.TableSource;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.convert.internal.values.ArrayView;
import io.github.asdf4j.spi.Location;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** The options with which {@code get} and {@code stats} take a node for a table. */
final class TableOptions {
  private final ColumnsOption columns;
  private final ScanOptions where;
  private final Argument<Boolean> noClean;

  TableOptions(Syntax syntax) {
    columns = new ColumnsOption(syntax);
    where = ScanOptions.where(syntax);
    noClean =
        syntax.flag(
            "--no-clean",
            "For a folder of Abacus halos: skip the corrections in the cleaning files.");
  }

  boolean areGiven() {
    return !columns.names().isEmpty() || where.isGiven();
  }

  /** One of those that are given. */
  String given() {
    return columns.names().isEmpty() ? "--where" : "--columns";
  }

  ChosenRows choose(Located root, Located at, ArrayView view) {
    return ChosenRows.of(root, at, view, this::narrow);
  }

  private Scan narrow(Scan scan) {
    return where.apply(scan, columns.names());
  }

  /**
   * Hands over the physical values of a folder of Abacus files, as {@code catalog} writes them: the
   * halos or, if there are none, the particles. Of any other folder, its tables as one.
   */
  void withFolder(
      Location folder,
      List<String> pointers,
      ReadOptions reading,
      ArrayView view,
      Consumer<String> notes,
      Consumer<ChosenRows> use) {
    if (!pointers.isEmpty()) {
      throw new IllegalArgumentException(
          "a folder is read as one table, and takes no pointer; give --columns, or name one file");
    }
    // A simulation's files lie in folders, beside which there may be any stray table.
    boolean isFlat =
        folder.list().stream()
            .noneMatch(entry -> entry.fileName().matches("[^._].*") && entry.isFolder());
    List<Location> parts = isFlat ? TableSource.parts(folder) : List.of();
    if (!parts.isEmpty() && !isAbacus(parts.get(0), reading)) {
      Scan all =
          Scan.of(
              TableSource.of(
                  parts, List.of(""), reading, (input, table) -> input.remarks().forEach(notes)));
      use.accept(
          new ChosenRows(folder.name(), "", narrow(TableRequest.sliced(all, view.slice())), view));
      return;
    }
    AbacusCatalog.Options options =
        AbacusCatalog.Options.defaults().withCleaning(!noClean.get()).withReadOptions(reading);
    try (AbacusCatalog catalog = AbacusCatalog.openAll(List.of(folder), options)) {
      boolean halos = catalog.hasHalos();
      List<Column> offered = halos ? catalog.haloColumns() : catalog.particleColumns();
      // Only the files of the named columns need be there.
      List<String> own =
          offered.stream().map(Column::name).filter(columns.names()::contains).toList();
      Scan all = (halos ? catalog.halos(own) : catalog.particles(own)).scan();
      Scan chosen = narrow(TableRequest.sliced(all, view.slice()));
      use.accept(new ChosenRows(folder.name(), "", chosen, view));
    }
  }

  private static boolean isAbacus(Location file, ReadOptions reading) {
    try (Import first = Import.open(file, reading)) {
      return first.file().isPresent() && AbacusCatalog.productOf(first.tree()).isPresent();
    }
  }

  /** What to say if the values at or below some nodes are those that an Abacus file stores. */
  static Optional<String> storedNote(Located root, List<Located> shown) {
    return shown.stream().anyMatch(at -> at.pointer().matches("|/data(/.*)?"))
            && KnownProduct.of(root.node()).filter(KnownProduct::isPacked).isPresent()
        ? Optional.of(
            "these are the values as stored; for physical ones, name the folder or use `catalog`")
        : Optional.empty();
  }
}
