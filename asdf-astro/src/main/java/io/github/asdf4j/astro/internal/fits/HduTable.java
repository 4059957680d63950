package io.github.asdf4j.astro.internal.fits;

import io.github.asdf4j.ArrayCursor;
import io.github.asdf4j.AsdfException;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.Datatype.Kind;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.internal.array.Encoding;
import io.github.asdf4j.internal.array.Masks;
import io.github.asdf4j.internal.array.Origin;
import io.github.asdf4j.internal.array.StridedArray;
import io.github.asdf4j.internal.array.View;
import io.github.asdf4j.internal.text.Faults;
import io.github.asdf4j.internal.tree.Tags;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A binary table with what an array of records has no place for: units and missing values. */
public final class HduTable {
  private static final int BATCH = 1 << 14;

  private final Hdu hdu;
  private final NdArray records;
  private final List<String> variable;
  private final List<NdArray> columns = new ArrayList<>();

  /** Reads the logical columns, since no card tells whether they hold a null. */
  public HduTable(HduList file, Hdu hdu, String pointer) {
    this.hdu = hdu;
    HduArrays layout = new HduArrays(file, hdu, pointer);
    try {
      records = layout.array();
    } catch (AsdfException e) {
      throw Faults.at(e, hdu.toString());
    }
    variable = layout.variableColumns();
    // The reads of the values check the same bytes.
    Origin stored = new Origin(HduStorage.unchecked(hdu), file.name, pointer, "", file.options);
    long offset = 0;
    for (Datatype.Field field : records.datatype().fields()) {
      ScaledRows.Cell cell = layout.cell(columns.size() + 1);
      NdArray values = records.field(field.name());
      Long blank = cell.scaling().blank();
      boolean logical = cell.scaling().stored() == Kind.BOOL8 && !cell.isBits();
      if (values.size() > 0 && (logical || blank != null)) {
        Datatype type = Datatype.of(logical ? Kind.UINT8 : cell.scaling().stored());
        long[] strides = View.packedStrides(values.shape(), type.size());
        strides[0] = hdu.count("NAXIS1");
        View view = new View(offset, values.shape(), strides, type.size());
        NdArray mask =
            Masks.whereEqual(
                new StridedArray(stored, view, Encoding.of(type, true)),
                blank == null ? 0L : blank);
        values = !logical || isAnyTrue(mask) ? values.withMask(mask) : values;
      }
      columns.add(values);
      offset += cell.storedBytes();
    }
  }

  /** The units of an array's fields by name, if it lies in a FITS table. */
  public static Map<String, String> unitsOf(NdArray array) {
    Map<String, String> units = new LinkedHashMap<>();
    Hdu hdu = HduStorage.hduOf(array);
    int fields =
        hdu != null && array.datatype().kind() == Kind.RECORD
            ? array.datatype().fields().size()
            : 0;
    for (int column = 1; hdu != null && column <= fields; column++) {
      String name = array.datatype().fields().get(column - 1).name();
      text(hdu, "TUNIT" + column).ifPresent(unit -> units.put(name, unit));
    }
    return units;
  }

  /** The columns of variable length, which have no values here. */
  public List<String> variableColumns() {
    return variable;
  }

  public static String refusal(String column) {
    return "the column " + column + " has rows of variable length, which are not read";
  }

  /** Whether all its columns can be read, and one of them has a mask. */
  boolean hasMask() {
    return variable.isEmpty() && columns.stream().anyMatch(NdArray::hasMask);
  }

  /**
   * The table as astropy has it.
   *
   * @param old whether the tree is of a standard before 1.6, which has other tags
   */
  public Node node(boolean old) {
    List<String> names = records.datatype().fields().stream().map(Datatype.Field::name).toList();
    List<Node> nodes = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      Map<String, Object> column = new LinkedHashMap<>();
      // The schema wants a letter in this name, and colnames overrides it.
      column.put("name", names.get(i).matches(".*[A-Za-z_].*") ? names.get(i) : "_" + names.get(i));
      column.put("data", columns.get(i));
      text(hdu, "TUNIT" + (i + 1)).ifPresent(unit -> column.put("unit", unit));
      text(hdu, "TCOMM" + (i + 1)).ifPresent(words -> column.put("description", words));
      nodes.add(
          Node.of(column).withTag(Tags.ASDF + (old ? "core/column-1.0.0" : "table/column-1.2.0")));
    }
    return Node.of(Map.of("colnames", names))
        .with("/columns", nodes)
        .with("/qtable", false)
        .withTag("tag:astropy.org:astropy/table/table-" + (old ? "1.0.0" : "1.3.0"));
  }

  private static Optional<String> text(Hdu hdu, String key) {
    return Optional.of(hdu.string(key, "").strip()).filter(text -> !text.isEmpty());
  }

  private static boolean isAnyTrue(NdArray mask) {
    boolean[] flags = new boolean[BATCH];
    try (ArrayCursor cursor = mask.cursor()) {
      while (cursor.remaining() > 0) {
        for (int i = cursor.read(flags) - 1; i >= 0; i--) {
          if (flags[i]) {
            return true;
          }
        }
      }
    }
    return false;
  }
}
