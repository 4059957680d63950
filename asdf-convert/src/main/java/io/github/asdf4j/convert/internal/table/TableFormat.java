package io.github.asdf4j.convert.internal.table;

import io.github.asdf4j.astro.Scan;
import io.github.asdf4j.astro.Table;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;

/** A kind of file that a table can be written to. */
public interface TableFormat {
  /** The end of a file's name, in lower case and with its dot. */
  String extension();

  /** Whether the format has no place for any {@link TablePart}. Others name what they lack. */
  default boolean holdsOnlyValues() {
    return false;
  }

  /** Refuses settings that the format does not have. */
  default void check(ExportSettings settings) {
    if (settings.codec() != null && !settings.codec().equals("none")) {
      throw new IllegalArgumentException(
          extension()
              + " files are not compressed, so the codec "
              + settings.codec()
              + " does not apply");
    }
    settings.refuseAsdfChoices();
  }

  /** Starts an output with the columns of a table that has no rows. */
  TableSink open(Table schema, Provenance provenance, Destination to, ExportSettings settings)
      throws IOException;

  /** Writes a file whole or not at all, and names the parts of the table that the format lacks. */
  default void export(Table table, Path target, ExportSettings settings) {
    try (TableExport export =
        new TableExport(this, Destination.of(target, settings.replace()), settings)) {
      export.writeAll(table);
    }
  }

  /** The same for the rows of a scan, in a pass of its own. */
  default void export(Scan scan, Path target, ExportSettings settings) {
    try (TableExport export =
        new TableExport(this, Destination.of(target, settings.replace()), settings)) {
      export.writeAll(scan);
    }
  }

  /** The same to a stream, which is left open. No value leaves before its checks have passed. */
  default void export(Scan scan, OutputStream stream, ExportSettings settings) {
    try (TableExport export = new TableExport(this, Destination.of(stream), settings)) {
      export.writeAll(scan);
    }
  }
}
