package io.github.asdf4j.spark;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Table;
import java.io.Serializable;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * What every task must know about the data.
 *
 * @param schema all the columns
 * @param model the file that the schema was taken from
 * @param expansion the bytes of values that the model has for each byte on disk, and at least 1
 */
record Source(TableKind kind, StructType schema, String model, double expansion, boolean verify)
    implements Serializable {
  /** The metadata column that gives each row's file. */
  static final StructField FILE = DataTypes.createStructField("_file", DataTypes.StringType, false);

  /** Spark runs one task for each core. */
  static ReadOptions reading(boolean verify) {
    return ReadOptions.defaults().withThreads(1).withVerify(verify);
  }

  /** Takes the schema from the first unit that is not skipped. Checks are left to the tasks. */
  static Source infer(
      TableKind asked, List<Unit> units, Configuration hadoop, Failures failures, boolean verify) {
    TableKind kind = asked.fittedTo(units, hadoop, reading(false));
    for (Unit unit : units) {
      try (OpenTable open = kind.open(unit, hadoop, reading(false))) {
        double bytes =
            open.table().columns().stream()
                .map(Column::values)
                .mapToDouble(values -> (double) values.size() * values.datatype().size())
                .sum();
        double expansion = Math.max(1, bytes / Math.max(1, unit.bytes()));
        return new Source(kind, Schemas.of(open.table()), unit.path(), expansion, verify);
      } catch (AsdfException e) {
        failures.skipOrThrow(unit, e);
      }
    }
    throw new DamagedFileException(
        "there is no schema, as every file is damaged, from " + units.get(0).path() + " on");
  }

  OpenTable open(Unit unit, Configuration hadoop) {
    return kind.open(unit, hadoop, reading(verify));
  }

  boolean hasColumn(String name) {
    return schema.getFieldIndex(name).isDefined();
  }

  /**
   * The wanted columns of a unit's table, which must agree with the schema. Of the other columns
   * only the names are compared, because the type of a column of times depends on its values.
   */
  Table select(Table table, StructType wanted) {
    Set<String> names = new LinkedHashSet<>();
    table.columns().forEach(column -> names.add(column.name()));
    for (String name : schema.fieldNames()) {
      if (!names.remove(name)) {
        throw disagreement("it lacks the column " + name);
      }
    }
    if (!names.isEmpty()) {
      throw disagreement("it also has " + String.join(", ", names));
    }
    Table selected =
        table.select(Arrays.stream(wanted.fieldNames()).filter(this::hasColumn).toList());
    for (Column column : selected.columns()) {
      String found = Schemas.meaning(Schemas.field(column));
      String expected = Schemas.meaning(schema.apply(column.name()));
      if (!found.equals(expected)) {
        throw disagreement("its column " + column.name() + " is " + found + ", not " + expected);
      }
    }
    return selected;
  }

  private MismatchException disagreement(String how) {
    return new MismatchException("the schema disagrees with that of " + model + ": " + how);
  }
}
