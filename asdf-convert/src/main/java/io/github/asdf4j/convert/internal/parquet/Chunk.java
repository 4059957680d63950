package io.github.asdf4j.convert.internal.parquet;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** One leaf in one row group: its pages until they are written, and what the footer says. */
final class Chunk {
  private final Leaf leaf;
  private final Set<Encoding> encodings = EnumSet.noneOf(Encoding.class);
  private ValueEncoder.@Nullable Range range;
  private final List<ByteBuffer> parts = new ArrayList<>();
  private @Nullable Encoding encoding;
  private long size;
  private long plainSize;
  private long nulls;

  Chunk(Leaf leaf) {
    this.leaf = leaf;
  }

  void add(Pages pages) {
    if (range == null) {
      range = pages.range();
    } else {
      range.include(pages.range());
    }
    parts.addAll(pages.parts());
    size += pages.parts().stream().mapToLong(ByteBuffer::remaining).sum();
    encoding = pages.last();
    plainSize += pages.plainSize();
    nulls += pages.nulls();
    encodings.addAll(pages.encodings());
  }

  List<ByteBuffer> parts() {
    return parts;
  }

  long size() {
    return size;
  }

  /** The encoding of the latest values, which the next can take without a trial. */
  @Nullable Encoding encoding() {
    return encoding;
  }

  ColumnChunk describe(long rows, long start, PageCodec codec) {
    Statistics statistics = new Statistics().setNull_count(nulls);
    List<byte[]> bounds = Objects.requireNonNull(range).bounds();
    if (!bounds.isEmpty()) {
      statistics.setMin_value(bounds.get(0)).setMax_value(bounds.get(1));
    }
    if (range instanceof FloatEncoder floats) {
      statistics.setNan_count(floats.nans());
    }
    ColumnMetaData metadata =
        new ColumnMetaData(
            leaf.physicalType(),
            List.copyOf(encodings),
            leaf.path(),
            codec.id(),
            rows * leaf.entriesPerRow(),
            plainSize,
            size,
            start);
    return new ColumnChunk(0).setMeta_data(metadata.setStatistics(statistics));
  }
}
