package io.github.asdf4j.convert.internal.table;

import io.github.asdf4j.ArrayCursor;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.internal.concurrent.Pipeline;
import io.github.asdf4j.internal.concurrent.Workers;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.util.List;
import java.util.function.ObjIntConsumer;

/** Passes over columns row by row, in bounded memory. */
public final class Rows {
  /** Large, because a compressed piece is decoded again for each batch that touches it. */
  private static final long BATCH_BYTES = Math.min(64 << 20, Runtime.getRuntime().maxMemory() / 8);

  private static final int SCAN_BYTES = 8 << 20;

  /** Small enough that a run's output stays in the cache while each column is put into it. */
  private static final int RUN_BYTES = 128 << 10;

  private static final int MAX_ROW_BYTES = 128 << 20;

  /** Makes the output for a run of rows. Several threads call it at once. */
  public interface Encoder {
    ByteBuffer encode(List<Cells> columns, int from, int to);
  }

  private Rows() {}

  static void checkSize(double rowBytes) {
    if (rowBytes > MAX_ROW_BYTES) {
      throw new MismatchException("a row is larger than 128 MiB; write the table to .npz or .asdf");
    }
  }

  /** Encodes a table's rows in parallel, and writes them in order. */
  public static void write(
      Table table, Encoder encoder, WritableByteChannel out, ExportSettings settings)
      throws IOException {
    long rowBytes = rowBytes(table.columns());
    int batch = (int) Math.min(table.rows(), Math.max(1, BATCH_BYTES / rowBytes));
    int run = (int) Math.max(1, RUN_BYTES / rowBytes);
    List<Cells> columns = table.columns().stream().map(column -> new Cells(column, batch)).toList();
    try (Pipeline<ByteBuffer> runs = new Pipeline<>(settings.threads())) {
      for (long first = 0; first < table.rows(); first += batch) {
        long start = first;
        int rows = (int) Math.min(batch, table.rows() - first);
        Workers.forEach(
            settings.threads(), columns.size(), i -> columns.get((int) i).read(start, rows));
        for (int row = 0; row < rows; row += run) {
          int from = row;
          runs.submit(() -> encoder.encode(columns, from, Math.min(rows, from + run)));
          if (runs.pending() > 2L * settings.threads()) {
            writeFully(out, runs.take());
          }
        }
        while (runs.pending() > 0) {
          writeFully(out, runs.take());
        }
        settings.progress().accept((double) (first + rows) / (double) table.rows());
      }
    }
  }

  /** Shows a visitor each element of a column. */
  public static void scan(Column column, ObjIntConsumer<Cells> visitor) {
    long total = column.values().shape()[0];
    int batch = (int) Math.min(total, Math.max(1, SCAN_BYTES / rowBytes(List.of(column))));
    Cells cells = new Cells(column, batch);
    for (long first = 0; first < total; first += batch) {
      int rows = (int) Math.min(batch, total - first);
      cells.read(first, rows);
      for (int element = 0; element < rows * cells.width(); element++) {
        visitor.accept(cells, element);
      }
    }
  }

  /** Whether a column has a mask that hides something. */
  public static boolean anyMissing(Column column) {
    if (!column.values().hasMask()) {
      return false;
    }
    try (ArrayCursor mask = column.values().mask().cursor()) {
      for (ByteBuffer flags = mask.readBatch(); flags.hasRemaining(); flags = mask.readBatch()) {
        while (flags.hasRemaining()) {
          if (flags.get() != 0) {
            return true;
          }
        }
      }
    }
    return false;
  }

  /** Counts a byte more for each element, for its mask, and is never zero. */
  private static long rowBytes(List<Column> columns) {
    long bytes = 1;
    for (Column column : columns) {
      bytes += Cells.width(column) * (column.values().datatype().size() + 1L);
    }
    checkSize((double) bytes);
    return bytes;
  }

  public static void writeFully(WritableByteChannel out, ByteBuffer bytes) throws IOException {
    while (bytes.hasRemaining()) {
      out.write(bytes);
    }
  }
}
