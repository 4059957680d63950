package io.github.asdf4j.compression.zfp;

/**
 * Writes bit planes. Coefficients up to the last that has had a bit set are open, and their bits go
 * out as they are. For the others, a 1 announces each run of zeros up to a set bit, and a 0 ends
 * the plane. A set bit in the very last coefficient is implied.
 */
final class PlaneEncoder {
  /** Each byte with its ones doubled: a set bit, then the 1 that announces the next run. */
  private static final char[] DOUBLED = new char[256];

  static {
    for (int bits = 1; bits < 256; bits++) {
      int rest = DOUBLED[bits >>> 1];
      DOUBLED[bits] = (char) ((bits & 1) == 0 ? rest << 1 : rest << 2 | 3);
    }
  }

  private PlaneEncoder() {}

  /** Writes the planes from 63 down to {@code lowest}, but nothing beyond the bit {@code end}. */
  static void write(long[] planes, int size, int lowest, BitWriter out, int end) {
    if (size <= 64) {
      writeNarrow(planes, size, lowest, out, end);
    } else {
      writeWide(planes, lowest, out, end);
    }
    out.cut(end);
  }

  private static void writeNarrow(long[] planes, int size, int lowest, BitWriter out, int end) {
    long[] words = out.words;
    int position = out.position;
    int open = 0;
    int k = 63;
    for (; k >= lowest && position < end && open < size; k--) {
      long rest = planes[k] >>> open;
      BitWriter.put(words, position, planes[k] ^ rest << open);
      position += open;
      open += 64 - Long.numberOfLeadingZeros(rest);
      // Each step writes the announcement that the one before it left over.
      long lead = 1;
      while (rest >>> 24 != 0) {
        int part = (int) rest & 0xFFFFFF;
        int length = 24 + Integer.bitCount(part);
        long code = doubled(part) << 1 | lead;
        lead = code >>> length;
        BitWriter.put(words, position, code ^ lead << length);
        position += length;
        rest >>>= 24;
      }
      long code = doubled((int) rest) << 1 | lead;
      int length = 64 - Long.numberOfLeadingZeros(code);
      BitWriter.put(words, position, code ^ 1L << (length - 1));
      position += length;
      if (open == size) {
        out.position = position;
        position -= 2;
        out.cut(position);
      }
    }
    for (; k >= lowest && position < end; k--) {
      BitWriter.put(words, position, planes[k]);
      position += size;
    }
    out.position = position;
  }

  private static long doubled(int bits) {
    return DOUBLED[bits & 0xFF]
        | (long) DOUBLED[bits >>> 8 & 0xFF] << (8 + Integer.bitCount(bits & 0xFF))
        | (long) DOUBLED[bits >>> 16 & 0xFF] << (16 + Integer.bitCount(bits & 0xFFFF));
  }

  private static void writeWide(long[] planes, int lowest, BitWriter out, int end) {
    int size = planes.length;
    int open = 0;
    for (int k = 63; k >= lowest && out.position < end; k--) {
      for (int at = 0; at < open; at += 64) {
        int count = Math.min(64, open - at);
        out.write(planes[at + k] & -1L >>> -count, count);
      }
      for (int at = open & -64; at < size; at += 64) {
        long rest = planes[at + k] & -1L << Math.max(0, open - at);
        for (; rest != 0; rest &= rest - 1) {
          int next = at + Long.numberOfTrailingZeros(rest);
          out.write(1, 1);
          out.pad(out.position + next - open);
          open = next + 1;
          if (open < size) {
            out.write(1, 1);
          }
        }
      }
      if (open < size) {
        out.write(0, 1);
      }
    }
  }
}
