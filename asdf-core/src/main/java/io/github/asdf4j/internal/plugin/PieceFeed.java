package io.github.asdf4j.internal.plugin;

import io.github.asdf4j.ArrayCursor;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.internal.array.Encoding;
import io.github.asdf4j.internal.array.Origin;
import io.github.asdf4j.internal.array.StridedArray;
import io.github.asdf4j.internal.array.View;
import io.github.asdf4j.internal.array.Windows;
import io.github.asdf4j.internal.io.Memory;
import io.github.asdf4j.internal.io.Spool;
import io.github.asdf4j.internal.pieces.PlainPieces;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.PieceGrid;
import io.github.asdf4j.spi.Pieces;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Supplies the plain bytes of each piece that an encoder asks for, in order. Bytes that are cheap
 * to reach are fetched by the encoding threads. The rest come through one cursor, so that each
 * piece of the source is decoded once, and a producer is called in order.
 */
final class PieceFeed implements AutoCloseable {
  private final PieceGrid grid;
  private final long[] lengths;
  private final ReadOptions options;
  private @Nullable ArrayCursor cursor;
  private @Nullable Spool spool;
  private ByteBuffer batch = ByteBuffer.allocate(0);

  /** Bytes that can be reached at will: the whole source, or the current slab of tiles. */
  private @Nullable Pieces reachable;

  private long reachableFrom;
  private long reachableTo;

  PieceFeed(StridedArray source, PieceGrid grid, ReadOptions options) {
    this.grid = grid;
    this.options = options;
    this.lengths =
        IntStream.range(0, grid.rank())
            .mapToLong(axis -> grid.edge(axis, grid.cells(axis)))
            .toArray();
    Pieces pieces = source.origin().pieces();
    boolean asStored = source.isWhole() && source.encoding().isLittleEndian() && !source.isFilled();
    this.reachable =
        asStored && pieces instanceof PlainPieces && source.origin().check() == null
            ? pieces
            : null;
    this.reachableTo = reachable == null ? 0 : grid.size();
    this.cursor = reachable == null ? source.cursor() : null;
  }

  /** Prepares a piece. The supplier finishes it, on any thread. */
  Supplier<ByteBuffer> next(long piece, Scratch scratch) {
    long[] strides = View.packedStrides(lengths, 1);
    long[] extents = new long[lengths.length];
    long corner = 0;
    long rest = piece;
    for (int axis = lengths.length - 1; axis >= 0; axis--) {
      long cell = rest % grid.cells(axis);
      rest /= grid.cells(axis);
      corner += grid.edge(axis, cell) * strides[axis];
      extents[axis] = grid.edge(axis, cell + 1) - grid.edge(axis, cell);
    }
    long size = Arrays.stream(extents).reduce(1, Math::multiplyExact);
    long slabSize = extents[0] * strides[0];
    ByteBuffer plain = scratch.direct(PieceFeed.class, size);
    if (cursor != null && size == slabSize) {
      drain(size, plain::put);
      return plain::flip;
    } else if (corner >= reachableTo) {
      loadSlab(corner, slabSize);
    }
    Origin origin = Origin.of(Objects.requireNonNull(reachable), options.withThreads(1));
    View cell = new View(corner - reachableFrom, extents, strides, 1);
    return () -> {
      new StridedArray(origin, cell, Encoding.BYTES).read(0, plain);
      return plain.flip();
    };
  }

  private void loadSlab(long start, long size) {
    reachableFrom = start;
    // Tiles of the last slab may still be at work, so two or three are held at once.
    if (size <= Windows.BUDGET / 3) {
      ByteBuffer slab = Memory.allocate(size, ByteBuffer::allocate);
      drain(size, slab::put);
      reachable = Pieces.plain(ByteSource.of("a slab", slab.flip()));
      reachableTo = start + size;
    } else {
      Spool rest = new Spool("the array that is written");
      spool = rest;
      drain(grid.size() - start, bytes -> rest.write(rest.size(), bytes));
      reachable = Pieces.plain(rest);
      reachableTo = grid.size();
    }
  }

  private void drain(long size, Consumer<ByteBuffer> into) {
    long left = size;
    while (left > 0) {
      if (!batch.hasRemaining()) {
        batch = Objects.requireNonNull(cursor).readBatch();
      }
      int count = (int) Math.min(left, batch.remaining());
      into.accept(batch.slice(batch.position(), count));
      batch.position(batch.position() + count);
      left -= count;
    }
  }

  @Override
  public void close() {
    if (cursor != null) {
      cursor.close();
      cursor = null;
    }
    if (spool != null) {
      spool.close();
    }
  }
}
