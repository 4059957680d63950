package io.github.asdf4j.compression.internal.zarr;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How the elements of one stored chunk become bytes. Shapes are along the array's own axes.
 *
 * @param shape the chunk's full shape, also at the array's edge
 * @param order stored axis {@code i} is the array's axis {@code order[i]}
 * @param codecs numcodecs configurations, in encoding order
 * @param shard what the chunk is made of, if it is a shard
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never handed out.
record Layout(long[] shape, int[] order, List<Map<String, Object>> codecs, @Nullable Shard shard) {
  /** Inner chunks, and the layout of their index, whose last axis is an offset and a length. */
  record Shard(Layout inner, Layout index, boolean bigIndex, boolean indexFirst) {}

  /** The layout of the chunks that hold elements. */
  Layout innermost() {
    return shard == null ? this : shard.inner.innermost();
  }

  long[] storedShape() {
    return Arrays.stream(order).mapToLong(axis -> shape[axis]).toArray();
  }
}
