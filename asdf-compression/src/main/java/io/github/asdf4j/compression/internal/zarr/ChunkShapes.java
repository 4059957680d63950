package io.github.asdf4j.compression.internal.zarr;

import io.github.asdf4j.compression.internal.ncdx.Tiling;
import io.github.asdf4j.compression.spi.ChunkFormat;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The shapes of chunks where the user gives none. */
final class ChunkShapes {
  private static final int CHUNK_BYTES = 2 << 20;
  private static final int CUBE_ELEMENTS = 1 << 18;

  private ChunkShapes() {}

  /** Codecs that read values, as zfp does, work on cubes of side 4 and waste space on thin ones. */
  static long[] cubes(ChunkFormat whole) {
    long[] shape = whole.shape();
    long[] chunks = shape.clone();
    double room = CUBE_ELEMENTS;
    List<Integer> shortestFirst =
        IntStream.range(0, shape.length)
            .boxed()
            .sorted(Comparator.comparingLong(axis -> shape[axis]))
            .toList();
    for (int i = 0; i < shape.length; i++) {
      int axis = shortestFirst.get(i);
      double side = Math.pow(room, 1.0 / (shape.length - i));
      double count = Math.max(1, Math.rint((double) shape[axis] / side));
      long even = (long) Math.ceil((double) shape[axis] / count / 4) * 4;
      chunks[axis] = Math.max(1, Math.min(shape[axis], Math.min(even, longestSide(shape.length))));
      room /= (double) chunks[axis];
    }
    return chunks;
  }

  /** A zfp header has 48 bits for the shape. */
  private static long longestSide(int rank) {
    return 1L << (48 / rank);
  }

  /** Edge chunks are stored whole, so the last run is kept about as long as the others. */
  static long[] evenRuns(ChunkFormat whole) {
    long[] shape = Arrays.stream(whole.shape()).map(length -> Math.max(1, length)).toArray();
    long[] chunks = Tiling.ofRuns(whole.withShape(shape), CHUNK_BYTES).chunks();
    for (int axis = 0; axis < shape.length; axis++) {
      long count = (shape[axis] - 1) / chunks[axis] + 1;
      long even = (shape[axis] - 1) / count + 1;
      // Blosc shuffles bits only in multiples of 8 elements.
      chunks[axis] = Math.min(chunks[axis], (even + 7) / 8 * 8);
    }
    return chunks;
  }
}
