package io.github.asdf4j.convert.internal.parquet;

import io.github.asdf4j.MismatchException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.convert.internal.table.ExportSettings;
import io.github.asdf4j.convert.internal.table.Provenance;
import io.github.asdf4j.convert.internal.table.TableSink;
import io.github.asdf4j.internal.concurrent.Pipeline;
import io.github.asdf4j.internal.concurrent.PooledScratch;
import io.github.asdf4j.internal.concurrent.Workers;
import io.github.asdf4j.internal.io.LocalFiles;
import io.github.asdf4j.internal.write.AsdfWriter;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.TypeDefinedOrder;

/**
 * Writes one file. Batches fill a window of rows, all threads encode it, and its pages are held
 * until they make a row group. Sizes depend on the rows alone, so any batches and any number of
 * threads give the same bytes.
 */
final class ParquetWriter implements TableSink {
  // Java readers ignore the statistics of strings unless they can parse this.
  private static final String CREATOR = Footer.CREATOR + AsdfWriter.VERSION;
  private static final int GROUP_ROWS = 1 << 20;
  private static final long GROUP_BYTES = 48 << 20;
  private static final int WINDOW_BYTES = 32 << 20;
  private static final int TASK_BYTES = 2 << 20;

  private record Task(int column, int from, int to) {}

  private final WritableByteChannel out;
  private final Provenance provenance;
  private final PageCodec codec;
  private final int threads;
  private final List<RowGroup> groups = new ArrayList<>();
  private final Pipeline<Optional<IOException>> writing;
  private long position;

  private List<Window> windows = List.of();
  private int capacity;
  private int windowRows;

  private final HeldPages held = new HeldPages();
  private List<Chunk> chunks;
  private int groupRows;

  ParquetWriter(
      Table schema, Provenance provenance, WritableByteChannel out, ExportSettings settings)
      throws IOException {
    this.out = out;
    this.provenance = provenance;
    this.codec = PageCodec.parse(settings.codec());
    this.threads = settings.threads();
    this.writing = new Pipeline<>(Math.min(2, threads));
    makeWindows(schema.columns());
    chunks = windows.stream().map(window -> new Chunk(window.leaf())).toList();
    append(StandardCharsets.US_ASCII.encode(Footer.MAGIC));
  }

  private void makeWindows(List<Column> columns) {
    List<Leaf> leaves = columns.stream().map(Leaf::of).toList();
    double rowBytes = leaves.stream().mapToDouble(Leaf::rowBound).sum();
    capacity =
        Integer.highestOneBit((int) Math.max(1, Math.min(GROUP_ROWS, WINDOW_BYTES / rowBytes)));
    windows = leaves.stream().map(leaf -> new Window(leaf, capacity, held)).toList();
  }

  @Override
  public void write(Table batch) throws IOException {
    List<Column> columns = batch.columns();
    if (hasWiderText(columns)) {
      encodeWindow();
      makeWindows(batch.scan().schema().columns());
    }
    for (int row = 0; row < batch.rows(); ) {
      int room = Math.min(capacity, GROUP_ROWS - groupRows) - windowRows;
      int from = row;
      int count = (int) Math.min(room, batch.rows() - row);
      Workers.forEach(
          threads,
          columns.size(),
          i -> windows.get((int) i).put(windowRows, columns.get((int) i).values(), from, count));
      row += count;
      windowRows += count;
      if (count == room) {
        encodeWindow();
      }
    }
  }

  private boolean hasWiderText(List<Column> columns) {
    boolean wider = false;
    for (int i = 0; i < columns.size(); i++) {
      NdArray values = columns.get(i).values();
      Leaf leaf = windows.get(i).leaf();
      if (values.hasMask() && !leaf.isNullable()) {
        throw new MismatchException(
            "the column "
                + leaf.column().name()
                + " has a mask, and Parquet must know that from the start;"
                + " give it one in the first batch too, even one that hides nothing");
      }
      wider |= !values.datatype().equals(leaf.column().values().datatype());
    }
    return wider;
  }

