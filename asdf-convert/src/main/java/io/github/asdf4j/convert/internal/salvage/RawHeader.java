package io.github.asdf4j.convert.internal.salvage;

import io.github.asdf4j.internal.layout.BlockHeader;
import io.github.asdf4j.spi.ByteSource;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/** The fields of what should be a block's header, unchecked. */
record RawHeader(
    long offset,
    int matchingMagic,
    int size,
    boolean flagged,
    String label,
    long allocated,
    long used,
    long decoded,
    String checksum) {

  /** Bytes past the end of the file read as zeros. */
  static RawHeader read(ByteSource file, long offset) {
    ByteBuffer bytes = ByteBuffer.allocate(BlockHeader.SIZE);
    if (offset >= 0 && offset < file.size()) {
      file.read(offset, bytes.slice(0, (int) Math.min(BlockHeader.SIZE, file.size() - offset)));
    }
    int matching = 0;
    for (int i = 0; i < 4; i++) {
      matching += bytes.get(i) == (byte) (BlockHeader.MAGIC >>> (24 - 8 * i)) ? 1 : 0;
    }
    String md5 = HexFormat.of().formatHex(bytes.array(), 38, BlockHeader.SIZE);
    return new RawHeader(
        offset,
        matching,
        6 + bytes.getChar(4),
        (bytes.getInt(6) & 1) != 0,
        new String(bytes.array(), 10, 4, StandardCharsets.ISO_8859_1).replace("\0", ""),
        bytes.getLong(14),
        bytes.getLong(22),
        bytes.getLong(30),
        md5.equals("00".repeat(16)) || md5.equals("30".repeat(16)) ? "" : md5);
  }

  boolean hasMagic() {
    return matchingMagic == 4;
  }

  /** Whether the fields agree with each other. */
  boolean isSound() {
    return matchingMagic >= 3
        && size >= BlockHeader.SIZE
        && used >= 0
        && allocated >= used
        && allocated < 1L << 62
        && (label.isEmpty() ? decoded == used : decoded >= 0);
  }

  /** Whether the size is the least, or the one that aligns the data. */
  boolean hasUsualSize() {
    return size == BlockHeader.SIZE || (label.isEmpty() && size == BlockHeader.alignedSize(offset));
  }

  long dataOffset() {
    return offset + size;
  }

  long end() {
    return dataOffset() + allocated;
  }
}
