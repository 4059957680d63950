package io.github.asdf4j.convert;

import io.github.asdf4j.MismatchException;
import io.github.asdf4j.Node;
import io.github.asdf4j.astro.Scan;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.convert.internal.format.Replacement;
import io.github.asdf4j.convert.internal.loss.Losses;
import io.github.asdf4j.convert.internal.table.Destination;
import io.github.asdf4j.convert.internal.table.ExportSettings;
import io.github.asdf4j.convert.internal.table.Provenance;
import io.github.asdf4j.convert.internal.table.TableExport;
import io.github.asdf4j.convert.internal.table.TableFormat;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes a table batch by batch, when the number of rows is not known. The file appears when {@link
 * #finish} is called; closed without that, the writer leaves nothing. For one thread at a time.
 *
 * @see Export#open
 */
public final class TableWriter implements AutoCloseable {
  private static final Node NO_METADATA = Node.of(Map.of());

  private record Part(String name, Table table) implements Scan.Source {
    @Override
    public Scan.Opened open() {
      return new Scan.Opened(table, table.metadata(), () -> {});
    }
  }

  private final Path target;
  private final TableExport export;
  private final Losses losses;
  private final Consumer<String> remarks;
  private final Set<String> unshared = new LinkedHashSet<>();
  private @Nullable Table schema;
  private Node lastMetadata = NO_METADATA;
  private long batches;
  private boolean closed;

  TableWriter(Path target, TableFormat format, ExportSettings settings, Consumer<String> remarks) {
    this.remarks = remarks;
    this.target = target;
    this.export = new TableExport(format, Destination.of(target, settings.replace()), settings);
    this.losses = settings.losses();
  }

  /**
   * Adds the rows of a table of any size, all of which are read before this returns. The first
   * batch, which may have no rows, sets the columns. Later ones need the same names, types, shapes
   * and units, but their text may have any width, and a mask may come and go. Metadata in which
   * batches differ is left out. After a failure the writer is closed.
   *
   * @throws MismatchException if a column differs, or gains a mask in Parquet
   * @throws IllegalStateException if the writer is closed
   */
  public void write(Table batch) {
    requireOpen();
    boolean written = false;
    try {
      batches++;
      if (schema == null) {
        writeFirst(batch.unrounded());
      } else {
        writeNext(schema, batch.unrounded());
      }
      written = true;
    } finally {
      if (!written) {
        close();
      }
    }
  }

  private void writeFirst(Table batch) {
    Replacement.check(batch, target);
    lastMetadata = batch.metadata();
    try (Scan scan = batch.scan()) {
      schema = scan.schema();
      export.open(schema, Provenance.NONE);
      export.write(scan);
    }
  }

  /** A scan of the columns so far and the batch compares the two, and fits one to the other. */
  private void writeNext(Table before, Table batch) {
    if (Files.exists(target)) {
      batch.columns().forEach(column -> Replacement.check(column.values(), target));
    }
    Node metadata = before.metadata();
    if (!batch.metadata().equals(lastMetadata) && !batch.metadata().asMap().isEmpty()) {
      Replacement.check(batch.metadata(), target);
      lastMetadata = batch.metadata();
      Scan both = both(Table.of(List.of(), metadata), Table.of(List.of(), lastMetadata));
      unshared.addAll(both.unsharedMetadata());
      metadata = both.schema().metadata();
    }
    try (Scan scan =
        both(Table.of(before.columns(), NO_METADATA), Table.of(batch.columns(), NO_METADATA))) {
      Table fitted = scan.schema();
      export.write(scan);
      schema = Table.of((batch.rows() > 0 ? fitted : before).columns(), metadata);
    }
  }

  private Scan both(Table before, Table batch) {
    return Scan.of(
        List.of(new Part("the first batch", before), new Part("batch " + batches, batch)));
  }

  /**
   * Completes the file and closes the writer.
   *
   * @return a sentence for each thing that the format has no place for
   * @throws IllegalStateException if the writer is closed, or has had no batch to tell the columns
   */
  public List<String> finish() {
    requireOpen();
    try {
      if (schema == null) {
        throw new IllegalStateException(
            target + ": write a batch, even one without rows, to tell the columns");
      }
      export.omitUnshared(unshared);
      export.finish(schema);
      losses.remarks().forEach(remarks);
      return losses.lost();
    } finally {
      close();
    }
  }

  private void requireOpen() {
    if (closed) {
      throw new IllegalStateException("the writer of " + target + " is closed, or has failed");
    }
  }

  /** Discards the file, unless it has been finished. */
  @Override
  public void close() {
    if (!closed) {
      closed = true;
      export.close();
    }
  }
}
