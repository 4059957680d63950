package io.github.asdf4j.spark;

import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.execution.vectorized.ConstantColumnVector;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.unsafe.types.UTF8String;

/** Streams a table through one reused columnar batch. */
final class Batches implements AutoCloseable {
  private static final int MAX_ROWS = 4096;
  private static final long MAX_BYTES = 16 << 20;

  private final List<ValueVector> values = new ArrayList<>();
  private final ColumnarBatch batch;
  private final int step;
  private long remaining;

  /** A wanted column that the table lacks is the one that names the file. */
  Batches(Table table, StructType wanted, String file) {
    remaining = table.rows();
    Map<String, Column> columns = new HashMap<>();
    double bytes = 0;
    for (Column column : table.columns()) {
      columns.put(column.name(), column);
      bytes += (double) column.values().size() * Math.max(8, column.values().datatype().size());
    }
    long fitting = (long) (MAX_BYTES / Math.max(1, bytes / Math.max(1, remaining)));
    step = (int) Math.max(1, Math.min(Math.min(MAX_ROWS, remaining), fitting));
    ColumnVector[] vectors = new ColumnVector[remaining == 0 ? 0 : wanted.size()];
    for (int i = 0; i < vectors.length; i++) {
      Column column = columns.get(wanted.apply(i).name());
      vectors[i] = column == null ? constant(file) : vector(column);
    }
    batch = new ColumnarBatch(vectors);
  }

  private ColumnVector constant(String text) {
    ConstantColumnVector vector = new ConstantColumnVector(step, DataTypes.StringType);
    vector.setUtf8String(UTF8String.fromString(text));
    return vector;
  }

  private ColumnVector vector(Column column) {
    long[] shape = column.values().shape();
    ValueVector elements = new ValueVector(column, column.values().size() / shape[0] * step);
    values.add(elements);
    ColumnVector vector = elements;
    for (int axis = shape.length - 1; axis > 0; axis--) {
      vector = new ListVector(vector, Math.toIntExact(shape[axis]));
    }
    return vector;
  }

  /** Decodes the next rows, unless there are none. */
  boolean next() {
    if (remaining == 0) {
      return false;
    }
    values.forEach(ValueVector::advance);
    int rows = (int) Math.min(step, remaining);
    batch.setNumRows(rows);
    remaining -= rows;
    return true;
  }

  ColumnarBatch current() {
    return batch;
  }

  @Override
  public void close() {
    values.forEach(ValueVector::release);
  }
}
