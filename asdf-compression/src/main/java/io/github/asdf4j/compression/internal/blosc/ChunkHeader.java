package io.github.asdf4j.compression.internal.blosc;

import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.compression.internal.blosc.BloscSettings.Shuffle;
import io.github.asdf4j.compression.internal.common.Damage;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/**
 * What starts a Blosc chunk: a byte each of version, codec version, flags and type size, three
 * little-endian sizes, and in Blosc2 an extension.
 *
 * @param size the decoded bytes of the chunk
 * @param blockSize the decoded bytes of a full block, at most {@code size}; or the number of
 *     blocks, if they vary in length
 * @param length the stored bytes of the chunk, with this header
 * @param extension for a header of 16 bytes, what its flags imply
 */
record ChunkHeader(
    int version,
    int flags,
    int typeSize,
    int size,
    int blockSize,
    int length,
    Extension extension) {
  static final int BYTES = 16;
  static final int EXTENDED_BYTES = BYTES + Extension.BYTES;
  static final String FORMAT = "Blosc";

  private static final int LAST_BLOSC1_VERSION = 2;
  private static final int BLOSC2_VERSION = 5;
  private static final int LAST_VERSION = 6;
  private static final byte CODEC_VERSION = 1;
  private static final int BYTE_SHUFFLE = 0x01;
  private static final int STORED = 0x02;
  private static final int BIT_SHUFFLE = 0x04;
  private static final int EXTENDED = BYTE_SHUFFLE | BIT_SHUFFLE;
  private static final int DELTA = 0x08;
  private static final int UNSPLIT = 0x10;
  private static final int CODEC_SHIFT = 5;
  private static final int CODEC_IN_EXTENSION = 6;
  private static final int MAX_SPLITS = 16;
  private static final int MIN_SPLIT_BYTES = 128;

  /** Takes the fields from a little-endian buffer as they are; see {@link #check}. */
  static ChunkHeader parse(ByteBuffer head) {
    int version = head.get(0) & 0xFF;
    int flags = head.get(2) & 0xFF;
    int size = head.getInt(4);
    return new ChunkHeader(
        version,
        flags,
        head.get(3) & 0xFF,
        size,
        Math.min(size, head.getInt(8)),
        head.getInt(12),
        (flags & EXTENDED) == EXTENDED && head.limit() >= EXTENDED_BYTES
            ? Extension.parse(head, version)
            : implied(flags));
  }

  private static Extension implied(int flags) {
    List<Filter> filters = new ArrayList<>();
    if ((flags & DELTA) != 0) {
      filters.add(new Filter(Filter.DELTA, 0));
    }
    if ((flags & EXTENDED) != 0) {
      filters.add(new Filter((flags & BYTE_SHUFFLE) != 0 ? Filter.SHUFFLE : Filter.BIT_SHUFFLE, 0));
    }
    return new Extension(filters, 0, 0, 0, 0);
  }

  /**
   * The header of a new Blosc1 chunk, of length 0.
   *
   * @param split whether to split blocks, where their sizes allow it
   */
  static ChunkHeader blosc1(
      StreamCodec codec, Shuffle shuffle, boolean split, int typeSize, int size, int blockSize) {
    int flags =
        (codec.number << CODEC_SHIFT)
            | (shuffle == Shuffle.BYTE ? BYTE_SHUFFLE : 0)
            | (shuffle == Shuffle.BIT ? BIT_SHUFFLE : 0)
            | (split && canSplit(typeSize, blockSize) ? 0 : UNSPLIT);
    return new ChunkHeader(
        LAST_BLOSC1_VERSION, flags, typeSize, size, blockSize, 0, implied(flags));
  }

  /** As {@link #blosc1}. */
  static ChunkHeader blosc2(
      Compressor codec,
      List<Filter> filters,
      boolean split,
      int typeSize,
      int size,
      int blockSize) {
    int flags =
        (codec.format.number << CODEC_SHIFT)
            | EXTENDED
            | (filters.stream().anyMatch(filter -> filter.id() == Filter.DELTA) ? DELTA : 0)
            | (split && canSplit(typeSize, blockSize) && blockSize % typeSize == 0 ? 0 : UNSPLIT);
    Extension extension = new Extension(filters, codec.id, 0, 0, 0);
    return new ChunkHeader(BLOSC2_VERSION, flags, typeSize, size, blockSize, 0, extension);
  }

  ChunkHeader withLength(int bytes) {
    return new ChunkHeader(version, flags, typeSize, size, blockSize, bytes, extension);
  }

  ChunkHeader with(Extension other) {
    return new ChunkHeader(version, flags, typeSize, size, blockSize, length, other);
  }

  /** The header for the same data as it is. */
  ChunkHeader asStored() {
    return new ChunkHeader(
        version, flags | STORED, typeSize, size, blockSize, headerBytes() + size, extension);
  }

  /** The reverse of {@link #parse}. */
  byte[] bytes() {
    ByteBuffer head = ByteBuffer.allocate(headerBytes()).order(ByteOrder.LITTLE_ENDIAN);
    head.put((byte) version).put(CODEC_VERSION).put((byte) flags).put((byte) typeSize);
    head.putInt(size).putInt(blockSize).putInt(length);
    return head.put(extension.bytes(), 0, head.remaining()).array();
  }

  int headerBytes() {
    return has(EXTENDED) ? EXTENDED_BYTES : BYTES;
  }

  boolean isBlosc2() {
    return version > LAST_BLOSC1_VERSION;
  }

  /** Whether this can be the start of a chunk of so many bytes. */
  boolean startsChunkOf(long bytes) {
    return version >= 1 && version <= LAST_VERSION && length == bytes;
  }

  /** Refuses what only Blosc2 has. Other faults are for {@link #check}. */
  ChunkHeader requireBlosc1(long bytes) {
    checkStart(bytes);
    if (isBlosc2()) {
      throw new UnsupportedFeatureException(
          "the chunk is Blosc2 (version " + version + "), where Blosc1 is expected");
    } else if (size > 0 && has(EXTENDED)) {
      throw blosc2Flags();
    }
    return this;
  }

  /** Refuses all but a sound header of a chunk of so many bytes. */
  void check(long bytes) {
    checkStart(bytes);
    if (size < 0 || typeSize == 0) {
      throw Damage.in(FORMAT, "a chunk has size " + size + " and type size " + typeSize);
    } else if (length < headerBytes()) {
      throw Damage.in(FORMAT, "a chunk of " + length + " bytes has no whole header");
    } else if (size == 0) {
      return;
    } else if (has(DELTA) && !isBlosc2()) {
      throw blosc2Flags();
    }
    extension.check();
    if (extension.variableBlocks() && !hasBlocks()) {
      throw Damage.in(FORMAT, "a chunk without blocks says that they vary in length");
    } else if (extension.special() != 0) {
      return;
    }
    if (stored()) {
      Damage.checkSize(FORMAT, length - headerBytes(), size);
    } else if (blockSize < 1 || startOffset(blocks()) > length) {
      throw Damage.in(
          FORMAT,
          "a chunk of " + length + " bytes cannot hold " + size + " in blocks of " + blockSize);
    } else if (blockSize % streams(blockSize) != 0) {
      throw Damage.in(
          FORMAT, "blocks of " + blockSize + " bytes do not split by the type size " + typeSize);
    }
  }

  private void checkStart(long bytes) {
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
    }
  }

  private RuntimeException blosc2Flags() {
    return Damage.in(FORMAT, "a Blosc1 chunk has the Blosc2 flags 0x" + Integer.toHexString(flags));
  }

  /** Whether the data follows the header as it is, with no blocks and no filters. */
  boolean stored() {
    return has(STORED);
  }

  /** Whether a table of blocks follows the header. */
  boolean hasBlocks() {
    return size > 0 && !stored() && extension.special() == 0;
  }

  boolean usesPlugInCodec() {
    return flags >> CODEC_SHIFT == CODEC_IN_EXTENSION
        && has(EXTENDED)
        && Compressor.withId(extension.codecId()).isEmpty();
  }

  /** The codec, if it is not a plug-in. */
  StreamCodec codec() {
    return flags >> CODEC_SHIFT == CODEC_IN_EXTENSION && has(EXTENDED)
        ? Compressor.withId(extension.codecId()).orElseThrow().format
        : StreamCodec.numbered(flags >> CODEC_SHIFT);
  }

  int blocks() {
    return extension.variableBlocks() ? blockSize : (size - 1) / blockSize + 1;
  }

  /** Where the table after the header holds a block's start. */
  long startOffset(int block) {
    return headerBytes() + (long) Integer.BYTES * block;
  }

  /** The number of streams in a block. Old writers never set the flag, so sizes decide too. */
  int streams(int blockBytes) {
    boolean split = !has(UNSPLIT) && !extension.variableBlocks() && blockBytes == blockSize;
    return split && (isBlosc2() || canSplit(typeSize, blockSize)) ? typeSize : 1;
  }

  private static boolean canSplit(int typeSize, int blockSize) {
    return typeSize <= MAX_SPLITS && blockSize / typeSize >= MIN_SPLIT_BYTES;
  }

  /** The elements of a block that take part in a bit shuffle: in Blosc1, all or none. */
  int bitShuffledElements(int blockBytes) {
    int count = blockBytes / typeSize;
    return isBlosc2() || count % Byte.SIZE == 0 ? count - count % Byte.SIZE : 0;
  }

  String description() {
    String family = isBlosc2() ? "blosc2 " : "blosc ";
    if (!hasBlocks()) {
      return family + (extension.special() == 0 ? "stored" : "constant");
    }
    StringJoiner filters = new StringJoiner("+", " ", " typesize=" + typeSize).setEmptyValue("");
    extension.filters().forEach(filter -> filters.add(filter.name()));
    String codec =
        usesPlugInCodec()
            ? PlugInCodec.name(extension.codecId())
            : codec().name().toLowerCase(Locale.ROOT);
    return family + codec + filters;
  }

  private boolean has(int bits) {
    return (flags & bits) == bits;
  }
}
