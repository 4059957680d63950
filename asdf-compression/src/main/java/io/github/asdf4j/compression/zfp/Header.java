package io.github.asdf4j.compression.zfp;

import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.compression.internal.common.Damage;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/**
 * The start of a stream: "zfp" and the version 5; the type (2 bits), rank (2) and lengths (48); and
 * a mode word (12), which in the long form the four limits follow (15, 15, 7 and 15).
 */
record Header(Grid grid, Limits limits, int bits) {
  static final int SHORT = 96;
  static final int LONG = 148;
  static final int MOST_BYTES = (LONG + 7) / 8;

  private static final List<Scalar> TYPE_CODES =
      List.of(Scalar.INT32, Scalar.INT64, Scalar.FLOAT32, Scalar.FLOAT64);
  private static final int MAGIC = 'z' | 'f' << 8 | 'p' << 16;
  private static final int VERSION = 5;
  private static final int LENGTH_BITS = 48;
  private static final int LAST_RATE = 2047;
  private static final int REVERSIBLE = 2176;
  private static final int ACCURACY_BIAS = 3251;
  private static final int LONG_FORM = 4095;
  private static final int LARGEST_FIELD = (1 << 15) - 1;
  private static final int EXPONENT_BIAS = 16495;

  /** The header that libzfp would choose. */
  static Header of(Grid grid, Limits limits) {
    return new Header(grid, limits, modeWord(limits) == LONG_FORM ? LONG : SHORT);
  }

  private static int modeWord(Limits limits) {
    boolean allPlanes = limits.maxPrecision() == Limits.FULL_PRECISION;
    if (limits.equals(Limits.fixed(limits.maxBits())) && limits.maxBits() - 1 <= LAST_RATE) {
      return limits.maxBits() - 1;
    } else if (limits.equals(Limits.NONE) || !limits.isOpen()) {
      return LONG_FORM;
    } else if (limits.minExponent() == Limits.LEAST_EXPONENT) {
      return LAST_RATE + limits.maxPrecision();
    } else if (!allPlanes) {
      return LONG_FORM;
    }
    return limits.isReversible()
        ? REVERSIBLE
        : Math.min(LONG_FORM, limits.minExponent() + ACCURACY_BIAS);
  }

  void write(BitWriter out) {
    int width = LENGTH_BITS / grid.rank();
    if (limits.minBits() - 1 > LARGEST_FIELD) {
      throw new IllegalArgumentException(
          "a zfp header cannot state blocks of " + limits.minBits() + " bits; the most is 32768");
    }
    out.reserve(LONG);
    out.write(MAGIC | VERSION << 24, 32);
    out.write(TYPE_CODES.indexOf(grid.type()), 2);
    out.write(grid.rank() - 1, 2);
    for (long length : grid.lengths()) {
      if (length > 1L << width) {
        throw new IllegalArgumentException(
            "a zfp header for "
                + grid.rank()
                + " dimensions cannot state an axis of "
                + length
                + "; the most is "
                + (1L << width));
      }
      out.write(length - 1, width);
    }
    out.write(bits == LONG ? LONG_FORM : modeWord(limits), 12);
    if (bits == LONG) {
      out.write(clamped(limits.minBits() - 1), 15);
      out.write(clamped(limits.maxBits() - 1), 15);
      out.write(limits.maxPrecision() - 1, 7);
      out.write(clamped(limits.minExponent() + EXPONENT_BIAS), 15);
    }
  }

  private static int clamped(int field) {
    return Math.max(0, Math.min(field, LARGEST_FIELD));
  }

  /** What a reader finds once this is written. */
  Header stored() {
    BitWriter out = new BitWriter();
    write(out);
    ByteBuffer bytes = ByteBuffer.allocate(3 * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    bytes.asLongBuffer().put(out.words, 0, 3);
    return read(bytes);
  }

  static Header read(ByteBuffer stream) {
    BitReader in = new BitReader(stream, LONG, LONG);
    in.seek(0, LONG);
    if (stream.remaining() >= 3 && in.read(24) != MAGIC) {
      throw new DamagedFileException(
          "this is not a zfp stream with a header: it does not begin with 'zfp'");
    }
    checkLength(stream, SHORT);
    long version = in.read(8);
    if (version != VERSION) {
      throw new UnsupportedFeatureException(
          "the zfp stream has codec version " + version + ", and only version 5 is known");
    }
    Scalar type = TYPE_CODES.get((int) in.read(2));
    long[] lengths = new long[(int) in.read(2) + 1];
    for (int axis = 0; axis < lengths.length; axis++) {
      lengths[axis] = in.read(LENGTH_BITS / lengths.length) + 1;
    }
    int word = (int) in.read(12);
    int bits = word == LONG_FORM ? LONG : SHORT;
    checkLength(stream, bits);
    Limits limits = readLimits(word, in);
    try {
      limits.check(type);
    } catch (IllegalArgumentException e) {
      throw Damage.in("zfp", "by its header, " + e.getMessage(), e);
    }
    return new Header(Grid.of(type, lengths), limits, bits);
  }

  private static void checkLength(ByteBuffer stream, int bits) {
    if (8L * stream.remaining() < bits) {
      throw Damage.in("zfp", "it ends within its header, after " + stream.remaining() + " bytes");
    }
  }

  private static Limits readLimits(int word, BitReader in) {
    if (word <= LAST_RATE) {
      return Limits.fixed(word + 1);
    } else if (word < REVERSIBLE) {
      return Limits.open(word - LAST_RATE, Limits.LEAST_EXPONENT);
    } else if (word < LONG_FORM) {
      // The word for reversible mode is that of the exponent just below the least.
      return Limits.open(Limits.FULL_PRECISION, word - ACCURACY_BIAS);
    }
    return new Limits(
        (int) in.read(15) + 1,
        (int) in.read(15) + 1,
        (int) in.read(7) + 1,
        (int) in.read(15) - EXPONENT_BIAS);
  }
}
