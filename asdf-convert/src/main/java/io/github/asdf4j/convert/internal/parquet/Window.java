package io.github.asdf4j.convert.internal.parquet;

import io.github.asdf4j.MismatchException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.compression.internal.zstd.ZstdEncoder;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.zip.CRC32;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/** Some rows of one leaf in memory. One thread reads them, and any thread makes pages of them. */
final class Window {
  private static final int PAGE_BYTES = 512 << 10;
  private static final long MAX_ROW_BYTES = 1 << 30;

  private enum Buffer {
    ELEMENTS,
    MASK,
    PARTS_MASK,
    PAGE,
    BODIES
  }

  private final Leaf leaf;
  private final int rows;
  private final Scratch scratch;
  private final ByteBuffer elements;
  private final @Nullable ByteBuffer mask;

  /** Reads the rows into the scratch, which stays in use until their pages have been written. */
  Window(Leaf leaf, long firstRow, int rows, Scratch scratch) {
    if (leaf.rowBound() > MAX_ROW_BYTES) {
      throw new MismatchException(
          "one row of the column " + leaf.column().name() + " is too large for a Parquet page");
    }
    this.leaf = leaf;
    this.rows = rows;
    this.scratch = scratch;
    NdArray array = leaf.column().values();
    long start = firstRow * leaf.valuesPerRow() / leaf.parts();
    long count = rows * leaf.valuesPerRow() / leaf.parts();
    elements = read(array.unmasked(), start, count, Buffer.ELEMENTS);
    mask = leaf.isNullable() ? forEachPart(read(array.mask(), start, count, Buffer.MASK)) : null;
  }

  private ByteBuffer forEachPart(ByteBuffer flags) {
    if (leaf.parts() == 1) {
      return flags;
    }
    ByteBuffer twice = scratch.direct(Buffer.PARTS_MASK, 2L * flags.limit());
    for (int i = 0; i < twice.limit(); i++) {
      twice.put(i, flags.get(i / 2));
    }
    return twice;
  }

  private ByteBuffer read(NdArray array, long start, long count, Buffer key) {
    ByteBuffer buffer = scratch.direct(key, count * array.datatype().size());
    if (buffer.hasRemaining()) {
      array.read(start, buffer);
    }
    return buffer;
  }

  Pages encode(PageCodec codec) {
    int pageRows = Math.min(rows, leaf.rowsWithin(PAGE_BYTES));
    int pageBound = (int) Deltas.bound(pageRows * leaf.rowBound());
    int pageCount = (rows + pageRows - 1) / pageRows;
    ByteBuffer page = scratch.direct(Buffer.PAGE, pageBound);
    ByteBuffer bodies = scratch.direct(Buffer.BODIES, pageCount * ZstdEncoder.bound(pageBound));
    Levels levels = new Levels(leaf);
    ValueEncoder encoder = ValueEncoder.of(leaf, codec, scratch);
    List<ByteBuffer> parts = new ArrayList<>();
    Set<Encoding> encodings = EnumSet.of(Encoding.RLE);
    long plainSize = 0;
    long nulls = 0;
    for (int row = 0; row < rows; row += pageRows) {
      int length = Math.min(pageRows, rows - row);
      int first = (int) (row * leaf.valuesPerRow());
      int count = (int) (length * leaf.valuesPerRow());
      int entries = (int) (length * leaf.entriesPerRow());
      ByteBuffer values = elements.slice(first * leaf.valueSize(), count * leaf.valueSize());
      ByteBuffer missing = mask == null ? null : mask.slice(first, count);
      int present = gather(values.order(ByteOrder.LITTLE_ENDIAN), count, missing);
      levels.put(entries, present < count ? missing : null, page.clear());
      Encoding encoding = present == 0 ? Encoding.PLAIN : encoder.encode(values, present, page);
      int start = bodies.position();
      int plain = page.flip().remaining();
      int stored = codec.append(page, bodies, scratch);
      ByteBuffer body = bodies.slice(start, stored);
      ByteBuffer header = header(entries, encoding, plain, body);
      parts.add(header);
      parts.add(body);
      encodings.add(encoding);
      plainSize += header.remaining() + (long) plain;
      nulls += entries - present;
    }
    return new Pages(parts, plainSize, nulls, encodings, encoder.range());
  }

  /** Moves the leaf's values that are not missing to the front, and returns their number. */
  private int gather(ByteBuffer values, int count, @Nullable ByteBuffer missing) {
    int size = leaf.valueSize();
    if (missing == null) {
      return count;
    }
    int present = 0;
    for (int i = 0; i < count; i++) {
      if (missing.get(i) == 0) {
        int from = i * size;
        int to = size * present++;
        switch (size) {
          case Integer.BYTES -> values.putInt(to, values.getInt(from));
          case Long.BYTES -> values.putLong(to, values.getLong(from));
          default -> values.put(to, values, from, size);
        }
      }
    }
    values.limit(present * size);
    return present;
  }

  private static ByteBuffer header(int entries, Encoding encoding, int plain, ByteBuffer body) {
    CRC32 crc = new CRC32();
    crc.update(body.duplicate());
    return Thrift.encode(
        new PageHeader(PageType.DATA_PAGE, plain, body.remaining())
            .setCrc((int) crc.getValue())
            .setData_page_header(
                new DataPageHeader(entries, encoding, Encoding.RLE, Encoding.RLE)));
  }
}
