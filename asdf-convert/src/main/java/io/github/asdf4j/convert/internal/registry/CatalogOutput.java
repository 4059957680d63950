package io.github.asdf4j.convert.internal.registry;

import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.astro.Scan;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.convert.internal.asdf.AsdfTable;
import io.github.asdf4j.convert.internal.format.Replacement;
import io.github.asdf4j.convert.internal.table.Destination;
import io.github.asdf4j.convert.internal.table.ExportSettings;
import io.github.asdf4j.convert.internal.table.Provenance;
import io.github.asdf4j.convert.internal.table.TableFormat;
import io.github.asdf4j.convert.internal.table.TablePart;
import io.github.asdf4j.convert.internal.table.WholeTableFormat;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.internal.io.PendingChecks;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The file that an AbacusSummit table is written to. */
public final class CatalogOutput {
  private final Path target;
  private final TableFormat format;
  private final ExportSettings settings;
  private final ReadOptions options;

  /** Refuses a name that has no format or may not be replaced. */
  public CatalogOutput(Path target, ExportSettings settings, ReadOptions options) {
    this.target = target;
    this.format = Formats.table(target);
    this.settings = settings;
    this.options = options;
    Replacement.checkForCatalog(target, settings.replace(), options);
  }

  /** Writes the rows, and returns what the user should know about the file. */
  public List<String> write(Scan scan) {
    TableFormat writer = format instanceof AsdfTable ? new Compared() : format;
    PendingChecks.forPass(() -> writer.export(scan, target, settings));
    return settings.losses().report();
  }

  /** ASDF, with a report of what a lossy codec did, made while the values are still at hand. */
  private final class Compared implements WholeTableFormat {
    @Override
    public String extension() {
      return format.extension();
    }

    @Override
    public Set<TablePart> lacks() {
      return format.lacks();
    }

    @Override
    public boolean holdsColumnMetadata() {
      return format.holdsColumnMetadata();
    }

    @Override
    public void check(ExportSettings chosen) {
      format.check(chosen);
    }

    @Override
    public void write(Table table, Provenance provenance, Destination to, ExportSettings chosen) {
      ((AsdfTable) format).write(table, provenance, to, chosen);
      String codec = chosen.codec();
      if (codec != null) {
        Node tree = AsdfTable.tree(table, AsdfTable.STANDARD, provenance, chosen);
        LossReport.of(new Located(target.toString(), "", tree), Map.of("", codec), target, options)
            .forEach(chosen.losses()::omit);
      }
    }
  }
}
