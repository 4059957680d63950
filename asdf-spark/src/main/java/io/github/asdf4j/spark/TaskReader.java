package io.github.asdf4j.spark;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.astro.Table;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.rdd.InputFileBlockHolder;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Reads the splits of one task, one after another. */
final class TaskReader implements PartitionReader<ColumnarBatch> {
  private final Iterator<Split> splits;
  private final Source source;
  private final StructType wanted;
  private final Failures failures;
  private final Configuration hadoop;
  private @Nullable Split split;
  private @Nullable OpenTable open;
  private Iterator<Table> runs = Collections.emptyIterator();
  private @Nullable Batches batches;

  TaskReader(
      List<Split> splits,
      Source source,
      StructType wanted,
      Failures failures,
      Configuration hadoop) {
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
        if (open == null) {
          open = source.open(unit, hadoop);
          runs =
              RecordRuns.of(
                  split.of(source.select(open.table(), wanted), source.verify(), open.blocks()));
          InputFileBlockHolder.set(new Path(unit.path()).toUri().toString(), 0, unit.bytes());
        }
        if (advance(unit)) {
          return true;
        }
      } catch (AsdfException e) {
        failures.skipOrThrow(unit, e);
      }
      close();
    }
    return false;
  }

  private boolean advance(Unit unit) {
    while (batches == null || !batches.next()) {
      if (!runs.hasNext()) {
        return false;
      } else if (batches != null) {
        batches.close();
      }
      batches = new Batches(runs.next(), wanted, unit.path());
    }
    return true;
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
