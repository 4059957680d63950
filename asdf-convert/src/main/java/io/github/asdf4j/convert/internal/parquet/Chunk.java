package io.github.asdf4j.convert.internal.parquet;

import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** What the footer says of one leaf in one row group, gathered as its pages are written. */
final class Chunk {
  private final Leaf leaf;
  private final Set<Encoding> encodings = EnumSet.noneOf(Encoding.class);
  private ValueEncoder.@Nullable Range range;
  private long start;
  private long end;
  private long plainSize;
  private long nulls;

  Chunk(Leaf leaf) {
    this.leaf = leaf;
  }

  /** Notes pages and where in the file they lie. */
  void add(Pages pages, long from, long to) {
    if (range == null) {
      range = pages.range();
      start = from;
    } else {
      range.include(pages.range());
    }
    end = to;
    plainSize += pages.plainSize();
    nulls += pages.nulls();
    encodings.addAll(pages.encodings());
  }

  ColumnChunk describe(long rows, PageCodec codec) {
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
            end - start,
            start);
    return new ColumnChunk(0).setMeta_data(metadata.setStatistics(statistics));
  }
}
