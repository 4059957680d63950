package io.github.asdf4j.convert.internal.table;

import io.github.asdf4j.astro.Table;
import java.nio.file.Path;

/** A kind of file that a table can be written to. */
public interface TableFormat {
  /** The end of a file's name, in lower case and with its dot. */
  String extension();

  /** Writes the target whole or not at all. Refuses a codec that the format does not have. */
  void write(Table table, Path target, ExportSettings settings);
}
