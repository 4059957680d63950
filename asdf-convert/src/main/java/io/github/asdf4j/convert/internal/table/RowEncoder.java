package io.github.asdf4j.convert.internal.table;

import io.github.asdf4j.astro.Scan;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.internal.concurrent.Pipeline;
import io.github.asdf4j.internal.io.LocalFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.util.List;

/** Makes the bytes of a format that is written row by row. */
public interface RowEncoder {
  /** Small enough that a run's output stays in the cache while each column is put into it. */
  int RUN_BYTES = 128 << 10;

  /** Makes the output for a run of rows. Several threads call it at once. */
  ByteBuffer encode(List<Cells> columns, int from, int to);

  /** Writes all the rows of a table. */
  default void writeAll(Table table, WritableByteChannel out, ExportSettings settings)
      throws IOException {
    Cells.rowBytes(table.columns());
    try (Scan scan = table.scan().withProgress(settings.progress())) {
      for (Table batch : scan) {
        write(batch, out, settings.threads());
      }
    }
  }

  /** Encodes a batch's rows in parallel, and writes them in order. */
  default void write(Table batch, WritableByteChannel out, int threads) throws IOException {
    int rows = (int) batch.rows();
    int run = (int) Math.max(1, RUN_BYTES / Cells.rowBytes(batch.columns()));
    List<Cells> columns = batch.columns().stream().map(Cells::new).toList();
    try (Pipeline<ByteBuffer> runs = new Pipeline<>(threads)) {
      for (int row = 0; row < rows; row += run) {
        int from = row;
        runs.submit(() -> encode(columns, from, Math.min(rows, from + run)));
        if (runs.pending() > 2L * threads) {
          LocalFiles.writeFully(out, runs.take());
        }
      }
      while (runs.pending() > 0) {
        LocalFiles.writeFully(out, runs.take());
      }
    }
  }
}
