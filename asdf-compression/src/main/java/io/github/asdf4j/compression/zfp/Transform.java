package io.github.asdf4j.compression.zfp;

/** The decorrelating transforms, applied in place to each line of four values along each axis. */
final class Transform {
  private static final long HIGH = Scalar.INT32.mask();

  private Transform() {}

  /** The mask clears what a shift moves out of a 32-bit value. */
  static void forward(long[] block, long mask) {
    if (block.length == 64 && mask == HIGH) {
      forwardCube(block);
      return;
    }
    for (int step = 1; step < block.length; step *= 4) {
      for (int line = 0; line < block.length / 4; line++) {
        lift(block, first(line, step), step, mask);
      }
    }
  }

  static void inverse(long[] block, long mask) {
    if (block.length == 64 && mask == HIGH) {
      inverseCube(block);
      return;
    }
    for (int step = block.length / 4; step > 0; step /= 4) {
      for (int line = 0; line < block.length / 4; line++) {
        unlift(block, first(line, step), step, mask);
      }
    }
  }

  // Constant strides let the compiler drop the index arithmetic and the bounds checks.
  private static void forwardCube(long[] block) {
    for (int at = 0; at < 64; at += 4) {
      lift(block, at, 1, HIGH);
    }
    for (int at = 0; at < 64; at += 16) {
      lift(block, at, 4, HIGH);
      lift(block, at + 1, 4, HIGH);
      lift(block, at + 2, 4, HIGH);
      lift(block, at + 3, 4, HIGH);
    }
    for (int at = 0; at < 16; at++) {
      lift(block, at, 16, HIGH);
    }
  }

  private static void inverseCube(long[] block) {
    for (int at = 0; at < 16; at += 4) {
      unliftFour(block, at, 1, 16);
    }
    for (int at = 0; at < 64; at += 16) {
      unliftFour(block, at, 1, 4);
      unliftFour(block, at, 4, 1);
    }
  }

  private static void unliftFour(long[] block, int at, int gap, int step) {
    unlift(block, at, step, HIGH);
    unlift(block, at + 3 * gap, step, HIGH);
    unlift(block, at + gap, step, HIGH);
    unlift(block, at + 2 * gap, step, HIGH);
  }

  private static int first(int line, int step) {
    return (line & -step) * 4 + (line & (step - 1));
  }

  private static void lift(long[] block, int at, int step, long mask) {
    long b = block[at + step];
    long d = block[at + 3 * step];
    long outer = (block[at] + d) >> 1 & mask;
    long inner = (b + block[at + 2 * step]) >> 1 & mask;
    long mean = (outer + inner) >> 1 & mask;
    long innerSlope = b - inner;
    long g = (d - outer + innerSlope) >> 1 & mask;
    long h = innerSlope - g;
    long cubic = g + (h >> 1 & mask);
    block[at] = mean;
    block[at + step] = h - (cubic >> 1 & mask);
    block[at + 2 * step] = inner - mean;
    block[at + 3 * step] = cubic;
  }

  private static void unlift(long[] block, int at, int step, long mask) {
    long mean = block[at];
    long curve = block[at + 2 * step];
    long cubic = block[at + 3 * step];
    long h = block[at + step] + (cubic >> 1 & mask);
    long g = cubic - (h >> 1 & mask);
    long inner = mean + curve;
    long outer = mean - curve;
    long innerSlope = g + h;
    long outerSlope = g - h;
    block[at] = outer - outerSlope;
    block[at + step] = inner + innerSlope;
    block[at + 2 * step] = inner - innerSlope;
    block[at + 3 * step] = outer + outerSlope;
  }

  /** The reversible transform: finite differences. */
  static void differences(long[] block) {
    for (int step = 1; step < block.length; step *= 4) {
      for (int line = 0; line < block.length / 4; line++) {
        int at = first(line, step);
        long a = block[at];
        long b = block[at + step];
        long c = block[at + 2 * step];
        block[at + step] = b - a;
        block[at + 2 * step] = c - 2 * b + a;
        block[at + 3 * step] += 3 * (b - c) - a;
      }
    }
  }

  static void sums(long[] block) {
    for (int step = block.length / 4; step > 0; step /= 4) {
      for (int line = 0; line < block.length / 4; line++) {
        int at = first(line, step);
        long a = block[at];
        long slope = block[at + step];
        long curve = block[at + 2 * step];
        block[at + step] = a + slope;
        block[at + 2 * step] = a + 2 * slope + curve;
        block[at + 3 * step] += a + 3 * (slope + curve);
      }
    }
  }
}
