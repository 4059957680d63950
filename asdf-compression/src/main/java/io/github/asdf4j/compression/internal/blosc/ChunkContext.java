package io.github.asdf4j.compression.internal.blosc;

import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.compression.internal.common.Damage;
import java.util.Arrays;

/** What some plug-ins need to know of the frame that holds a chunk. */
public final class ChunkContext {
  /** For a chunk on its own. */
  public static final ChunkContext NONE = new ChunkContext(0);

  private final int typeSize;
  private final long[] blockShape;

  /** Takes the frame's type size, and the block shape if it is a b2nd array. */
  public ChunkContext(int typeSize, long... blockShape) {
    this.typeSize = typeSize;
    this.blockShape = blockShape.clone();
  }

  int typeSize(ChunkHeader header) {
    return typeSize > 0 ? typeSize : header.typeSize();
  }

  /** The block shape, once it is known to fill exactly so many bytes. */
  long[] blockShape(String plugIn, int itemSize, int bytes) {
    if (blockShape.length == 0) {
      throw new UnsupportedFeatureException(
          "the Blosc2 plug-in " + plugIn + " can be read only in a b2nd array");
    }
    double size = itemSize;
    for (long side : blockShape) {
      size *= Math.max(0, side);
    }
    if (size != bytes) {
      throw Damage.in(
          ChunkHeader.FORMAT,
          plugIn + " has " + bytes + " bytes for a block of shape " + Arrays.toString(blockShape));
    }
    return blockShape.clone();
  }
}
