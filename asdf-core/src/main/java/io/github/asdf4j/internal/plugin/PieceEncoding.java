package io.github.asdf4j.internal.plugin;

import io.github.asdf4j.NdArray;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.internal.array.StridedArray;
import io.github.asdf4j.internal.array.Windows;
import io.github.asdf4j.internal.concurrent.Pipeline;
import io.github.asdf4j.internal.concurrent.PooledScratch;
import io.github.asdf4j.internal.concurrent.Workers;
import io.github.asdf4j.spi.PieceGrid;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Runs an array through an encoder: in parallel, in bounded memory, and with results in order. */
public final class PieceEncoding {
  private PieceEncoding() {}

  private record Encoded(long piece, ByteBuffer plain, ByteBuffer bytes, PooledScratch scratch) {}

  /**
   * Encodes every piece.
   *
   * @param grid cuts the array's bytes, which are little-endian and in C order
   * @param options the threads and limits
   */
  public static void run(
      NdArray source,
      PieceGrid grid,
      ReadOptions options,
      BlockWriter.PieceEncoder encoder,
      BlockWriter.PieceSink sink) {
    if (grid.size() != source.size() * source.datatype().size()) {
      throw new IllegalArgumentException(
          "a grid of " + grid.size() + " bytes does not fit " + source);
    } else if (grid.size() == 0) {
      return;
    }
    int threads = Workers.usable(options.threads());
    double pieceBytes =
        IntStream.range(0, grid.rank())
            .mapToDouble(axis -> grid.edge(axis, 1))
            .reduce(1, (a, b) -> a * b);
    // A piece at work holds about three buffers of its size.
    int depth =
        threads == 1
            ? 1
            : (int) Math.max(1, Math.min(2.0 * threads, Windows.BUDGET / (3 * pieceBytes)));
    long count = count(grid);
    List<PooledScratch> borrowed = new ArrayList<>();
    Deque<PooledScratch> free = new ArrayDeque<>();
    try (PieceFeed feed = new PieceFeed((StridedArray) source, grid, options);
        Pipeline<Encoded> pipeline = new Pipeline<>(count == 1 ? 1 : threads)) {
      long next = 0;
      while (next < count || pipeline.pending() > 0) {
        if (next < count && pipeline.pending() < depth) {
          if (free.isEmpty()) {
            borrowed.add(PooledScratch.borrow(options));
            free.push(borrowed.get(borrowed.size() - 1));
          }
          pipeline.submit(task(next++, feed, encoder, free.pop()));
        } else {
          Encoded done = pipeline.take();
          sink.accept(done.piece, done.plain, done.bytes);
          free.push(done.scratch);
        }
      }
    } finally {
      borrowed.forEach(PooledScratch::close);
    }
  }

  public static long count(PieceGrid grid) {
    return IntStream.range(0, grid.rank()).mapToLong(grid::cells).reduce(1, Math::multiplyExact);
  }

  private static Supplier<Encoded> task(
      long piece, PieceFeed feed, BlockWriter.PieceEncoder encoder, PooledScratch scratch) {
    Supplier<ByteBuffer> fetch = feed.next(piece, scratch);
    return () -> {
      ByteBuffer plain = fetch.get();
      return new Encoded(
          piece,
          plain,
          encoder.encode(piece, plain.slice().order(ByteOrder.LITTLE_ENDIAN), scratch),
          scratch);
    };
  }
}
