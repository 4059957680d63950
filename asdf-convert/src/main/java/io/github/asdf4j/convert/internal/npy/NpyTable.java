package io.github.asdf4j.convert.internal.npy;

import io.github.asdf4j.NdArray;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.convert.internal.table.Cells;
import io.github.asdf4j.convert.internal.table.Destination;
import io.github.asdf4j.convert.internal.table.ExportSettings;
import io.github.asdf4j.convert.internal.table.Provenance;
import io.github.asdf4j.convert.internal.table.RowEncoder;
import io.github.asdf4j.convert.internal.table.WholeTableFormat;
import io.github.asdf4j.internal.io.LocalFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.WritableByteChannel;
import java.util.List;
import java.util.StringJoiner;

/** A table as one record array in a {@code .npy} file. */
public final class NpyTable implements WholeTableFormat {
  @Override
  public String extension() {
    return ".npy";
  }

  @Override
  public boolean holdsOnlyValues() {
    return true;
  }

  @Override
  public boolean takesOnePass(NdArray array) {
    return !array.hasMask();
  }

  @Override
  public void write(Table given, Provenance provenance, Destination to, ExportSettings settings)
      throws IOException {
    Table table =
        Table.of(given.columns().stream().map(NpyTable::withNotATime).toList(), given.metadata());
    StringJoiner fields = new StringJoiner(", ", "[", "]");
    for (Column column : table.columns()) {
      if (Cells.anyMissing(column)) {
        settings
            .losses()
            .alter(
                "the column " + column.name() + " has missing values, which .npy cannot mark",
                ".npz can, so choose that or --fill");
      }
      fields.add(NpyHeader.field(column.name(), descr(column), Cells.shape(column)));
    }
    WritableByteChannel out = to.open();
    LocalFiles.writeFully(out, NpyHeader.of(fields.toString(), new long[] {table.rows()}));
    RowEncoder encoder = NpyTable::records;
    encoder.writeAll(table, out, settings);
  }

  /** NumPy's own mark of a missing time, NaT, is the least integer. */
  private static Column withNotATime(Column column) {
    return column
        .timeScale()
        .filter(scale -> column.values().hasMask())
        .map(
            scale ->
                Column.of(column.name(), column.values().filled(Long.MIN_VALUE))
                    .withTimeScale(scale))
        .orElse(column);
  }

  static String descr(Column column) {
    return column.timeScale().isPresent()
        ? "'<M8[us]'"
        : NpyHeader.descr(column.values().datatype());
  }

  private static ByteBuffer records(List<Cells> columns, int from, int to) {
    int stride = columns.stream().mapToInt(NpyTable::fieldSize).sum();
    ByteBuffer records = ByteBuffer.allocate(stride * (to - from)).order(ByteOrder.LITTLE_ENDIAN);
    int offset = 0;
    for (Cells cells : columns) {
      int size = fieldSize(cells);
      ByteBuffer values = cells.values();
      for (int row = from, at = offset; row < to; row++, at += stride) {
        switch (size) {
          case 4 -> records.putInt(at, values.getInt(4 * row));
          case 8 -> records.putLong(at, values.getLong(8 * row));
          default -> records.put(at, values, row * size, size);
        }
      }
      offset += size;
    }
    return records;
  }

  private static int fieldSize(Cells cells) {
    return cells.width() * cells.column().values().datatype().size();
  }
}
