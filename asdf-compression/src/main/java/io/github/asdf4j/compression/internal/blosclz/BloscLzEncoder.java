package io.github.asdf4j.compression.internal.blosclz;

import io.github.asdf4j.spi.Scratch;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Writes Blosc's own LZ format, with one effort for all levels. For one thread at a time. */
public final class BloscLzEncoder {
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final int HASH_BITS = 14;
  private static final int MAX_LITERALS = 32;
  private static final int MAX_DISTANCE = BloscLz.FAR_DISTANCE + 0xFFFF;
  // A far match takes four bytes and interrupts the literals, which takes another.
  private static final int MIN_FAR_MATCH = 6;
  // After each 256 places in a row without a match, the search takes longer steps.
  private static final int PATIENCE_BITS = 8;

  /** The latest place of each hash of four bytes. */
  private final int[] places = new int[1 << HASH_BITS];

  private BloscLzEncoder() {}

  /** The encoder that a scratch keeps. */
  public static BloscLzEncoder of(Scratch scratch) {
    return scratch.state(BloscLzEncoder.class, BloscLzEncoder::new);
  }

  /**
   * Encodes the rest of one buffer into the rest of another, and moves neither position.
   *
   * @param encoded has room for a 16th more than the plain bytes, and one
   * @return the encoded size
   */
  public int encode(ByteBuffer plain, ByteBuffer encoded, Scratch scratch) {
    int size = plain.remaining();
    byte[] input = scratch.heap(BloscLz.class, size).put(plain.slice()).array();
    byte[] output = scratch.heap(BloscLzEncoder.class, size + size / 16 + 1L).array();
    int length = encode(input, size, output);
    encoded.put(encoded.position(), output, 0, length);
    return length;
  }

  private int encode(byte[] input, int size, byte[] output) {
    Arrays.fill(places, 0);
    // The C decoder wants literals at both ends.
    int matchLimit = size - 1;
    int pending = 0;
    int written = 0;
    int misses = 0;
    for (int at = 1; at + Integer.BYTES <= matchLimit; ) {
      int source = exchange(input, at);
      int distance = at - source;
      int length = distance > MAX_DISTANCE ? 0 : matchLength(input, source, at, matchLimit);
      if (length < (distance < BloscLz.FAR_DISTANCE ? Integer.BYTES : MIN_FAR_MATCH)) {
        at += 1 + (misses++ >> PATIENCE_BITS);
        continue;
      }
      int end = at + length;
      while (at > pending && at > distance && input[at - 1] == input[at - 1 - distance]) {
        at--;
      }
      written = putLiterals(input, pending, at, output, written);
      written = putMatch(distance, end - at, output, written);
      if (end + Integer.BYTES <= matchLimit) {
        exchange(input, end - 2);
        exchange(input, end - 1);
      }
      at = end;
      pending = end;
      misses = 0;
    }
    return putLiterals(input, pending, size, output, written);
  }

  /** Records a place, and returns the one before it with the same hash. */
  private int exchange(byte[] input, int at) {
    int hash = ((int) INTS.get(input, at) * 0x9E3779B1) >>> (Integer.SIZE - HASH_BITS);
    int earlier = places[hash];
    places[hash] = at;
    return earlier;
  }

  private static int matchLength(byte[] input, int source, int at, int limit) {
    if ((int) INTS.get(input, source) != (int) INTS.get(input, at)) {
      return 0;
    }
    int same = Arrays.mismatch(input, source, source + limit - at, input, at, limit);
    return same < 0 ? limit - at : same;
  }

  private static int putLiterals(byte[] input, int from, int to, byte[] output, int start) {
    int written = start;
    for (int at = from; at < to; at += MAX_LITERALS) {
      int count = Math.min(MAX_LITERALS, to - at);
      output[written++] = (byte) (count - 1);
      System.arraycopy(input, at, output, written, count);
      written += count;
    }
    return written;
  }

  private static int putMatch(int distance, int length, byte[] output, int start) {
    int written = start;
    int near = Math.min(distance, BloscLz.FAR_DISTANCE) - 1;
    output[written++] = (byte) ((Math.min(length - 2, BloscLz.LONG_MATCH) << 5) | (near >> 8));
    for (int rest = length - 2 - BloscLz.LONG_MATCH; rest >= 0; rest -= 255) {
      output[written++] = (byte) Math.min(rest, 255);
    }
    output[written++] = (byte) near;
    if (distance >= BloscLz.FAR_DISTANCE) {
      output[written++] = (byte) ((distance - BloscLz.FAR_DISTANCE) >> 8);
      output[written++] = (byte) (distance - BloscLz.FAR_DISTANCE);
    }
    return written;
  }
}
