package io.github.asdf4j.compression.internal.lz4;

import io.github.asdf4j.compression.internal.common.Buffers;
import io.github.asdf4j.compression.internal.common.Damage;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4SafeDecompressor;

/**
 * Raw LZ4 blocks: sequences of a token, more literal length, literals, a distance of 2 bytes, and
 * more match length. First use loads the native library.
 */
public final class Lz4Block {
  /** The slowest level. */
  public static final int MAX_LEVEL = 12;

  /** The furthest that a match reaches back. */
  static final int WINDOW_BYTES = 1 << 16;

  private static final String FORMAT = "lz4";
  private static final int MORE = 15;
  private static final LZ4Factory LIBRARY = fastestSafeLibrary();
  private static final LZ4SafeDecompressor DECOMPRESSOR = LIBRARY.safeDecompressor();

  private Lz4Block() {}

  private static LZ4Factory fastestSafeLibrary() {
    try {
      return LZ4Factory.nativeInstance();
    } catch (AssertionError | LinkageError | RuntimeException e) {
      // No native library for this platform: the same values, more slowly.
      return LZ4Factory.safeInstance();
    }
  }

  /** The room that {@link #encode} needs. */
  public static long bound(int size) {
    return size + size / 255 + 16L;
  }

  /**
   * Encodes the rest of one buffer into the rest of another, and moves neither position.
   *
   * @param level 0 for the fast compressor, or a level of LZ4HC
   * @return the encoded size
   */
  public static int encode(ByteBuffer plain, ByteBuffer encoded, int level) {
    return (level == 0 ? LIBRARY.fastCompressor() : LIBRARY.highCompressor(level))
        .compress(
            plain,
            plain.position(),
            plain.remaining(),
            encoded,
            encoded.position(),
            encoded.remaining());
  }

  /** A little-endian buffer with four bytes for the caller to fill, then an encoded block. */
  static ByteBuffer encodeAfterWord(ByteBuffer plain, int level, Scratch scratch) {
    ByteBuffer encoded = scratch.direct(Buffers.ENCODED, Integer.BYTES + bound(plain.remaining()));
    int length = encode(plain, encoded.position(Integer.BYTES), level);
    return encoded.position(0).limit(Integer.BYTES + length);
  }

  /** Fills the rest of one buffer from the rest of another. */
  public static void decode(ByteBuffer encoded, ByteBuffer decoded) {
    Damage.checkSize(FORMAT, decodeAtMost(encoded, decoded), decoded.remaining());
  }

  /** As {@link #decode}, for a block whose matches may reach back into some history. */
  public static void decodeAfter(
      ByteBuffer history, ByteBuffer encoded, ByteBuffer decoded, Scratch scratch) {
    int skipped = history.remaining();
    ByteBuffer joined = scratch.direct(Lz4Block.class, prependedSize(skipped, encoded.remaining()));
    prepend(history.slice(), encoded.slice(), joined);
    ByteBuffer both =
        scratch.direct(LZ4SafeDecompressor.class, (long) skipped + decoded.remaining());
    decode(joined.flip(), both);
    decoded.put(decoded.position(), both, skipped, decoded.remaining());
  }

  /** Decodes a block of unknown size, and returns the size. */
  static int decodeAtMost(ByteBuffer encoded, ByteBuffer decoded) {
    int size;
    try {
      size =
          DECOMPRESSOR.decompress(
              encoded,
              encoded.position(),
              encoded.remaining(),
              decoded,
              decoded.position(),
              decoded.remaining());
    } catch (LZ4Exception | IndexOutOfBoundsException e) {
      throw Damage.in(
          FORMAT,
          "a block is malformed, or decodes to more than " + decoded.remaining() + " bytes",
          e);
    }
    refuseZeroDistance(encoded.slice());
    return size;
  }

  /** The library makes up bytes for a match at distance 0, so an accepted block is walked again. */
  private static void refuseZeroDistance(ByteBuffer block) {
    int end = block.limit();
    for (int at = 0; at < end; ) {
      int token = block.get(at++);
      int literals = (token >> 4) & MORE;
      if (literals == MORE) {
        int last = lastLengthByte(block, at);
        literals += 255 * (last - at) + (block.get(last) & 0xFF);
        at = last + 1;
      }
      at += literals;
      if (at > end - Short.BYTES) {
        return;
      } else if (block.getShort(at) == 0) {
        throw Damage.in(FORMAT, "a match has distance 0");
      }
      at += Short.BYTES;
      if ((token & MORE) == MORE) {
        at = lastLengthByte(block, at) + 1;
      }
    }
  }

  private static int lastLengthByte(ByteBuffer block, int first) {
    for (int at = first; at < block.limit(); at++) {
      if (block.get(at) != -1) {
        return at;
      }
    }
    throw Damage.in(FORMAT, "it ends too soon");
  }

  /** Room enough for what {@link #prepend} writes. */
  static int prependedSize(int historyBytes, int blockBytes) {
    return blockBytes + historyBytes + historyBytes / 255 + 2;
  }

  /**
   * Writes a block that stands alone, and decodes to some history followed by the output of a block
   * that refers to it. The library takes no history, so it joins the first run of literals.
   */
  static void prepend(ByteBuffer history, ByteBuffer block, ByteBuffer joined) {
    int token = block.get() & 0xFF;
    int literals = token >> 4;
    if (literals == MORE) {
      int last = lastLengthByte(block, block.position());
      literals += 255 * (last - block.position()) + (block.get(last) & 0xFF);
      block.position(last + 1);
    }
    literals += history.remaining();
    joined.put((byte) ((Math.min(literals, MORE) << 4) | (token & MORE)));
    for (int rest = literals - MORE; rest >= 0; rest -= 255) {
      joined.put((byte) Math.min(rest, 255));
    }
    joined.put(history).put(block);
  }
}
