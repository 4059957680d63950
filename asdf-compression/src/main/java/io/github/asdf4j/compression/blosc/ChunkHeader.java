package io.github.asdf4j.compression.blosc;

import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.compression.blosc.BloscSettings.Shuffle;
import io.github.asdf4j.compression.common.Damage;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Locale;

/**
 * The 16 bytes that start a Blosc chunk: a byte each of version, codec version, flags and type
 * size, then three little-endian sizes.
 *
 * @param size the decoded bytes of the chunk
 * @param blockSize the decoded bytes of a full block, at most {@code size}
 * @param length the stored bytes of the chunk, with this header
 */
record ChunkHeader(int version, int flags, int typeSize, int size, int blockSize, int length) {
  static final int BYTES = 16;
  static final String FORMAT = "Blosc";

  private static final int LAST_BLOSC1_VERSION = 2;
  private static final int LAST_VERSION = 6;
  private static final byte CODEC_VERSION = 1;
  private static final int BYTE_SHUFFLE = 0x01;
  private static final int STORED = 0x02;
  private static final int BIT_SHUFFLE = 0x04;
  private static final int DELTA = 0x08;
  private static final int UNSPLIT = 0x10;
  private static final int MAX_SPLITS = 16;
  private static final int MIN_SPLIT_BYTES = 128;

  /** Takes the fields from a little-endian buffer as they are; see {@link #check}. */
  static ChunkHeader parse(ByteBuffer head) {
    int size = head.getInt(4);
    return new ChunkHeader(
        head.get(0) & 0xFF,
        head.get(2) & 0xFF,
        head.get(3) & 0xFF,
        size,
        Math.min(size, head.getInt(8)),
        head.getInt(12));
  }

  /**
   * The header of a new Blosc1 chunk, of length 0.
   *
   * @param split whether to split blocks, where their sizes allow it
   */
  static ChunkHeader of(
      StreamCodec codec, Shuffle shuffle, boolean split, int typeSize, int size, int blockSize) {
    int flags =
        (codec.number << 5)
            | (shuffle == Shuffle.BYTE ? BYTE_SHUFFLE : 0)
            | (shuffle == Shuffle.BIT ? BIT_SHUFFLE : 0)
            | (split && canSplit(typeSize, blockSize) ? 0 : UNSPLIT);
    return new ChunkHeader(LAST_BLOSC1_VERSION, flags, typeSize, size, blockSize, 0);
  }

  ChunkHeader withLength(int bytes) {
    return new ChunkHeader(version, flags, typeSize, size, blockSize, bytes);
  }

  /** The header for the same data as it is. */
  ChunkHeader asStored() {
    return new ChunkHeader(version, flags | STORED, typeSize, size, blockSize, BYTES + size);
  }

  /** The reverse of {@link #parse}. */
  byte[] bytes() {
    ByteBuffer head = ByteBuffer.allocate(BYTES).order(ByteOrder.LITTLE_ENDIAN);
    head.put((byte) version).put(CODEC_VERSION).put((byte) flags).put((byte) typeSize);
    return head.putInt(size).putInt(blockSize).putInt(length).array();
  }

  /** Whether this can be the start of a chunk of so many bytes. */
  boolean startsChunkOf(long bytes) {
    return version >= 1 && version <= LAST_VERSION && length == bytes;
  }

  /** Refuses all but a sound header of a Blosc1 chunk of so many bytes. */
  void check(long bytes) {
    if (!startsChunkOf(bytes)) {
      throw Damage.in(
          FORMAT,
          "a chunk of "
              + bytes
              + " bytes says that it has version "
              + version
              + " and "
              + length
              + " bytes");
    } else if (version > LAST_BLOSC1_VERSION) {
      throw new UnsupportedFeatureException(
          "the chunk is Blosc2 (version " + version + "), where Blosc1 is expected");
    } else if (size < 0 || typeSize == 0) {
      throw Damage.in(FORMAT, "a chunk has size " + size + " and type size " + typeSize);
    } else if (size == 0) {
      return;
    } else if (has(DELTA) || (byteShuffled() && bitShuffled())) {
      throw Damage.in(
          FORMAT, "a Blosc1 chunk has the Blosc2 flags 0x" + Integer.toHexString(flags));
    }
    if (stored()) {
      Damage.checkSize(FORMAT, length - BYTES, size);
    } else if (blockSize < 1 || startOffset(blocks()) > length) {
      throw Damage.in(
          FORMAT,
          "a chunk of " + length + " bytes cannot hold " + size + " in blocks of " + blockSize);
    } else if (blockSize % streams(blockSize) != 0) {
      throw Damage.in(
          FORMAT, "blocks of " + blockSize + " bytes do not split by the type size " + typeSize);
    }
  }

  /** Whether the data follows the header as it is, with no blocks and no shuffle. */
  boolean stored() {
    return has(STORED);
  }

  boolean byteShuffled() {
    return has(BYTE_SHUFFLE);
  }

  boolean bitShuffled() {
    return has(BIT_SHUFFLE);
  }

  StreamCodec codec() {
    return StreamCodec.numbered(flags >> 5);
  }

  int blocks() {
    return (size - 1) / blockSize + 1;
  }

  /** Where the table after the header holds a block's start. */
  long startOffset(int block) {
    return BYTES + (long) Integer.BYTES * block;
  }

  /** The number of streams in a block. Old writers never set the flag, so sizes decide too. */
  int streams(int blockBytes) {
    return !has(UNSPLIT) && blockBytes == blockSize && canSplit(typeSize, blockSize) ? typeSize : 1;
  }

  private static boolean canSplit(int typeSize, int blockSize) {
    return typeSize <= MAX_SPLITS && blockSize / typeSize >= MIN_SPLIT_BYTES;
  }

  /** The elements of a block that take part in a bit shuffle: in Blosc1, all or none. */
  int bitShuffledElements(int blockBytes) {
    int count = blockBytes / typeSize;
    return count % Byte.SIZE == 0 ? count : 0;
  }

  String description() {
    if (stored()) {
      return "blosc stored";
    }
    String codec = "blosc " + codec().name().toLowerCase(Locale.ROOT);
    if (!byteShuffled() && !bitShuffled()) {
      return codec;
    }
    return codec + (byteShuffled() ? " shuffle" : " bitshuffle") + " typesize=" + typeSize;
  }

  private boolean has(int flag) {
    return (flags & flag) != 0;
  }
}
