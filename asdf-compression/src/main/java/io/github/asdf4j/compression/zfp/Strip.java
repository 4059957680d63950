package io.github.asdf4j.compression.zfp;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;

/**
 * The rows of some blocks that follow each other along x. Whole rows move to and from the caller's
 * buffer, which is fast for every kind of buffer and kind to the cache.
 */
abstract class Strip {
  /** The most blocks in a strip. */
  static final int BLOCKS = 64;

  /** The distance between rows. */
  final int pitch;

  private Strip(int pitch) {
    this.pitch = pitch;
  }

  /** The remaining values of a buffer of bytes or of the type itself, from index 0. */
  static Buffer view(Scalar type, Buffer values) {
    if (values instanceof ByteBuffer bytes) {
      return switch (type) {
        case INT32 -> bytes.asIntBuffer();
        case INT64 -> bytes.asLongBuffer();
        case FLOAT32 -> bytes.asFloatBuffer();
        case FLOAT64 -> bytes.asDoubleBuffer();
      };
    }
    Class<?> expected =
        switch (type) {
          case INT32 -> IntBuffer.class;
          case INT64 -> LongBuffer.class;
          case FLOAT32 -> FloatBuffer.class;
          case FLOAT64 -> DoubleBuffer.class;
        };
    if (!expected.isInstance(values)) {
      throw new IllegalArgumentException(
          "the values need a ByteBuffer or " + expected.getSimpleName() + ", not " + values);
    }
    return values.slice();
  }

  static Strip of(Grid grid, Buffer view) {
    int pitch = 4 * (int) Math.min(BLOCKS, grid.blocks(0));
    int rowCount = grid.blockSize() / 4;
    return switch (grid.type()) {
      case INT32 -> new Ints((IntBuffer) view, pitch, rowCount);
      case INT64 -> new Longs((LongBuffer) view, pitch, rowCount);
      case FLOAT32 -> new Floats((FloatBuffer) view, pitch, rowCount);
      case FLOAT64 -> new Doubles((DoubleBuffer) view, pitch, rowCount);
    };
  }

  /** Copies values from an index of the buffer to a place in the strip. */
  abstract void load(int index, int at, int count);

  abstract void store(int index, int at, int count);

  /** Copies out the block that begins at a column, as bit patterns at the top of each word. */
  abstract void gather(long[] block, int column);

  abstract void scatter(long[] block, int column);

  private static final class Ints extends Strip {
    private final IntBuffer buffer;
    private final int[] rows;

    Ints(IntBuffer buffer, int pitch, int rowCount) {
      super(pitch);
      this.buffer = buffer;
      this.rows = new int[pitch * rowCount];
    }

    @Override
    void load(int index, int at, int count) {
      buffer.get(index, rows, at, count);
    }

    @Override
    void store(int index, int at, int count) {
      buffer.put(index, rows, at, count);
    }

    @Override
    void gather(long[] block, int column) {
      for (int i = 0, at = column; i < block.length; i += 4, at += pitch) {
        block[i] = (long) rows[at] << 32;
        block[i + 1] = (long) rows[at + 1] << 32;
        block[i + 2] = (long) rows[at + 2] << 32;
        block[i + 3] = (long) rows[at + 3] << 32;
      }
    }

    @Override
    void scatter(long[] block, int column) {
      for (int i = 0, at = column; i < block.length; i += 4, at += pitch) {
        rows[at] = (int) (block[i] >> 32);
        rows[at + 1] = (int) (block[i + 1] >> 32);
        rows[at + 2] = (int) (block[i + 2] >> 32);
        rows[at + 3] = (int) (block[i + 3] >> 32);
      }
    }
  }

  private static final class Longs extends Strip {
    private final LongBuffer buffer;
    private final long[] rows;

    Longs(LongBuffer buffer, int pitch, int rowCount) {
      super(pitch);
      this.buffer = buffer;
      this.rows = new long[pitch * rowCount];
    }

    @Override
    void load(int index, int at, int count) {
      buffer.get(index, rows, at, count);
    }

    @Override
    void store(int index, int at, int count) {
      buffer.put(index, rows, at, count);
    }

    @Override
    void gather(long[] block, int column) {
      for (int i = 0, at = column; i < block.length; i += 4, at += pitch) {
        block[i] = rows[at];
        block[i + 1] = rows[at + 1];
        block[i + 2] = rows[at + 2];
        block[i + 3] = rows[at + 3];
      }
    }

    @Override
    void scatter(long[] block, int column) {
      for (int i = 0, at = column; i < block.length; i += 4, at += pitch) {
        rows[at] = block[i];
        rows[at + 1] = block[i + 1];
        rows[at + 2] = block[i + 2];
        rows[at + 3] = block[i + 3];
      }
    }
  }

  private static final class Floats extends Strip {
    private final FloatBuffer buffer;
    private final float[] rows;

    Floats(FloatBuffer buffer, int pitch, int rowCount) {
      super(pitch);
      this.buffer = buffer;
      this.rows = new float[pitch * rowCount];
    }

    @Override
    void load(int index, int at, int count) {
      buffer.get(index, rows, at, count);
    }

    @Override
    void store(int index, int at, int count) {
      buffer.put(index, rows, at, count);
    }

    @Override
    void gather(long[] block, int column) {
      for (int i = 0, at = column; i < block.length; i += 4, at += pitch) {
        block[i] = (long) Float.floatToRawIntBits(rows[at]) << 32;
        block[i + 1] = (long) Float.floatToRawIntBits(rows[at + 1]) << 32;
        block[i + 2] = (long) Float.floatToRawIntBits(rows[at + 2]) << 32;
        block[i + 3] = (long) Float.floatToRawIntBits(rows[at + 3]) << 32;
      }
    }

    @Override
    void scatter(long[] block, int column) {
      for (int i = 0, at = column; i < block.length; i += 4, at += pitch) {
        rows[at] = Float.intBitsToFloat((int) (block[i] >> 32));
        rows[at + 1] = Float.intBitsToFloat((int) (block[i + 1] >> 32));
        rows[at + 2] = Float.intBitsToFloat((int) (block[i + 2] >> 32));
        rows[at + 3] = Float.intBitsToFloat((int) (block[i + 3] >> 32));
      }
    }
  }

  private static final class Doubles extends Strip {
    private final DoubleBuffer buffer;
    private final double[] rows;

    Doubles(DoubleBuffer buffer, int pitch, int rowCount) {
      super(pitch);
      this.buffer = buffer;
      this.rows = new double[pitch * rowCount];
    }

    @Override
    void load(int index, int at, int count) {
      buffer.get(index, rows, at, count);
    }

    @Override
    void store(int index, int at, int count) {
      buffer.put(index, rows, at, count);
    }

    @Override
    void gather(long[] block, int column) {
      for (int i = 0, at = column; i < block.length; i += 4, at += pitch) {
        block[i] = Double.doubleToRawLongBits(rows[at]);
        block[i + 1] = Double.doubleToRawLongBits(rows[at + 1]);
        block[i + 2] = Double.doubleToRawLongBits(rows[at + 2]);
        block[i + 3] = Double.doubleToRawLongBits(rows[at + 3]);
      }
    }

    @Override
    void scatter(long[] block, int column) {
      for (int i = 0, at = column; i < block.length; i += 4, at += pitch) {
        rows[at] = Double.longBitsToDouble(block[i]);
        rows[at + 1] = Double.longBitsToDouble(block[i + 1]);
        rows[at + 2] = Double.longBitsToDouble(block[i + 2]);
        rows[at + 3] = Double.longBitsToDouble(block[i + 3]);
      }
    }
  }
}
