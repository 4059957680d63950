package io.github.asdf4j.convert.internal.table;

import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Table;
import java.nio.file.Path;
import java.util.Set;

/** A kind of file that a table can be written to. */
public interface TableFormat {
  /** The end of a file's name, in lower case and with its dot. */
  String extension();

  /** What the format never has a place for. */
  Set<TablePart> lacks();

  /** Whether the format has a place for {@link Column#metadata}. */
  default boolean holdsColumnMetadata() {
    return false;
  }

  /** Writes a table, and names the parts of it that the format lacks. */
  default void export(Table given, Path target, ExportSettings settings) {
    Table table = given.unrounded();
    write(table, target, settings);
    lacks().stream().sorted().forEach(part -> part.omit(table, settings.losses()));
    if (!holdsColumnMetadata()) {
      TablePart.omitColumnMetadata(table, settings.losses());
    }
  }

  /** Writes the target whole or not at all. Refuses a codec that the format does not have. */
  void write(Table table, Path target, ExportSettings settings);
}
