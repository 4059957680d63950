package io.github.asdf4j.convert.internal.parquet;

import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.convert.internal.table.ExportSettings;
import io.github.asdf4j.internal.concurrent.Pipeline;
import io.github.asdf4j.internal.concurrent.PooledScratch;
import io.github.asdf4j.internal.write.AsdfWriter;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.function.DoubleConsumer;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.TypeDefinedOrder;

/**
 * Writes one file. The calling thread reads windows and writes their pages in file order, and all
 * threads encode. Sizes depend on the table alone, so any number of threads gives the same bytes.
 */
final class ParquetWriter implements AutoCloseable {
  private static final String MAGIC = "PAR1";
  // Java readers ignore the statistics of strings unless they can parse this.
  private static final String CREATOR = "asdf4j version " + AsdfWriter.VERSION;
  private static final int GROUP_ROWS = 1 << 20;
  private static final long GROUP_BYTES = 256 << 20;
  private static final int WINDOW_BYTES = 8 << 20;
  private static final long MEMORY_PER_WINDOW = 7L * WINDOW_BYTES;

  private record Pending(Chunk chunk, PooledScratch scratch, double share) {}

  private record Group(long rows, List<Chunk> chunks) {}

  private final FileChannel file;
  private final PageCodec codec;
  private final DoubleConsumer progress;
  private final Pipeline<Pages> pipeline;
  private final long maxPending;
  private final Deque<Pending> pending = new ArrayDeque<>();
  private final Deque<PooledScratch> idle = new ArrayDeque<>();
  private final List<PooledScratch> borrowed = new ArrayList<>();

  ParquetWriter(FileChannel file, PageCodec codec, ExportSettings settings) {
    this.file = file;
    this.codec = codec;
    this.progress = settings.progress();
    this.pipeline = new Pipeline<>(settings.threads());
    long affordable = Runtime.getRuntime().maxMemory() / MEMORY_PER_WINDOW;
    this.maxPending = Math.max(1, Math.min(2L * settings.threads(), affordable));
  }

  void write(Table table) throws IOException {
    List<KeyValue> keyValues = KeyValues.of(table);
    List<Leaf> leaves = new ArrayList<>();
    table.columns().forEach(column -> leaves.add(Leaf.of(column)));
    append(StandardCharsets.US_ASCII.encode(MAGIC));
    List<Group> groups = new ArrayList<>();
    int step = groupRows(leaves);
    for (long first = 0; first < table.rows(); first += step) {
      int rows = (int) Math.min(step, table.rows() - first);
      List<Chunk> chunks = new ArrayList<>();
      for (Leaf leaf : leaves) {
        double share = (first + (double) rows * chunks.size() / leaves.size()) / table.rows();
        chunks.add(submit(leaf, first, rows, share));
      }
      groups.add(new Group(rows, chunks));
    }
    while (!pending.isEmpty()) {
      writeOldest();
    }
    ColumnOrder order = ColumnOrder.TYPE_ORDER(new TypeDefinedOrder());
    List<RowGroup> rowGroups = groups.stream().map(this::describe).toList();
    writeFooter(
        new FileMetaData(1, Schema.of(table), table.rows(), rowGroups)
            .setKey_value_metadata(keyValues)
            .setColumn_orders(Collections.nCopies(leaves.size(), order)));
    progress.accept(1);
  }

  private static int groupRows(List<Leaf> leaves) {
    double rowBytes = leaves.stream().mapToDouble(Leaf::rowBound).sum();
    return Integer.highestOneBit((int) Math.max(1, Math.min(GROUP_ROWS, GROUP_BYTES / rowBytes)));
  }

  private Chunk submit(Leaf leaf, long first, int rows, double share) throws IOException {
    Chunk chunk = new Chunk(leaf);
    int step = leaf.rowsWithin(WINDOW_BYTES);
    // A window of one huge row may take all the memory there is.
    long allowed = Math.max(1, maxPending / (1 + leaf.rowBound() / WINDOW_BYTES));
    for (int row = 0; row < rows; row += step) {
      while (pending.size() >= allowed) {
        writeOldest();
      }
      PooledScratch scratch = freeScratch();
      Window window = new Window(leaf, first + row, Math.min(step, rows - row), scratch);
      pending.add(new Pending(chunk, scratch, share));
      pipeline.submit(() -> window.encode(codec));
    }
    return chunk;
  }

  private PooledScratch freeScratch() {
    if (idle.isEmpty()) {
      PooledScratch scratch = PooledScratch.borrow(ReadOptions.defaults());
      borrowed.add(scratch);
      return scratch;
    }
    return idle.pop();
  }

  private void writeOldest() throws IOException {
    Pages pages = pipeline.take();
    Pending oldest = pending.remove();
    long start = file.position();
    append(pages.parts().toArray(new ByteBuffer[0]));
    oldest.chunk().add(pages, start, file.position());
    idle.push(oldest.scratch());
    progress.accept(oldest.share());
  }

  private RowGroup describe(Group group) {
    List<ColumnChunk> chunks = new ArrayList<>();
    long plain = 0;
    long stored = 0;
    for (Chunk chunk : group.chunks()) {
      ColumnChunk described = chunk.describe(group.rows(), codec);
      chunks.add(described);
      plain += described.getMeta_data().getTotal_uncompressed_size();
      stored += described.getMeta_data().getTotal_compressed_size();
    }
    return new RowGroup(chunks, plain, group.rows())
        .setFile_offset(chunks.get(0).getMeta_data().getData_page_offset())
        .setTotal_compressed_size(stored);
  }

  private void writeFooter(FileMetaData metadata) throws IOException {
    ByteBuffer footer = Thrift.encode(metadata.setCreated_by(CREATOR));
    append(
        footer,
        ByteBuffer.wrap(ValueEncoder.bytes(footer.remaining(), Integer.BYTES)),
        StandardCharsets.US_ASCII.encode(MAGIC));
  }

  /** The last part must not be empty. */
  private void append(ByteBuffer... parts) throws IOException {
    while (parts[parts.length - 1].hasRemaining()) {
      file.write(parts);
    }
  }

  @Override
  public void close() {
    pipeline.close();
    borrowed.forEach(PooledScratch::close);
  }
}
