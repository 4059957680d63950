package io.github.asdf4j.convert.internal.salvage;

import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.internal.concurrent.PooledScratch;
import io.github.asdf4j.spi.PieceGrid;
import io.github.asdf4j.spi.Pieces;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Pieces of which some, or the ends of some, are lost. */
final class SurvivingBytes {
  private static final int RUN_BYTES = 64 << 10;

  private final Pieces pieces;
  private final PieceGrid grid;

  /** For each piece that is not whole, the bytes at its start that are good. */
  private final Map<Long, Long> good = new HashMap<>();

  private String cause = "";

  /**
   * Tries every piece.
   *
   * @param size the bytes that there should be; the pieces may be only the first of them
   * @param keepStarts whether what a piece gives before it fails can be trusted
   */
  SurvivingBytes(Pieces pieces, long size, boolean keepStarts, ReadOptions options) {
    this.pieces = pieces;
    PieceGrid own = pieces.grid();
    long count =
        IntStream.range(0, own.rank()).mapToLong(own::cells).reduce(1, Math::multiplyExact);
    if (own.size() < size) {
      LongStream edges = LongStream.rangeClosed(0, count).map(cell -> own.edge(0, cell));
      grid = PieceGrid.ofEdges(LongStream.concat(edges, LongStream.of(size)).toArray());
      good.put(count, 0L);
    } else {
      grid = own;
    }
    try (PooledScratch scratch = PooledScratch.borrow(options)) {
      for (long piece = 0; piece < count; piece++) {
        long[] reached = {0};
        try {
          pieces.decode(
              piece, 0, sizeOf(piece), scratch, (at, run) -> reached[0] = at + run.remaining());
        } catch (DamagedFileException e) {
          good.put(piece, keepStarts ? reached[0] : 0);
          cause = cause.isEmpty() ? String.valueOf(e.getMessage()) : cause;
        }
      }
    }
  }

  private long sizeOf(long piece) {
    long size = 1;
    long rest = piece;
    for (int axis = grid.rank() - 1; axis >= 0; axis--) {
      long cell = rest % grid.cells(axis);
      size *= grid.edge(axis, cell + 1) - grid.edge(axis, cell);
      rest /= grid.cells(axis);
    }
    return size;
  }

  boolean isWhole() {
    return good.isEmpty();
  }

  long goodBytes() {
    return grid.size()
        - good.entrySet().stream().mapToLong(lost -> sizeOf(lost.getKey()) - lost.getValue()).sum();
  }

  /** Why the first lost piece failed. */
  String cause() {
    return cause;
  }

  /** The bytes, with zeros for the lost ones. */
  Pieces values() {
    return new Patched(false);
  }

  /** A one for each lost byte, and a zero for each other. */
  Pieces losses() {
    return new Patched(true);
  }

  private final class Patched implements Pieces {
    private final boolean flags;

    Patched(boolean flags) {
      this.flags = flags;
    }

    @Override
    public PieceGrid grid() {
      return grid;
    }

    @Override
    public String description() {
      return "salvaged";
    }

    @Override
    public void decode(long piece, long from, long to, Scratch scratch, Sink sink) {
      long split = Math.max(from, Math.min(to, good.getOrDefault(piece, to)));
      if (flags) {
        repeat(0, from, split, scratch, sink);
      } else if (split > from) {
        decodeStart(piece, from, split, scratch, sink);
      }
      repeat(flags ? 1 : 0, split, to, scratch, sink);
    }

    private void decodeStart(long piece, long from, long to, Scratch scratch, Sink sink) {
      long[] reached = {from};
      try {
        pieces.decode(
            piece,
            from,
            to,
            scratch,
            (at, run) -> {
              int length = (int) Math.min(run.remaining(), to - at);
              if (length > 0) {
                sink.accept(at, run.slice(run.position(), length));
                reached[0] = at + length;
              }
            });
      } catch (DamagedFileException e) {
        // A decoder may run on into the damage after it has given all that was asked.
        if (reached[0] < to) {
          throw e;
        }
      }
    }

    private static void repeat(int value, long from, long to, Scratch scratch, Sink sink) {
      for (long at = from; at < to; at += RUN_BYTES) {
        ByteBuffer run = scratch.heap(Patched.class, Math.min(RUN_BYTES, to - at));
        Arrays.fill(run.array(), run.arrayOffset(), run.arrayOffset() + run.limit(), (byte) value);
        sink.accept(at, run);
      }
    }
  }
}
