package io.github.asdf4j.convert.internal.csv;

import io.github.asdf4j.MismatchException;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.convert.internal.table.Cells;
import io.github.asdf4j.convert.internal.table.Destination;
import io.github.asdf4j.convert.internal.table.ExportSettings;
import io.github.asdf4j.convert.internal.table.IsoTime;
import io.github.asdf4j.convert.internal.table.Provenance;
import io.github.asdf4j.convert.internal.table.RowEncoder;
import io.github.asdf4j.convert.internal.table.TableFormat;
import io.github.asdf4j.convert.internal.table.TableSink;
import io.github.asdf4j.internal.array.Elements;
import io.github.asdf4j.internal.io.LocalFiles;
import io.github.asdf4j.internal.text.Spelling;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Comma-separated values in UTF-8, quoted as in RFC 4180. */
public final class CsvTable implements TableFormat {
  private static final int MAX_HEADINGS = 1 << 20;

  /**
   * The short digits of this float, if parsed as a double and then narrowed, give its neighbour.
   */
  private static final int ROUNDS_TWICE = 0x15ae43fd;

  @Override
  public String extension() {
    return ".csv";
  }

  @Override
  public boolean holdsOnlyValues() {
    return true;
  }

  @Override
  public TableSink open(
      Table schema, Provenance provenance, Destination to, ExportSettings settings)
      throws IOException {
    CsvText text = new CsvText(settings.guard());
    String headings = headings(schema, text);
    Cells.rowBytes(schema.columns());
    RowEncoder encoder = (columns, from, end) -> lines(columns, from, end, text);
    WritableByteChannel out = to.open();
    LocalFiles.writeFully(out, StandardCharsets.UTF_8.encode(headings));
    return new TableSink() {
      @Override
      public void write(Table batch) throws IOException {
        encoder.write(batch, out, settings.threads());
      }

      @Override
      public void finish(Table last) {
        text.report(settings.losses());
        List<String> empty =
            last.columns().stream()
                .filter(column -> Cells.width(column) == 0)
                .map(Column::name)
                .toList();
        settings.losses().omit("the columns without elements:", empty);
      }
    };
  }

  private static String headings(Table table, CsvText text) {
    if (table.columns().stream().mapToLong(Cells::width).sum() > MAX_HEADINGS) {
      throw new MismatchException(
          "the table would spread over more than " + MAX_HEADINGS + " columns of CSV");
    }
    Set<String> seen = new LinkedHashSet<>();
    List<String> line = new ArrayList<>();
    boolean isAllText = true;
    for (Column column : table.columns()) {
      long[] shape = Cells.shape(column);
      for (int element = 0, width = Cells.width(column); element < width; element++) {
        String heading = column.name() + indices(element, shape);
        if (!seen.add(heading)) {
          throw new MismatchException("two columns of the CSV would be named " + heading);
        }
        line.add(text.quoted(heading, column.name()));
        isAllText &= column.values().datatype().kind().isString();
      }
    }
    List<String> headings = List.copyOf(seen);
    int bare = isAllText ? CsvText.bareHeading(headings) : -1;
    if (bare >= 0) {
      line.set(bare, headings.get(bare));
    }
    return String.join(",", line) + "\n";
  }

  static String indices(long element, long[] shape) {
    StringBuilder indices = new StringBuilder();
    long rest = element;
    for (int axis = shape.length - 1; axis >= 0; axis--) {
      indices.insert(0, "[" + rest % shape[axis] + "]");
      rest /= shape[axis];
    }
    return indices.toString();
  }

  private static ByteBuffer lines(List<Cells> columns, int from, int to, CsvText text) {
    StringBuilder lines = new StringBuilder();
    for (int row = from; row < to; row++) {
      int start = lines.length();
      for (Cells cells : columns) {
        for (int element = row * cells.width(); element < (row + 1) * cells.width(); element++) {
          if (!cells.isMissing(element)) {
            append(lines, cells, element, text);
          }
          lines.append(',');
        }
      }
      lines.setLength(Math.max(start, lines.length() - 1));
      // Readers skip a blank line, which would lose the row.
      if (lines.length() == start) {
        lines.append(text.loneMissing(columns));
      }
      lines.append('\n');
    }
    return ByteBuffer.wrap(lines.toString().getBytes(StandardCharsets.UTF_8));
  }

  static void append(StringBuilder line, Cells cells, int element, CsvText text) {
    ByteBuffer values = cells.values();
    if (cells.column().timeScale().isPresent()) {
      line.append(IsoTime.of(cells.signed(element)));
      return;
    }
    switch (cells.column().values().datatype().kind()) {
      case INT8, INT16, INT32, INT64 -> line.append(cells.signed(element));
      case UINT8, UINT16, UINT32 -> line.append(cells.unsigned(element));
      case UINT64 -> line.append(Long.toUnsignedString(cells.signed(element)));
      case FLOAT16 ->
          line.append(Spelling.spell(Elements.halfToFloat(values.getShort(2 * element))));
      case FLOAT32 -> line.append(Spelling.spell(single(values, 4 * element)));
      case FLOAT64 -> line.append(Spelling.spell(values.getDouble(8 * element)));
      case COMPLEX64 ->
          line.append(complex(single(values, 8 * element), single(values, 8 * element + 4)));
      case COMPLEX128 ->
          line.append(complex(values.getDouble(16 * element), values.getDouble(16 * element + 8)));
      case BOOL8 -> line.append(values.get(element) != 0);
      default -> line.append(text.of(cells, element));
    }
  }

  private static Number single(ByteBuffer values, int at) {
    if ((values.getInt(at) & Integer.MAX_VALUE) == ROUNDS_TWICE) {
      return (double) values.getFloat(at);
    }
    return values.getFloat(at);
  }

  /** Without the brackets a spreadsheet would take a negative real part for a formula. */
  private static String complex(Number real, Number imaginary) {
    return "(" + Spelling.complex(real, imaginary) + ")";
  }
}
