package io.github.asdf4j.convert.internal.salvage;

import io.github.asdf4j.Datatype;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.convert.internal.values.ArrayBytes;
import io.github.asdf4j.internal.array.Origin;
import io.github.asdf4j.internal.array.StridedArray;
import io.github.asdf4j.spi.Pieces;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The stored values of one array, as far as they are left.
 *
 * @param losses true for each lost element; null if none is
 * @param proven whether checksums vouch for the values that are not lost
 * @param damage what was wrong; empty if the array can be copied as it is
 */
record Rescued(StridedArray values, @Nullable StridedArray losses, boolean proven, String damage) {
  /** Lays an array's view over what remains of its bytes. */
  static Rescued of(StridedArray layout, SurvivingBytes surviving, boolean proven, String damage) {
    return new Rescued(
        over(layout, surviving.values()),
        surviving.isWhole()
            ? null
            : anyOf(layout.shape(), List.of(over(layout, surviving.losses()))),
        proven,
        damage);
  }

  private static StridedArray over(StridedArray layout, Pieces pieces) {
    return new StridedArray(
        Origin.of(pieces, layout.origin().options()), layout.view(), layout.encoding());
  }

  /** True where an element of any of some arrays has a byte that is not zero. */
  static StridedArray anyOf(long[] shape, List<StridedArray> arrays) {
    return (StridedArray)
        NdArray.produced(
            Datatype.of(Datatype.Kind.BOOL8),
            shape,
            (start, into) -> arrays.forEach(array -> mark(array, start, into)));
  }

  private static void mark(StridedArray array, long start, ByteBuffer flags) {
    int width = Math.max(1, array.datatype().size());
    int step = Math.max(1, (1 << 20) / width);
    for (int first = 0; array.datatype().size() > 0 && first < flags.limit(); first += step) {
      byte[] bytes = new byte[Math.min(step, flags.limit() - first) * width];
      array.read(start + first, ByteBuffer.wrap(bytes));
      for (int i = 0; i < bytes.length; i++) {
        if (bytes[i] != 0) {
          flags.put(first + i / width, (byte) 1);
        }
      }
    }
  }

  long lostCount() {
    long[] count = {0};
    if (losses != null) {
      ArrayBytes.forEachBatch(
          losses,
          batch -> {
            while (batch.hasRemaining()) {
              count[0] += batch.get();
            }
          });
    }
    return count[0];
  }
}
