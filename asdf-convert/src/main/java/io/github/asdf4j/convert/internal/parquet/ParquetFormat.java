package io.github.asdf4j.convert.internal.parquet;

import io.github.asdf4j.MismatchException;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.convert.internal.table.Destination;
import io.github.asdf4j.convert.internal.table.ExportSettings;
import io.github.asdf4j.convert.internal.table.Provenance;
import io.github.asdf4j.convert.internal.table.TableFormat;
import io.github.asdf4j.convert.internal.table.TablePart;
import io.github.asdf4j.convert.internal.table.TableSink;
import java.io.IOException;

/** Apache Parquet. This class loads none of the library's, since every export creates it. */
public final class ParquetFormat implements TableFormat {
  @Override
  public String extension() {
    return ".parquet";
  }

  @Override
  public void check(ExportSettings settings) {
    PageCodec.parse(settings.codec());
    settings.refuseAsdfChoices();
  }

  @Override
  public TableSink open(
      Table schema, Provenance provenance, Destination to, ExportSettings settings)
      throws IOException {
    if (schema.columns().isEmpty()) {
      throw new MismatchException(to + ": a Parquet file needs at least one column");
    }
    TablePart.remarkStoredTimes(schema, settings.losses());
    return new ParquetWriter(schema, provenance, to.open(), settings);
  }
}
