package io.github.asdf4j.convert.internal.table;

import io.github.asdf4j.Datatype;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.internal.concurrent.Workers;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** Keeps batches in a temporary file, and gives them back as one table. */
final class ColumnSpool implements Closeable {
  private static final int MIN_EXTENT_BYTES = 4 << 10;
  private static final int MAX_EXTENT_BYTES = 16 << 20;
  private static final int COPY_BYTES = 256 << 10;

  /** A part of the file that is set aside for some consecutive elements of one array. */
  private record Extent(long first, int capacity, int size, long offset) {
    long end() {
      return first + capacity;
    }

    long offsetOf(long element) {
      return offset + (element - first) * size;
    }
  }

  private final Destination owner;
  private final FileChannel file;
  private final AtomicLong reserved = new AtomicLong();
  private final List<Strip> values;
  private final List<Strip> masks;
  private long rows;

  ColumnSpool(Destination owner, int columns) throws IOException {
    this.owner = owner;
    // Where an open file can be deleted it is at once, so that a killed program leaves nothing.
    file =
        FileChannel.open(
            Files.createTempFile(owner.folder(), ".asdf4j-", ".tmp"),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);
    values = Stream.generate(Strip::new).limit(columns).toList();
    masks = Stream.generate(Strip::new).limit(columns).toList();
  }

  void add(Table batch, int threads) {
    List<Column> columns = batch.columns();
    Workers.forEach(
        threads,
        columns.size(),
        i -> {
          NdArray array = columns.get((int) i).values();
          long first = rows * (array.size() / batch.rows());
          values.get((int) i).write(first, array.unmasked());
          if (array.hasMask()) {
            masks.get((int) i).write(first, array.mask());
          }
        });
    rows += batch.rows();
  }

  /** All the rows, in columns like those of a schema. It can be read until this is closed. */
  Table table(Table schema) {
    List<Column> columns = new ArrayList<>();
    for (Column column : schema.columns()) {
      NdArray model = column.values();
      long[] shape = model.shape();
      shape[0] = rows;
      NdArray array = values.get(columns.size()).array(model.datatype(), shape);
      if (model.hasMask()) {
        array = array.withMask(masks.get(columns.size()).array(model.mask().datatype(), shape));
      }
      columns.add(column.withValues(array));
    }
    return Table.of(columns, schema.metadata());
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  /** The elements of one array. Those before the first that was written are zeros. */
  private final class Strip {
    private final TreeMap<Long, Extent> extents = new TreeMap<>();

    void write(long first, NdArray array) {
      int size = array.datatype().size();
      if (size == 0) {
        return;
      }
      int step = (int) Math.min(array.size(), Math.max(1, COPY_BYTES / size));
      ByteBuffer run = ByteBuffer.allocate(step * size);
      for (long done = 0; done < array.size(); done += run.limit() / size) {
        long element = first + done;
        Extent extent = extentFor(element, size);
        long count = Math.min(Math.min(step, array.size() - done), extent.end() - element);
        array.read(done, run.clear().limit((int) count * size));
        try {
          for (run.flip(); run.hasRemaining(); ) {
            file.write(run, extent.offsetOf(element) + run.position());
          }
        } catch (IOException e) {
          throw owner.failure(e);
        }
      }
    }

    private Extent extentFor(long element, int size) {
      Extent last = extents.isEmpty() ? null : extents.lastEntry().getValue();
      if (last == null || last.size != size || element == last.end()) {
        // Extents grow with the array, so that the file is never much larger than its content.
        long bytes = Math.min(MAX_EXTENT_BYTES, Math.max(MIN_EXTENT_BYTES, element * size / 4));
        int capacity = (int) Math.max(1, bytes / size);
        last = new Extent(element, capacity, size, reserved.getAndAdd((long) capacity * size));
        extents.put(element, last);
      }
      return last;
    }

    NdArray array(Datatype type, long[] shape) {
      return NdArray.produced(type, shape, (start, into) -> read(start, type.size(), into));
    }

    /** Fills a buffer of zeros. */
    private void read(long start, int size, ByteBuffer into) {
      long end = start + into.remaining() / size;
      for (long element = start; element < end; ) {
        Map.Entry<Long, Extent> holder = extents.floorEntry(element);
        long next = Math.min(end, Objects.requireNonNullElse(extents.higherKey(element), end));
        if (holder != null) {
          int count = (int) (next - element);
          int at = (int) (element - start) * size;
          copy(holder.getValue(), element, count, into.slice(at, count * size));
        }
        element = next;
      }
    }

    private void copy(Extent extent, long element, int count, ByteBuffer into) {
      int size = into.remaining() / count;
      ByteBuffer stored = size == extent.size ? into : ByteBuffer.allocate(count * extent.size);
      try {
        while (stored.hasRemaining()) {
          if (file.read(stored, extent.offsetOf(element) + stored.position()) < 0) {
            throw new EOFException("its temporary file was cut short");
          }
        }
      } catch (IOException e) {
        throw owner.failure(e);
      }
      for (int i = 0; size > extent.size && i < count; i++) {
        into.put(i * size, stored, i * extent.size, extent.size);
      }
    }
  }
}
