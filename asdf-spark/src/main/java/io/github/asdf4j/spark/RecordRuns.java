package io.github.asdf4j.spark;

import io.github.asdf4j.ArrayCursor;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.Slice;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.internal.array.Origin;
import io.github.asdf4j.internal.array.StridedArray;
import io.github.asdf4j.internal.array.View;
import io.github.asdf4j.internal.io.BufferSource;
import io.github.asdf4j.spi.Pieces;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * Cuts a table whose columns are interleaved in one block into runs of rows held in memory. Read
 * one by one, each column would decode the whole block again.
 */
final class RecordRuns implements Iterator<Table> {
  private static final int RUN_BYTES = 4 << 20;

  private final Table table;
  private final long stride;
  private final long start;
  private final ReadOptions options;
  private final ArrayCursor records;
  private final ByteBuffer run;
  private long row;

  private RecordRuns(Table table, Origin origin, long stride, long start, long end) {
    this.table = table;
    this.stride = stride;
    this.start = start;
    options = origin.options();
    records = StridedArray.ofBytes(origin).slice(Slice.range(start, end)).cursor();
    run = ByteBuffer.allocate((int) (Math.min(table.rows(), RUN_BYTES / stride) * stride));
  }

  /** Consecutive parts of a table, each valid until the next; any other table is one part. */
  static Iterator<Table> of(Table table) {
    Iterator<Table> whole = List.of(table).iterator();
    if (table.columns().size() < 2 || table.rows() < 2) {
      return whole;
    }
    StridedArray first = (StridedArray) table.columns().get(0).values();
    long stride = first.view().strides()[0];
    long start = Long.MAX_VALUE;
    long end = 0;
    for (Column column : table.columns()) {
      StridedArray values = (StridedArray) column.values();
      if (!values.origin().storage().equals(first.origin().storage())
          || values.view().strides()[0] != stride
          || values.size() == 0
          || values.isFilled()) {
        return whole;
      }
      start = Math.min(start, values.view().lowestByte());
      end = Math.max(end, values.view().endByte());
    }
    return stride > 0 && stride <= RUN_BYTES && end - start <= table.rows() * stride
        ? new RecordRuns(table, first.origin(), stride, start, end)
        : whole;
  }

  @Override
  public boolean hasNext() {
    return row < table.rows();
  }

  @Override
  public Table next() {
    long from = row;
    row = Math.min(table.rows(), from + run.capacity() / stride);
    records.read(run.clear());
    Origin memory = Origin.of(Pieces.plain(new BufferSource("records", run.flip())), options);
    List<Column> columns = new ArrayList<>();
    for (Column column : table.slice(from, row).columns()) {
      StridedArray stored = (StridedArray) column.values();
      View view =
          new View(
              stored.view().offset() - start - from * stride,
              stored.shape(),
              stored.view().strides(),
              stored.datatype().size());
      StridedArray values = new StridedArray(memory, view, stored.encoding());
      Column moved =
          Column.of(column.name(), stored.hasMask() ? values.withMask(stored::mask) : values);
      columns.add(column.timeScale().map(moved::withTimeScale).orElse(moved));
    }
    return Table.of(columns, table.metadata());
  }
}
