package io.github.asdf4j.compression.zfp;

import java.util.Arrays;

/** Encodes one block after another, on one thread. */
final class BlockEncoder {
  /** The caller puts the bit patterns of the next block here. */
  final long[] block;

  private final Scalar type;
  private final int rank;
  private final Limits limits;
  private final Planes planes;
  private final long[] original;
  private final long[] restored;

  BlockEncoder(Grid grid, Limits limits) {
    this.type = grid.type();
    this.rank = grid.rank();
    this.limits = limits;
    this.planes = new Planes(rank);
    this.block = new long[grid.blockSize()];
    this.original = new long[block.length];
    this.restored = new long[block.length];
  }

  void encode(BitWriter out) {
    int start = out.position;
    int end = start + limits.maxBits();
    if (limits.isReversible()) {
      encodeReversibly(out, end);
    } else {
      int count = type.isFloat() ? castLossily(out) : limits.maxPrecision();
      if (count > 0) {
        Transform.forward(block, type.mask());
        writePlanes(count, out, end);
      }
    }
    out.pad(start + limits.minBits());
  }

  /** Writes the exponent, and returns the number of planes: none for an empty block. */
  private int castLossily(BitWriter out) {
    int field = Cast.largestExponent(type, block);
    if (isSpecial(field)) {
      throw new IllegalArgumentException(
          "the values include NaN or infinity, which lossy zfp would turn into wrong numbers;"
              + " use reversible mode");
    }
    int exponent = field + 1 - type.bias();
    int count = field == 0 && Cast.union(block) << 1 == 0 ? 0 : limits.planes(exponent, rank);
    if (count == 0) {
      out.write(0, 1);
    } else {
      out.write((field + 1L) << 1 | 1, 1 + type.exponentBits);
      Cast.toIntegers(type, block, exponent);
    }
    return count;
  }

  private boolean isSpecial(int exponentField) {
    return exponentField == (1 << type.exponentBits) - 1;
  }

  private void encodeReversibly(BitWriter out, int end) {
    if (type.isFloat()) {
      if (Cast.union(block) == 0) {
        out.write(0, 1);
        return;
      }
      int field = Cast.largestExponent(type, block);
      if (!isSpecial(field) && castExactly(field + 1 - type.bias())) {
        out.write((field + 1L) << 2 | 1, 2 + type.exponentBits);
      } else {
        out.write(3, 2);
        Cast.flipNegatives(type, block);
      }
    }
    Transform.differences(block);
    // Negabinary keeps a number's trailing zeros, so they can be counted before it.
    int used = 64 - Long.numberOfTrailingZeros(Cast.union(block));
    int count = Math.max(1, Math.min(limits.maxPrecision(), used));
    out.write(count - 1, type.precisionBits());
    writePlanes(count, out, end);
  }

  /** Casts the block if nothing is lost, and otherwise leaves it as it is. */
  private boolean castExactly(int exponent) {
    if (!Cast.hasScale(type, exponent)) {
      return false;
    }
    System.arraycopy(block, 0, original, 0, block.length);
    Cast.toIntegers(type, block, exponent);
    System.arraycopy(block, 0, restored, 0, block.length);
    Cast.toFloats(type, restored, exponent);
    boolean exact = Arrays.equals(original, restored);
    if (!exact) {
      System.arraycopy(original, 0, block, 0, block.length);
    }
    return exact;
  }

  private void writePlanes(int count, BitWriter out, int end) {
    int lowest = 64 - Math.min(count, type.width);
    planes.split(block, lowest);
    PlaneEncoder.write(planes.planes, block.length, lowest, out, end);
  }
}
