package io.github.asdf4j.convert.internal.table;

import io.github.asdf4j.NdArray;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Scan;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.astro.internal.rows.Recycling;
import io.github.asdf4j.internal.array.StridedArray;
import io.github.asdf4j.internal.io.PendingChecks;
import io.github.asdf4j.internal.pieces.ComputedPieces;
import io.github.asdf4j.spi.Pieces;
import java.io.IOException;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/** One table on its way to one output. Closing it before it is finished discards a file. */
public final class TableExport implements AutoCloseable {
  private interface Step {
    void run() throws IOException;
  }

  private final TableFormat format;
  private final Destination to;
  private final ExportSettings settings;
  private @Nullable TableSink sink;

  /** Refuses settings that the format does not have. */
  public TableExport(TableFormat format, Destination to, ExportSettings settings) {
    format.check(settings);
    this.format = format;
    this.to = to;
    this.settings = settings;
  }

  /** Writes all of a table, without a spool if that would gain nothing. */
  void writeAll(Table given) {
    Table table = given.unrounded();
    if (format instanceof WholeTableFormat whole && !to.isStream() && needsNoSpool(table, whole)) {
      Provenance provenance = Provenance.of(table.scan());
      PendingChecks.forPass(
          () -> {
            attempt(() -> whole.write(table, provenance, to, settings));
            commit(table);
          });
    } else {
      writeAll(table.scan());
    }
  }

  /**
   * Whether each column is a stored array of its own that one pass writes, or else a row is more
   * than a batch should hold.
   */
  private static boolean needsNoSpool(Table table, WholeTableFormat format) {
    List<NdArray> arrays = table.columns().stream().map(Column::values).toList();
    double bytes = arrays.stream().mapToDouble(a -> (double) a.size() * a.datatype().size()).sum();
    return bytes / Math.max(1, table.rows()) > Cells.MAX_ROW_BYTES
        || arrays.size()
            == arrays.stream()
                .filter(format::takesOnePass)
                .flatMap(array -> storage(array).stream())
                .distinct()
                .count();
  }

  /** The block that holds an array, or else its encoded pieces, such as a Parquet column's. */
  private static Optional<?> storage(NdArray array) {
    if (array.block().isPresent()) {
      return array.block();
    }
    Pieces pieces = ((StridedArray) array).origin().pieces();
    return Optional.of(pieces)
        .filter(own -> !(own instanceof ComputedPieces) && own.checksItself() && !array.hasMask());
  }

  /** Writes all the rows of a scan. */
  void writeAll(Scan given) {
    double scanShare = format instanceof WholeTableFormat ? 0.5 : 1;
    DoubleConsumer progress = settings.progress();
    try (Scan scan = given.unrounded().withProgress(done -> progress.accept(done * scanShare))) {
      Table schema = scan.schema();
      open(
          schema,
          Provenance.of(scan),
          settings.withProgress(done -> progress.accept(scanShare + done * (1 - scanShare))));
      write(scan);
      omitUnshared(scan.unsharedMetadata());
      finish(schema);
    }
  }

  /** Starts the output, for batches that the caller supplies. */
  public void open(Table schema, Provenance provenance) {
    open(schema, provenance, settings);
  }

  private void open(Table schema, Provenance provenance, ExportSettings own) {
    attempt(() -> sink = format.open(schema, provenance, to, own));
  }

  /** Writes the batches of a scan, and finishes the checks of what it reads. */
  public void write(Scan scan) {
    TableSink rows = Objects.requireNonNull(sink);
    Runnable pass =
        () -> {
          for (Iterator<Table> batches = scan.iterator(); batches.hasNext(); ) {
            attempt(() -> rows.write(batches.next()));
            ((Recycling) batches).recycle();
          }
        };
    if (to.isStream() && !(format instanceof WholeTableFormat)) {
      // Bytes leave at once, so no check may wait for the end.
      PendingChecks.apart(
          () -> {
            pass.run();
            return scan;
          });
    } else {
      PendingChecks.forPass(pass);
    }
  }

  public void omitUnshared(Collection<String> keys) {
    settings.losses().omit("the metadata in which the sources differ:", keys);
  }

  /** Completes the output, and names the parts of the table that the format lacks. */
  public void finish(Table schema) {
    attempt(() -> Objects.requireNonNull(sink).finish(schema));
    commit(schema);
  }

  private void commit(Table schema) {
    if (format.holdsOnlyValues()) {
      TablePart.omitAll(schema, settings.losses());
    }
    attempt(to::commit);
  }

  private void attempt(Step step) {
    try {
      step.run();
    } catch (IOException e) {
      throw to.failure(e);
    }
  }

  @Override
  public void close() {
    try (to) {
      if (sink != null) {
        attempt(sink::close);
      }
    }
  }
}
