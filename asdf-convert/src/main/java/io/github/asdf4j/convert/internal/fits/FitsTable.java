package io.github.asdf4j.convert.internal.fits;

import io.github.asdf4j.MismatchException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.convert.internal.table.Cells;
import io.github.asdf4j.convert.internal.table.Destination;
import io.github.asdf4j.convert.internal.table.ExportSettings;
import io.github.asdf4j.convert.internal.table.Provenance;
import io.github.asdf4j.convert.internal.table.RowEncoder;
import io.github.asdf4j.convert.internal.table.TablePart;
import io.github.asdf4j.convert.internal.table.WholeTableFormat;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** A FITS file with an empty primary HDU and one binary table. */
public final class FitsTable implements WholeTableFormat {
  /** In the primary header, names a column whose NaN or empty text stands for a missing value. */
  static final String NULLS = "NULLS";

  /** In the primary header, names a column of text that spells {@code uint64}. */
  static final String DIGITS = "DIGIT";

  private static final int MAX_FIELDS = 999;

  @Override
  public String extension() {
    return ".fits";
  }

  @Override
  public boolean takesOnePass(NdArray array) {
    return !array.hasMask() && !array.datatype().kind().isString();
  }

  @Override
  public void write(Table table, Provenance provenance, Destination to, ExportSettings settings)
      throws IOException {
    List<FitsField> fields = fields(table);
    long stride = fields.stream().mapToLong(FitsField::rowBytes).sum();
    FitsHeader primary =
        new FitsHeader().add("SIMPLE", true).add("BITPIX", 8).add("NAXIS", 0).add("EXTEND", true);
    record(provenance, primary);
    FitsHeader header =
        new FitsHeader()
            .add("XTENSION", "BINTABLE")
            .add("BITPIX", 8)
            .add("NAXIS", 2)
            .add("NAXIS1", stride)
            .add("NAXIS2", table.rows())
            .add("PCOUNT", 0)
            .add("GCOUNT", 1)
            .add("TFIELDS", fields.size());
    for (int i = 0; i < fields.size(); i++) {
      FitsField field = fields.get(i);
      int number = i + 1;
      field.describe(header, number, settings.losses());
      field.mark().ifPresent(key -> primary.tryAdd(key + number, field.column.name()));
    }
    Table rest = Table.of(TimeSite.add(table.columns(), header), table.metadata());
    TablePart.omitColumnMetadata(rest, settings.losses());
    FitsMetadata.add(table.metadata(), header, settings.losses());
    Table stored = Table.of(fields.stream().map(field -> field.column).toList(), table.metadata());
    RowEncoder encoder =
        (columns, from, end) -> rows(fields, Math.toIntExact(stride), columns, from, end);
    WritableByteChannel out = to.open();
    HduWriter.write(out, primary, none -> {});
    HduWriter.write(out, header, into -> encoder.writeAll(stored, into, settings));
  }

  /** In the primary header, so that the table's own holds only its metadata. */
  private static void record(Provenance provenance, FitsHeader primary) {
    List<String> sources = provenance.sources();
    for (int i = 0; i < sources.size(); i++) {
      String name = sources.get(i);
      String key = sources.size() == 1 ? "SOURCE" : "SRC" + (i + 1);
      primary.add(key, FitsText.fits(name) ? name : FitsText.escape(name));
    }
    String condition = provenance.condition();
    if (condition != null) {
      primary.add("WHERE", FitsText.fits(condition) ? condition : FitsText.escape(condition));
    }
  }

  /** The table's own columns in their places, and then the masks that some of them need. */
  private static List<FitsField> fields(Table table) {
    List<FitsField> fields = new ArrayList<>();
    List<FitsField> masks = new ArrayList<>();
    Set<String> names = new HashSet<>();
    table.columns().forEach(column -> names.add(column.name().toUpperCase(Locale.ROOT)));
    for (Column column : table.columns()) {
      FitsField field = FitsField.of(column);
      fields.add(field);
      if (field.needsMaskColumn()) {
        StringBuilder name = new StringBuilder(column.name()).append("_mask");
        while (!names.add(name.toString().toUpperCase(Locale.ROOT))) {
          name.append('_');
        }
        Column mask = Column.of(name.toString(), column.values().mask());
        masks.add(new LogicalField(mask.withDescription(describeMask(column.name()))));
      }
    }
    fields.addAll(masks);
    if (fields.size() > MAX_FIELDS) {
      throw new MismatchException(
          "a FITS table has at most " + MAX_FIELDS + " columns, and this needs " + fields.size());
    }
    return fields;
  }

  /** The description by which a reader knows the mask of a column. */
  static String describeMask(String column) {
    return "true where " + column + " is missing";
  }

  private static ByteBuffer rows(
      List<FitsField> fields, int stride, List<Cells> columns, int from, int to) {
    ByteBuffer rows = ByteBuffer.allocate(stride * (to - from));
    int offset = 0;
    for (int i = 0; i < fields.size(); i++) {
      FitsField field = fields.get(i);
      Cells cells = columns.get(i);
      int width = cells.width();
      int size = field.size();
      for (int row = from, at = offset; row < to; row++, at += stride) {
        for (int k = 0; k < width; k++) {
          field.put(cells, row * width + k, rows, at + k * size);
        }
      }
      offset += width * size;
    }
    return rows;
  }
}
