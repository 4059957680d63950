package io.github.asdf4j.astro.internal.abacus;

import io.github.asdf4j.internal.concurrent.PooledScratch;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Supplier;

/** Copies many short runs of a stored column with few reads, since each decodes whole blocks. */
final class RunCopier {
  private static final int WINDOW_ROWS = 2 * Part.BATCH_ROWS;

  private final Supplier<DataFile> file;
  private final Stored column;
  private final ByteBuffer into;

  /** Three numbers for each run: its stored row, its length and its row in the buffer. */
  private long[] runs = new long[3 * 256];

  private int used;
  private long low;
  private long high;

  RunCopier(Supplier<DataFile> file, Stored column, ByteBuffer into) {
    this.file = file;
    this.column = column;
    this.into = into;
  }

  void add(long row, int count, int place) {
    if (Math.max(high, row + count) - Math.min(low, row) > WINDOW_ROWS
        || row - high > Part.GAP_ROWS) {
      flush();
    }
    low = used == 0 ? row : Math.min(low, row);
    high = used == 0 ? row + count : Math.max(high, row + count);
    if (used == runs.length) {
      runs = Arrays.copyOf(runs, 2 * used);
    }
    runs[used++] = row;
    runs[used++] = count;
    runs[used++] = place;
  }

  void flush() {
    if (used == 0) {
      return;
    }
    DataFile source = file.get();
    int size = column.rowBytes();
    try (PooledScratch scratch = PooledScratch.borrow(source.files().options())) {
      // Nothing else is read through this scratch, so it can share the batches' buffer.
      ByteBuffer window = scratch.heap(Batch.class, (high - low) * size);
      source.read(column, low, window);
      for (int i = 0; i < used; i += 3) {
        into.put(
            (int) runs[i + 2] * size,
            window,
            (int) (runs[i] - low) * size,
            (int) runs[i + 1] * size);
      }
    }
    used = 0;
  }
}
