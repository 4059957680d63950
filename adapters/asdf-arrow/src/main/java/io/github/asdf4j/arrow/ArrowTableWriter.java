package io.github.asdf4j.arrow;

import io.github.asdf4j.Node;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.convert.TableWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;

/** Feeds Arrow batches to a {@link TableWriter}. After any failure it leaves no file. */
public final class ArrowTableWriter implements AutoCloseable {
  private final TableWriter writer;
  private final Map<String, Integer> listLengths = new HashMap<>();
  private final Map<Map<String, String>, Node> metadata = new HashMap<>();
  private final Set<String> assumed = new LinkedHashSet<>();
  private @Nullable Table empty;
  private boolean hasRows;
  private int unfinishedWrites;

  private ArrowTableWriter(TableWriter writer) {
    this.writer = writer;
  }

  /** Takes over a writer, which {@link #finish} and {@link #close} then end. */
  public static ArrowTableWriter of(TableWriter writer) {
    return new ArrowTableWriter(writer);
  }

  /** Adds the batches that a reader has left, and leaves it open. */
  public void write(ArrowReader reader) throws IOException {
    unfinishedWrites++;
    while (reader.loadNextBatch()) {
      write(reader.getVectorSchemaRoot(), reader);
    }
    reader.getVectorSchemaRoot().clear();
    write(reader.getVectorSchemaRoot(), reader);
    unfinishedWrites--;
  }

  /** Adds a batch that has no dictionary. */
  public void write(VectorSchemaRoot batch) {
    write(batch, new DictionaryProvider.MapDictionaryProvider());
  }

  /** Adds a copy of a batch. A field that no column can hold is refused by its name. */
  public void write(VectorSchemaRoot batch, DictionaryProvider dictionaries) {
    unfinishedWrites++;
    List<Column> columns = new ArrayList<>();
    for (FieldVector vector : batch.getFieldVectors()) {
      ColumnCopy copy = new ColumnCopy(vector.getName(), batch.getRowCount(), listLengths);
      columns.add(copy.read(vector, dictionaries));
      if (copy.lacksZone()) {
        assumed.add("the times of " + vector.getName() + " have no zone, and are taken for UTC");
      }
    }
    Node tree = metadata.computeIfAbsent(batch.getSchema().getCustomMetadata(), Schemas::mapping);
    if (batch.getRowCount() > 0) {
      writer.write(Table.of(columns, tree));
      hasRows = true;
    } else {
      empty = Table.of(columns, tree); // It may not know the length of its lists.
    }
    unfinishedWrites--;
  }

  /** Completes the file, and gives a sentence for each thing that was assumed or left out. */
  public List<String> finish() {
    if (unfinishedWrites > 0) {
      throw new IllegalStateException("a write has failed, so the file would lack rows");
    } else if (empty != null && !hasRows) {
      writer.write(empty);
    }
    return Stream.concat(assumed.stream(), writer.finish().stream()).toList();
  }

  /** Discards the file, unless it has been finished. */
  @Override
  public void close() {
    writer.close();
  }
}
