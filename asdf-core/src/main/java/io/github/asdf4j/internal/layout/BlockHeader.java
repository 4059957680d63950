package io.github.asdf4j.internal.layout;

import io.github.asdf4j.DamagedFileException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;

/**
 * A block's header. All numbers are big-endian.
 *
 * <pre>
 *  0 magic D3 42 4C 4B     4 u16 size of the rest     6 u32 flags     10 label
 * 14 u64 allocated size   22 u64 used size           30 u64 decoded size     38 MD5
 * </pre>
 *
 * @param offset where the magic lies in the file
 * @param dataOffset where the stored bytes lie in the file
 * @param checksum the MD5 in hexadecimal, or empty for none
 */
public record BlockHeader(
    long offset,
    long dataOffset,
    boolean streamed,
    String label,
    long allocated,
    long used,
    long decoded,
    String checksum) {
  public static final int MAGIC = 0xD3424C4B;
  public static final int SIZE = 54;
  private static final int FIXED_PART = 6;

  /** Parses and checks a header whose magic is known to be right. */
  static BlockHeader parse(ByteBuffer bytes, int index, long offset, long fileSize) {
    String block = "block " + index;
    int size = bytes.limit() < FIXED_PART ? SIZE : FIXED_PART + bytes.getChar(4);
    if (size < SIZE) {
      throw new DamagedFileException(
          block + ": header size " + (size - FIXED_PART) + " is below 48");
    } else if (size > fileSize - offset) {
      throw new DamagedFileException("the file ends inside the header of " + block);
    }
    String label = label(bytes);
    String checksum = checksum(bytes);
    long dataOffset = offset + size;
    if ((bytes.getInt(6) & 1) != 0) {
      if (!label.isEmpty()) {
        throw new DamagedFileException(block + " is streamed, so it cannot be compressed");
      }
      long rest = fileSize - dataOffset;
      return new BlockHeader(offset, dataOffset, true, label, rest, rest, rest, checksum);
    }
    long allocated = bytes.getLong(14);
    long used = bytes.getLong(22);
    long decoded = bytes.getLong(30);
    if (Long.compareUnsigned(used, allocated) > 0) {
      throw new DamagedFileException(
          block
              + ": used size "
              + Long.toUnsignedString(used)
              + " exceeds allocated size "
              + Long.toUnsignedString(allocated));
    } else if (allocated < 0 || decoded < 0) {
      throw new DamagedFileException(
          block
              + " claims "
              + Long.toUnsignedString(allocated < 0 ? allocated : decoded)
              + " bytes, more than any file holds");
    } else if (label.isEmpty() && decoded != used) {
      throw new DamagedFileException(
          block
              + " is not compressed, but data size "
              + decoded
              + " differs from used size "
              + used);
    }
    return new BlockHeader(offset, dataOffset, false, label, allocated, used, decoded, checksum);
  }

  /** The header of a block without padding. A streamed block's sizes are written as zeros. */
  public static ByteBuffer encode(
      boolean streamed, String label, long used, long decoded, String checksum) {
    ByteBuffer bytes = ByteBuffer.allocate(SIZE);
    bytes.putInt(MAGIC).putShort((short) (SIZE - FIXED_PART)).putInt(streamed ? 1 : 0);
    bytes.put(Arrays.copyOf(label.getBytes(StandardCharsets.ISO_8859_1), 4));
    if (!streamed) {
      bytes.putLong(used).putLong(used).putLong(decoded);
    }
    return bytes.put(38, HexFormat.of().parseHex(checksum)).clear();
  }

  /** The size of a header at an offset that makes the data start at a multiple of eight. */
  public static int alignedSize(long offset) {
    return SIZE + (int) (-(offset + SIZE) & 7);
  }

  /** Lengthens a header to align its data. Spare room after the data would make asdf-cxx abort. */
  public static ByteBuffer aligned(ByteBuffer header, long offset) {
    int size = alignedSize(offset);
    return ByteBuffer.allocate(size).put(header).putShort(4, (short) (size - FIXED_PART)).clear();
  }

  /** The MD5 of a header in hexadecimal, or empty for none, which DKIST spells with the digit 0. */
  public static String checksum(ByteBuffer header) {
    byte[] md5 = new byte[16];
    header.get(38, md5);
    String hex = HexFormat.of().formatHex(md5);
    return hex.equals("00".repeat(16)) || hex.equals("30".repeat(16)) ? "" : hex;
  }

  private static String label(ByteBuffer bytes) {
    byte[] label = new byte[4];
    bytes.get(10, label);
    int length = label.length;
    while (length > 0 && label[length - 1] == 0) {
      length--;
    }
    return new String(label, 0, length, StandardCharsets.ISO_8859_1);
  }
}
