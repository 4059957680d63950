package io.github.asdf4j.convert.internal.format;

import io.github.asdf4j.astro.Table;
import io.github.asdf4j.convert.internal.table.Destination;
import io.github.asdf4j.convert.internal.table.ExportSettings;
import io.github.asdf4j.convert.internal.table.Provenance;
import io.github.asdf4j.convert.internal.table.TableFormat;
import io.github.asdf4j.convert.internal.table.TableSink;
import io.github.asdf4j.convert.internal.values.ArrayView;
import java.io.IOException;

/** A format that fills or drops masks as it writes, so that a condition has still seen them. */
record MaskChoice(TableFormat format, ArrayView view, String file) implements TableFormat {
  @Override
  public String extension() {
    return format.extension();
  }

  @Override
  public boolean holdsOnlyValues() {
    return format.holdsOnlyValues();
  }

  @Override
  public void check(ExportSettings settings) {
    format.check(settings);
  }

  @Override
  public TableSink open(
      Table schema, Provenance provenance, Destination to, ExportSettings settings)
      throws IOException {
    TableSink sink = format.open(view.of(schema, file), provenance, to, settings);
    return new TableSink() {
      @Override
      public void write(Table batch) throws IOException {
        sink.write(view.of(batch, file));
      }

      @Override
      public void finish(Table last) throws IOException {
        sink.finish(view.of(last, file));
      }

      @Override
      public void close() throws IOException {
        sink.close();
      }
    };
  }
}
