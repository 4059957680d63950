package io.github.asdf4j.convert.internal.table;

import io.github.asdf4j.NdArray;
import io.github.asdf4j.astro.Table;
import java.io.IOException;

/** A format that needs the number of rows, or whole columns, before its first byte. */
public interface WholeTableFormat extends TableFormat {
  /** Writes a table that is cheap to read in any order, and more than once. */
  void write(Table table, Provenance provenance, Destination to, ExportSettings settings)
      throws IOException;

  /** Whether writing decodes an array only once. A mask may be worked out from the values. */
  default boolean takesOnePass(NdArray array) {
    return true;
  }

  @Override
  default TableSink open(
      Table schema, Provenance provenance, Destination to, ExportSettings settings)
      throws IOException {
    ColumnSpool spool = new ColumnSpool(to, schema.columns().size());
    return new TableSink() {
      @Override
      public void write(Table batch) {
        spool.add(batch, settings.threads());
      }

      @Override
      public void finish(Table last) throws IOException {
        WholeTableFormat.this.write(spool.table(last), provenance, to, settings);
      }

      @Override
      public void close() throws IOException {
        spool.close();
      }
    };
  }
}
