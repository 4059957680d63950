package io.github.asdf4j.convert.internal.parquet;

import io.github.asdf4j.MismatchException;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.convert.internal.table.ExportSettings;
import io.github.asdf4j.convert.internal.table.TableFormat;
import io.github.asdf4j.convert.internal.table.TablePart;
import io.github.asdf4j.internal.io.AtomicOutput;
import io.github.asdf4j.internal.io.LocalFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;

/** Apache Parquet. This class loads none of the library's, since every export creates it. */
public final class ParquetFormat implements TableFormat {
  @Override
  public String extension() {
    return ".parquet";
  }

  @Override
  public Set<TablePart> lacks() {
    return Set.of();
  }

  @Override
  public void write(Table table, Path target, ExportSettings settings) {
    PageCodec codec = PageCodec.parse(settings.codec());
    if (table.columns().isEmpty()) {
      throw new MismatchException(target + ": a Parquet file needs at least one column");
    }
    try (AtomicOutput output = AtomicOutput.create(target, settings.replace())) {
      try (ParquetWriter writer = new ParquetWriter(output.channel(), codec, settings)) {
        writer.write(table);
      }
      output.commit();
    } catch (IOException e) {
      throw LocalFiles.failure(target.toString(), e);
    }
  }
}
