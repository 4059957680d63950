package io.github.asdf4j.compression.internal.frame;

import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.compression.internal.common.Damage;
import io.github.asdf4j.spi.ByteSource;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * What makes a frame an array: {@code 97 00 rank}, three shapes, and {@code 00 DB length dtype}. It
 * is read by position, because with 16 axes it is not valid MessagePack.
 *
 * @param dtype NumPy's text for the element; empty in the old form, which has none
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
record B2ndMetalayer(long[] shape, long[] chunk, long[] block, String dtype) {
  static final String NAME = "b2nd";
  static final int MAX_RANK = 16;

  static final String OLD_NAME = "caterva";
  private static final int MAX_BYTES = 16 << 20;

  static DamagedFileException damage(String reason) {
    return Damage.in(NAME, reason);
  }

  /** The layer in a frame's header, if there is one. */
  static @Nullable B2ndMetalayer find(ByteSource header) {
    ByteSource layer = Metalayers.find(header, NAME);
    layer = layer == null ? Metalayers.find(header, OLD_NAME) : layer;
    try {
      return layer == null ? null : parse(layer.read(0, (int) Math.min(layer.size(), MAX_BYTES)));
    } catch (BufferUnderflowException e) {
      throw damage("its metalayer ends early");
    }
  }

  private static B2ndMetalayer parse(ByteBuffer bytes) {
    int version = bytes.getShort() & 0xff;
    int rank = Byte.toUnsignedInt(bytes.get());
    if (version != 0) {
      throw new UnsupportedFeatureException("b2nd version " + version + " is not supported");
    } else if (rank > MAX_RANK) {
      throw damage("it claims " + rank + " axes, and at most " + MAX_RANK + " are allowed");
    }
    long[] shape = lengths(bytes, rank, true);
    long[] chunk = lengths(bytes, rank, false);
    long[] block = lengths(bytes, rank, false);
    if (!bytes.hasRemaining()) {
      return new B2ndMetalayer(shape, chunk, block, "");
    } else if (bytes.get() != 0) {
      throw new UnsupportedFeatureException("the b2nd dtype is not in NumPy's notation");
    }
    expect(bytes, 0xdb);
    int length = bytes.getInt();
    if (length < 0 || length > bytes.remaining()) {
      throw damage("its dtype claims " + length + " bytes, and has " + bytes.remaining());
    }
    String dtype = StandardCharsets.UTF_8.decode(bytes.slice(bytes.position(), length)).toString();
    return new B2ndMetalayer(shape, chunk, block, dtype);
  }

  private static long[] lengths(ByteBuffer bytes, int rank, boolean wide) {
    expect(bytes, 0x90 + rank);
    long[] lengths = new long[rank];
    for (int axis = 0; axis < rank; axis++) {
      expect(bytes, wide ? 0xd3 : 0xd2);
      lengths[axis] = wide ? bytes.getLong() : bytes.getInt();
      if (lengths[axis] < 0) {
        throw damage("an axis has the length " + lengths[axis]);
      }
    }
    return lengths;
  }

  private static void expect(ByteBuffer bytes, int marker) {
    if (bytes.get() != (byte) marker) {
      throw damage("its metalayer is malformed at byte " + (bytes.position() - 1));
    }
  }

  ByteBuffer bytes() {
    byte[] text = dtype.getBytes(StandardCharsets.UTF_8);
    ByteBuffer bytes = ByteBuffer.allocate(12 + 19 * shape.length + text.length);
    bytes.put((byte) 0x97).put((byte) 0).put((byte) shape.length);
    bytes.put((byte) (0x90 + shape.length));
    for (long length : shape) {
      bytes.put((byte) 0xd3).putLong(length);
    }
    for (long[] lengths : new long[][] {chunk, block}) {
      bytes.put((byte) (0x90 + shape.length));
      for (long length : lengths) {
        bytes.put((byte) 0xd2).putInt((int) length);
      }
    }
    return bytes.put((byte) 0).put((byte) 0xdb).putInt(text.length).put(text).flip();
  }
}
