package io.github.asdf4j.convert.internal.csv;

import io.github.asdf4j.Datatype.Kind;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.convert.internal.table.Cells;
import io.github.asdf4j.convert.internal.table.Destination;
import io.github.asdf4j.convert.internal.table.ExportSettings;
import io.github.asdf4j.convert.internal.table.Provenance;
import io.github.asdf4j.convert.internal.table.RowEncoder;
import io.github.asdf4j.convert.internal.table.WholeTableFormat;
import io.github.asdf4j.internal.io.LocalFiles;
import io.github.asdf4j.internal.text.Spelling;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.StringJoiner;

/**
 * Writes ECSV 1.0. Its header comes first, and depends on the values: an empty cell is missing, so
 * a column with empty strings needs astropy's other form, with its mask in a column of its own.
 */
public final class EcsvTable implements WholeTableFormat {
  @Override
  public String extension() {
    return ".ecsv";
  }

  @Override
  public boolean takesOnePass(NdArray array) {
    return !array.datatype().kind().isString();
  }

  @Override
  public void write(Table table, Provenance provenance, Destination to, ExportSettings settings)
      throws IOException {
    EcsvHeader header = new EcsvHeader(table, settings.losses());
    CsvText text = new CsvText(/* guard= */ false);
    StringJoiner names = new StringJoiner(" ", header.text(), "\n");
    header.stored().columns().forEach(column -> names.add(text.quoted(column.name(), "")));
    WritableByteChannel out = to.open();
    LocalFiles.writeFully(out, StandardCharsets.UTF_8.encode(names.toString()));
    RowEncoder encoder = (columns, from, end) -> lines(columns, from, end, text);
    encoder.writeAll(header.stored(), out, settings);
    text.report(settings.losses());
  }

  private static ByteBuffer lines(List<Cells> columns, int from, int to, CsvText text) {
    StringBuilder lines = new StringBuilder();
    List<long[]> shapes = columns.stream().map(cells -> Cells.shape(cells.column())).toList();
    for (int row = from; row < to; row++) {
      for (int i = 0; i < columns.size(); i++) {
        Cells cells = columns.get(i);
        lines.append(i == 0 ? "" : " ");
        if (shapes.get(i).length > 0) {
          String json = json(cells, shapes.get(i), 0, row, text);
          lines.append(json.contains("\"") ? text.quoted(json, "") : json);
        } else if (cells.isMissing(row)) {
          lines.append("\"\"");
        } else if (kind(cells) == Kind.BOOL8) {
          lines.append(cells.signed(row) == 0 ? "False" : "True");
        } else {
          CsvTable.append(lines, cells, row, text);
        }
      }
      lines.append('\n');
    }
    return ByteBuffer.wrap(lines.toString().getBytes(StandardCharsets.UTF_8));
  }

  /** One list of an axis, or one element, by its place among all of that axis. */
  private static String json(Cells cells, long[] shape, int axis, int index, CsvText text) {
    if (axis < shape.length) {
      StringJoiner list = new StringJoiner(",", "[", "]");
      for (int i = 0; i < shape[axis]; i++) {
        list.add(json(cells, shape, axis + 1, index * (int) shape[axis] + i, text));
      }
      return list.toString();
    } else if (cells.isMissing(index)) {
      return "null";
    }
    StringBuilder value = new StringBuilder();
    CsvTable.append(value, cells, index, text);
    if (kind(cells).isString()) {
      return Spelling.quote(cells.text(index));
    } else if (kind(cells).isComplex() || cells.column().timeScale().isPresent()) {
      return Spelling.quote(value.toString());
    }
    return value.toString().replace("nan", "NaN").replace("inf", "Infinity");
  }

  private static Kind kind(Cells cells) {
    return cells.column().values().datatype().kind();
  }
}
