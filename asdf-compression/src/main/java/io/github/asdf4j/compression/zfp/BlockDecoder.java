package io.github.asdf4j.compression.zfp;

import java.util.Arrays;

/** Decodes one block after another, on one thread. */
final class BlockDecoder {
  /** The bit patterns of the last block. */
  final long[] block;

  private final Scalar type;
  private final int rank;
  private final Limits limits;
  private final Planes planes;

  BlockDecoder(Grid grid, Limits limits) {
    this.type = grid.type();
    this.rank = grid.rank();
    this.limits = limits;
    this.planes = new Planes(rank);
    this.block = new long[grid.blockSize()];
  }

  void decode(BitReader in) {
    in.loadBlock();
    int start = in.position;
    int end = start + limits.maxBits();
    if (type.isFloat() && in.read(1) == 0) {
      Arrays.fill(block, 0);
    } else {
      boolean reversible = limits.isReversible();
      boolean cast = type.isFloat() && !(reversible && in.read(1) == 1);
      int exponent = cast ? (int) in.read(type.exponentBits) - type.bias() : 0;
      int count = cast ? limits.planes(exponent, rank) : limits.maxPrecision();
      if (reversible) {
        count = (int) in.read(type.precisionBits()) + 1;
      }
      int lowest = 64 - Math.min(count, type.width);
      planes.join(block, PlaneDecoder.read(planes.planes, block.length, lowest, in, end));
      if (reversible) {
        Transform.sums(block);
      } else {
        Transform.inverse(block, type.mask());
      }
      if (cast) {
        Cast.toFloats(type, block, exponent);
      } else if (type.isFloat()) {
        Cast.flipNegatives(type, block);
      }
    }
    in.position = Math.max(in.position, start + limits.minBits());
  }
}
