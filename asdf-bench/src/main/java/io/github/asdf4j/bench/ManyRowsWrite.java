package io.github.asdf4j.bench;

import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.convert.Export;
import io.github.asdf4j.convert.TableWriter;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Writes the table of {@code many_rows.py} through a {@link TableWriter}, to Blosc. */
final class ManyRowsWrite {
  private static final int BATCH_ROWS = 300_000;

  private ManyRowsWrite() {}

  /** Takes the number of rows and the output. */
  public static void main(String[] args) {
    long rows = Long.parseLong(args[0]);
    Export export = Export.defaults().withLayout("plain").withCodec("blosc").withDialect("abacus");
    try (TableWriter out = export.open(Path.of(args[1]))) {
      for (long first = 0; first < rows; first += BATCH_ROWS) {
        out.write(batch(first, (int) Math.min(BATCH_ROWS, rows - first)));
      }
      out.finish();
    }
  }

  private static Table batch(long first, int rows) {
    long[] id = new long[rows];
    float[] pos = new float[3 * rows];
    Arrays.setAll(id, row -> first + row);
    for (int i = 0; i < pos.length; i++) {
      pos[i] = (float) ((3 * first + i) * 7919 % 1_000_003);
    }
    return Table.of(
        List.of(Column.of("id", NdArray.of(id)), Column.of("pos", NdArray.of(pos, rows, 3))),
        Node.of(Map.of()));
  }
}
