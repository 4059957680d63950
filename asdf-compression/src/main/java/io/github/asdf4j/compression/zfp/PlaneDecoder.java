package io.github.asdf4j.compression.zfp;

/** Reads the bit planes that {@link PlaneEncoder} describes. */
final class PlaneDecoder {
  private static final long EVEN = 0x5555555555555555L;

  /** Each byte without the bit that follows each of its ones. */
  private static final int[] SQUEEZED = new int[256];

  static {
    for (int bits = 1; bits < 256; bits++) {
      SQUEEZED[bits] = (bits & 1) == 0 ? SQUEEZED[bits >>> 1] << 1 : SQUEEZED[bits >>> 2] << 1 | 1;
    }
  }

  private PlaneDecoder() {}

  /**
   * Reads the planes from 63 down to {@code lowest}, but nothing beyond the bit {@code end}.
   * Returns the last plane that it reached.
   */
  static int read(long[] planes, int size, int lowest, BitReader in, int end) {
    return size <= 64
        ? readNarrow(planes, size, lowest, in, end)
        : readWide(planes, lowest, in, end);
  }

  private static int readNarrow(long[] planes, int size, int lowest, BitReader in, int end) {
    long[] words = in.words;
    int position = in.position;
    int open = 0;
    int k = 63;
    for (; k >= lowest && open < size && position + open < end; k--) {
      long plane = BitReader.peek(words, position) & ~(-1L << open);
      position += open;
      long bits = BitReader.peek(words, position);
      if ((bits & 1) == 0) {
        planes[k] = plane;
        position++;
        continue;
      }
      // Guess that the runs fit in one word and meet neither the budget nor the last coefficient.
      long runs = bits >>> 1;
      long ones = firstOfPairs(runs);
      long stops = ones << 1 & ~runs;
      ones &= stops ^ (stops - 1);
      int used = Long.numberOfTrailingZeros(stops) + 2;
      int opened = open + used - 1 - Long.bitCount(ones);
      if (opened < size && used <= 64 && position + used <= end) {
        planes[k] = plane | squeezed(ones) << open;
        position += used;
        open = opened;
      } else {
        planes[k] = plane;
        in.position = position;
        open = readRuns(planes, k, open, size, in, end);
        position = in.position;
      }
    }
    for (; k >= lowest && position < end; k--) {
      int count = Math.min(open, end - position);
      planes[k] = BitReader.peek(words, position) & -1L >>> -count;
      position += count;
    }
    in.position = position;
    return k + 1;
  }

  /** The first, third and so on of each stretch of ones. A carry finds where stretches begin. */
  private static long firstOfPairs(long bits) {
    long fromEven = bits & ~(bits + (bits & ~(bits << 1) & EVEN));
    return bits & ~(fromEven ^ EVEN);
  }

  private static long squeezed(long ones) {
    int low = (int) ones;
    long result = squeezedHalf(low);
    if (ones >>> 32 != 0) {
      result |= squeezedHalf((int) (ones >>> 32)) << (32 - Integer.bitCount(low));
    }
    return result;
  }

  private static long squeezedHalf(int ones) {
    return Integer.toUnsignedLong(
        SQUEEZED[ones & 0xFF]
            | SQUEEZED[ones >>> 8 & 0xFF] << (8 - Integer.bitCount(ones & 0xFF))
            | SQUEEZED[ones >>> 16 & 0xFF] << (16 - Integer.bitCount(ones & 0xFFFF))
            | SQUEEZED[ones >>> 24] << (24 - Integer.bitCount(ones & 0xFFFFFF)));
  }

  private static int readWide(long[] planes, int lowest, BitReader in, int end) {
    int open = 0;
    int k = 63;
    for (; k >= lowest && in.position < end; k--) {
      for (int at = 0; at < planes.length; at += 64) {
        int count = Math.min(Math.min(64, open - at), end - in.position);
        planes[at + k] = count > 0 ? in.read(count) : 0;
      }
      open = readRuns(planes, k, open, planes.length, in, end);
    }
    return k + 1;
  }

  /** Returns the new number of open coefficients. */
  private static int readRuns(long[] planes, int k, int opened, int size, BitReader in, int end) {
    long[] words = in.words;
    int position = in.position;
    int open = opened;
    while (open < size && position < end) {
      long bits = BitReader.peek(words, position++);
      if ((bits & 1) == 0) {
        break;
      }
      int most = Math.min(size - 1 - open, end - position);
      int zeros = Long.numberOfTrailingZeros(bits >>> 1);
      if (zeros == 64) {
        zeros = 63;
        for (int more = 64; more == 64 && zeros < most; zeros += more) {
          more = Long.numberOfTrailingZeros(BitReader.peek(words, position + zeros));
        }
      }
      // A run that the budget cuts short still sets a bit, where it stopped.
      position += Math.min(zeros + 1, most);
      open += Math.min(zeros, most);
      planes[(open & -64) + k] |= 1L << open;
      open++;
    }
    in.position = position;
    return open;
  }
}