  private void encodeWindow() throws IOException {
    List<Task> tasks = new ArrayList<>();
    for (int column = 0; column < windows.size(); column++) {
      int step = windows.get(column).leaf().rowsWithin(TASK_BYTES);
      for (int row = 0; row < windowRows; row += step) {
        tasks.add(new Task(column, row, Math.min(windowRows, row + step)));
      }
    }
    Workers.forEach(
        threads, windows.size(), i -> windows.get((int) i).offer(windowRows, chunks.get((int) i)));
    awaitGroup();
    Pages[] pages = new Pages[tasks.size()];
    Workers.forEach(threads, pages.length, i -> pages[(int) i] = encode(tasks.get((int) i)));
    for (int i = 0; i < pages.length; i++) {
      chunks.get(tasks.get(i).column).add(pages[i]);
    }
    groupRows += windowRows;
    windowRows = 0;
    if (groupRows == GROUP_ROWS || chunks.stream().mapToLong(Chunk::size).sum() >= GROUP_BYTES) {
      writeGroup();
    }
  }

  private Pages encode(Task task) {
    try (PooledScratch scratch = PooledScratch.borrow(ReadOptions.defaults())) {
      Chunk chunk = chunks.get(task.column);
      return windows.get(task.column).encode(task.from, task.to, chunk, codec, scratch);
    }
  }

  private void writeGroup() throws IOException {
    long start = position;
    long plain = 0;
    List<ColumnChunk> described = new ArrayList<>();
    for (Chunk chunk : chunks) {
      try (PooledScratch scratch = PooledScratch.borrow(ReadOptions.defaults())) {
        chunk.finish(codec, scratch);
      }
      ColumnChunk column = chunk.describe(groupRows, position, codec);
      described.add(column);
      plain += column.getMeta_data().getTotal_uncompressed_size();
      position += chunk.size();
    }
    List<ByteBuffer> parts = chunks.stream().flatMap(chunk -> chunk.parts().stream()).toList();
    writing.submit(() -> send(parts));
    groups.add(
        new RowGroup(described, plain, groupRows)
            .setFile_offset(start)
            .setTotal_compressed_size(position - start));
    chunks = windows.stream().map(window -> new Chunk(window.leaf())).toList();
    groupRows = 0;
  }

  /** A group goes out while the next window fills. */
  private Optional<IOException> send(List<ByteBuffer> parts) {
    try {
      for (ByteBuffer part : parts) {
        LocalFiles.writeFully(out, part);
      }
      return Optional.empty();
    } catch (IOException e) {
      return Optional.of(e);
    }
  }

  /** Waits for the group that is going out, if there is one, and frees its pages. */
  private void awaitGroup() throws IOException {
    if (writing.pending() > 0) {
      Optional<IOException> failure = writing.take();
      if (failure.isPresent()) {
        throw failure.get();
      }
      held.clear();
    }
  }

  @Override
  public void close() {
    writing.close();
  }

  @Override
  public void finish(Table schema) throws IOException {
    encodeWindow();
    if (groupRows > 0) {
      writeGroup();
    }
    awaitGroup();
    long rows = groups.stream().mapToLong(RowGroup::getNum_rows).sum();
    ColumnOrder order = ColumnOrder.TYPE_ORDER(new TypeDefinedOrder());
    ByteBuffer footer =
        Thrift.encode(
            new FileMetaData(1, Schema.of(schema), rows, groups)
                .setKey_value_metadata(KeyValues.of(schema, provenance))
                .setColumn_orders(Collections.nCopies(windows.size(), order))
                .setCreated_by(CREATOR));
    byte[] length = ValueEncoder.bytes(footer.remaining(), Integer.BYTES);
    append(footer);
    append(ByteBuffer.wrap(length));
    append(StandardCharsets.US_ASCII.encode(Footer.MAGIC));
  }

  private void append(ByteBuffer bytes) throws IOException {
    position += bytes.remaining();
    LocalFiles.writeFully(out, bytes);
  }
}
