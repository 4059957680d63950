package io.github.asdf4j.convert.internal.table;

import io.github.asdf4j.convert.internal.fits.FitsTable;
import io.github.asdf4j.convert.internal.npy.NpyTable;
import io.github.asdf4j.convert.internal.npy.NpzTable;
import io.github.asdf4j.convert.internal.parquet.ParquetFormat;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Every format that a table can be written to. */
public final class TableFormats {
  private static final List<TableFormat> ALL =
      List.of(
          new ParquetFormat(),
          new CsvTable(),
          new FitsTable(),
          new NpyTable(),
          new NpzTable(),
          new AsdfTable());

  private TableFormats() {}

  public static List<String> extensions() {
    return ALL.stream().map(TableFormat::extension).toList();
  }

  /** The format that a file's name asks for. */
  public static TableFormat of(Path target) {
    String name = target.toString().toLowerCase(Locale.ROOT);
    for (TableFormat format : ALL) {
      if (name.endsWith(format.extension())) {
        return format;
      }
    }
    throw new IllegalArgumentException(
        target + ": the name of a table must end in " + String.join(", ", extensions()));
  }
}
