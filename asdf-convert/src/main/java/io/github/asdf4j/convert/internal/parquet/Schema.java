package io.github.asdf4j.convert.internal.parquet;

import io.github.asdf4j.Datatype.Kind;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.ListType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;

/** A table's types as Parquet's schema: a tree, listed depth first. */
final class Schema {
  private Schema() {}

  static List<SchemaElement> of(Table table) {
    List<SchemaElement> schema = new ArrayList<>();
    schema.add(new SchemaElement("schema").setNum_children(table.columns().size()));
    table.columns().forEach(column -> add(column, schema));
    return schema;
  }

  private static void add(Column column, List<SchemaElement> schema) {
    Leaf leaf = Leaf.of(column);
    String name = column.name();
    for (int axis = 0; axis < leaf.axes().size(); axis++) {
      schema.add(
          field(name, FieldRepetitionType.REQUIRED)
              .setNum_children(1)
              .setConverted_type(ConvertedType.LIST)
              .setLogicalType(LogicalType.LIST(new ListType())));
      schema.add(field("list", FieldRepetitionType.REPEATED).setNum_children(1));
      name = "element";
    }
    SchemaElement element =
        field(
            name, leaf.isNullable() ? FieldRepetitionType.OPTIONAL : FieldRepetitionType.REQUIRED);
    schema.add(typed(element, leaf));
  }

  private static SchemaElement field(String name, FieldRepetitionType repetition) {
    return new SchemaElement(name).setRepetition_type(repetition);
  }

  /** Older readers know only the converted type, so both annotations are set. */
  private static SchemaElement typed(SchemaElement field, Leaf leaf) {
    Kind kind = leaf.kind();
    field.setType(leaf.physicalType());
    Optional<String> scale = leaf.column().timeScale();
    if (scale.isPresent()) {
      boolean utc = scale.get().equalsIgnoreCase("utc");
      field.setLogicalType(
          LogicalType.TIMESTAMP(new TimestampType(utc, TimeUnit.MICROS(new MicroSeconds()))));
      field.setConverted_type(ConvertedType.TIMESTAMP_MICROS);
    } else if (kind.isString()) {
      field.setLogicalType(LogicalType.STRING(new StringType()));
      field.setConverted_type(ConvertedType.UTF8);
    } else if (kind.isInteger() && kind != Kind.INT32 && kind != Kind.INT64) {
      int bits = leaf.valueSize() * Byte.SIZE;
      field.setLogicalType(LogicalType.INTEGER(new IntType((byte) bits, !kind.isUnsigned())));
      field.setConverted_type(ConvertedType.valueOf((kind.isUnsigned() ? "UINT_" : "INT_") + bits));
    }
    return field;
  }
}
