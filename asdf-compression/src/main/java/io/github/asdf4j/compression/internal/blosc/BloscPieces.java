package io.github.asdf4j.compression.internal.blosc;

import io.github.asdf4j.compression.internal.common.Damage;
import io.github.asdf4j.internal.io.Memory;
import io.github.asdf4j.internal.pieces.Shuffled;
import io.github.asdf4j.spi.PieceGrid;
import io.github.asdf4j.spi.Pieces;
import io.github.asdf4j.spi.Scratch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The blocks of a series of chunks, one piece each. */
public final class BloscPieces implements Pieces, Shuffled {
  private final List<Chunk> chunks;
  private final long[] firstPieces;
  private final PieceGrid grid;
  private final String description;

  /** Refuses chunks that do not add up to the size. */
  public BloscPieces(List<Chunk> series, long decodedSize) {
    chunks = Memory.allocate(series.size(), ArrayList::new);
    long size = 0;
    long count = 0;
    for (Chunk chunk : series) {
      if (chunk.blocks() > 0) {
        chunks.add(chunk);
        size += chunk.size();
        count += chunk.blocks();
      }
    }
    Damage.checkSize(ChunkHeader.FORMAT, size, decodedSize);
    firstPieces = Memory.allocate(chunks.size(), long[]::new);
    long[] edges = Memory.allocate(count + 1, long[]::new);
    for (int index = 0, piece = 0; index < chunks.size(); index++) {
      Chunk chunk = chunks.get(index);
      firstPieces[index] = piece;
      for (int block = 0; block < chunk.blocks(); block++, piece++) {
        edges[piece + 1] = edges[piece] + chunk.blockBytes(block);
      }
    }
    grid = PieceGrid.ofEdges(edges);
    description = describe(chunks);
  }

  /** Writers store what does not compress, so a compressed chunk tells more of their settings. */
  private static String describe(List<Chunk> chunks) {
    for (Chunk chunk : chunks) {
      if (chunk.isCompressed()) {
        return chunk.description();
      }
    }
    return chunks.isEmpty() ? "blosc" : chunks.get(0).description();
  }

  @Override
  public PieceGrid grid() {
    return grid;
  }

  @Override
  public String description() {
    return description;
  }

  @Override
  public int typeSize() {
    return chunks.isEmpty() ? 0 : chunks.get(0).typeSize();
  }

  @Override
  public void decode(long piece, long from, long to, Scratch scratch, Sink sink) {
    int found = Arrays.binarySearch(firstPieces, piece);
    int index = found >= 0 ? found : -found - 2;
    chunks
        .get(index)
        .decode((int) (piece - firstPieces[index]), (int) from, (int) to, scratch, sink);
  }
}
