package io.github.asdf4j.spark;

import io.github.asdf4j.AsdfException;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.apache.spark.rdd.InputFileBlockHolder;
import org.jspecify.annotations.Nullable;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.hadoop.conf.Configuration;
/** Reads the splits of one task, one after another. */
final class TaskReader implements PartitionReader<ColumnarBatch> {
  private final Iterator<Split> splits;
  private final Source source;
  private final StructType wanted;
  private final Failures failures;
  private final Configuration hadoop;
  private @Nullable Split split;
  private @Nullable OpenTable open;
  private @Nullable Batches batches;

  TaskReader(
      List<Split> splits, Source source, StructType wanted, Failures failures, Configuration hadoop) {
    this.splits = splits.iterator();
    this.source = source;
    this.wanted = wanted;
    this.failures = failures;
    this.hadoop = hadoop;
  }

  @Override
  public boolean next() {
    while (split != null || splits.hasNext()) {
      if (split == null) {
        split = splits.next();
      }
      Unit unit = split.unit();
      try {
        if (batches == null) {
          open = source.open(unit, hadoop);
          batches = new Batches(split.of(source.select(open.table(), wanted)), wanted, unit.path());
          InputFileBlockHolder.set(unit.path(), 0, unit.bytes());
        }
        if (batches.next()) {
          return true;
        }
      } catch (AsdfException e) {
        failures.skipOrThrow(unit, e);
      }
      close();
    }
    return false;
  }

  @Override
  public ColumnarBatch get() {
    return Objects.requireNonNull(batches).current();
  }

  @Override
  public void close() {
    InputFileBlockHolder.unset();
    split = null;
    if (batches != null) {
      batches.close();
      batches = null;
    }
    if (open != null) {
      open.close();
      open = null;
    }
  }
}
