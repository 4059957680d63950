package io.github.asdf4j.convert.internal.registry;

import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.astro.Scan;
import io.github.asdf4j.convert.internal.asdf.AsdfTable;
import io.github.asdf4j.convert.internal.format.Replacement;
import io.github.asdf4j.convert.internal.table.ExportSettings;
import io.github.asdf4j.convert.internal.table.TableFormat;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.internal.io.PendingChecks;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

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
    TableFormat writer = format instanceof AsdfTable ? new AsdfTable(this::reportLosses) : format;
    PendingChecks.forPass(() -> writer.export(scan, target, settings));
    return settings.losses().report();
  }

  /** Says what a lossy codec did to the values. */
  private void reportLosses(Node tree) {
    String codec = settings.codec();
    if (codec != null) {
      LossReport.of(new Located(target.toString(), "", tree), Map.of("", codec), target, options)
          .forEach(settings.losses()::omit);
    }
  }
}
