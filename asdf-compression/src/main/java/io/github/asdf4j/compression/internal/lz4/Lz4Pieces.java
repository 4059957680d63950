package io.github.asdf4j.compression.internal.lz4;

import io.github.asdf4j.compression.internal.common.Buffers;
import io.github.asdf4j.compression.internal.common.Damage;
import io.github.asdf4j.compression.internal.common.PrefixedParts;
import io.github.asdf4j.internal.io.RangeSource;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.PieceGrid;
import io.github.asdf4j.spi.Pieces;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Pieces that are each a big-endian length, a little-endian decoded size and a raw LZ4 block. */
final class Lz4Pieces implements Pieces {
  private static final String FORMAT = "lz4";
  private static final int MAX_RATIO = 255;

  private record Piece(ByteSource block, int size) {}

  private final List<Piece> pieces = new ArrayList<>();
  private final PieceGrid grid;

  Lz4Pieces(ByteSource payload, long decodedSize) {
    PrefixedParts.walk(FORMAT, payload, Integer.BYTES, this::add);
    long[] edges = new long[pieces.size() + 1];
    for (int i = 0; i < pieces.size(); i++) {
      edges[i + 1] = edges[i] + pieces.get(i).size();
    }
    Damage.checkSize(FORMAT, edges[pieces.size()], decodedSize);
    grid = PieceGrid.ofEdges(edges);
  }

  private void add(ByteSource part, ByteBuffer head) {
    int size = head.getInt(0);
    ByteSource block = part.range(Integer.BYTES, part.size() - Integer.BYTES);
    if (size < 0 || size > block.size() * MAX_RATIO) {
      throw Damage.in(FORMAT, "a piece of " + block.size() + " bytes cannot decode to " + size);
    } else if (size > 0) {
      pieces.add(new Piece(block, size));
    }
  }

  @Override
  public PieceGrid grid() {
    return grid;
  }

  @Override
  public String description() {
    return FORMAT;
  }

  @Override
  public void decode(long index, long from, long to, Scratch scratch, Sink sink) {
    Piece piece = pieces.get((int) index);
    ByteSource block = piece.block();
    // From afar, many small reads would cost more than they save.
    if (SparseLz4.suits(block.size(), piece.size()) && RangeSource.isLocal(block)) {
      SparseLz4.decode(block, piece.size(), (int) from, (int) to, scratch, sink);
      return;
    }
    ByteBuffer encoded = scratch.direct(Buffers.ENCODED, block.size());
    block.read(0, encoded);
    ByteBuffer decoded = scratch.direct(Buffers.DECODED, piece.size());
    Lz4Block.decode(encoded.flip(), decoded);
    sink.accept(from, decoded.limit((int) to).position((int) from));
  }
}
