package io.github.asdf4j.compression.internal.frame;

import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.compression.internal.blosc.Blosc2Settings;
import io.github.asdf4j.compression.internal.blosc.Filter;
import io.github.asdf4j.compression.internal.common.Damage;
import io.github.asdf4j.spi.ByteSource;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/**
 * The fixed part of a frame's header. It is MessagePack in which every field has one width, so each
 * big-endian value lies at a known offset, after its marker.
 *
 * @param length the bytes of the header with its metalayers
 * @param frameLength the bytes of the whole frame
 * @param size the decoded bytes of all chunks
 * @param chunksLength the bytes between the header and the index
 * @param chunkSize the decoded bytes of each chunk but the last; not positive if they vary
 */
record FrameHeader(
    int length,
    long frameLength,
    long size,
    long chunksLength,
    int typeSize,
    int blockSize,
    int chunkSize) {
  static final String FORMAT = "Blosc2 frame";
  static final int FIXED_BYTES = 87;

  private static final byte[] MAGIC = "\u00a8b2frame\0".getBytes(StandardCharsets.ISO_8859_1);
  private static final int LATEST_VERSION = 3;
  private static final int WIDE_OFFSETS = 0x10;

  static DamagedFileException damage(String reason) {
    return Damage.in(FORMAT, reason);
  }

  static boolean starts(ByteSource bytes) {
    return bytes.size() > MAGIC.length
        && bytes.read(1, MAGIC.length).equals(ByteBuffer.wrap(MAGIC));
  }

  static FrameHeader read(ByteSource frame) {
    if (!starts(frame)) {
      throw new DamagedFileException("this is not a Blosc2 frame");
    } else if (frame.size() < FIXED_BYTES) {
      throw damage("it ends inside its header");
    }
    ByteBuffer bytes = frame.read(0, FIXED_BYTES);
    int version = bytes.get(25) & 0x0f;
    if (version > LATEST_VERSION) {
      throw new UnsupportedFeatureException(
          "Blosc2 frames of version " + version + " are not supported");
    } else if (bytes.get(26) != 0) {
      throw new UnsupportedFeatureException(
          "sparse Blosc2 frames, whose chunks are files in a folder, are not supported");
    } else if ((bytes.get(25) & 0x30) != WIDE_OFFSETS) {
      throw damage("its offsets do not have 64 bits");
    }
    FrameHeader header =
        new FrameHeader(
            bytes.getInt(11),
            bytes.getLong(16),
            bytes.getLong(30),
            bytes.getLong(39),
            bytes.getInt(48),
            bytes.getInt(53),
            bytes.getInt(58));
    header.check(frame.size());
    return header;
  }

  private void check(long available) {
    if (frameLength < FIXED_BYTES || frameLength > available) {
      throw damage("it claims " + frameLength + " bytes, and has " + available);
    } else if (length < FIXED_BYTES || length > frameLength) {
      throw damage("its header claims " + length + " of its " + frameLength + " bytes");
    } else if (chunksLength < 0 || chunksLength > frameLength - length) {
      throw damage("its chunks claim " + chunksLength + " of its " + frameLength + " bytes");
    } else if (size < 0 || typeSize < 1) {
      throw damage("it claims to hold " + size + " bytes in items of " + typeSize);
    }
  }

  /** The header as it is stored. The settings are the defaults for chunks that others append. */
  ByteBuffer bytes(Blosc2Settings settings) {
    ByteBuffer bytes = ByteBuffer.allocate(FIXED_BYTES).put((byte) 0x9e).put(MAGIC);
    bytes.put((byte) 0xd2).putInt(length).put((byte) 0xcf).putLong(frameLength);
    bytes.put((byte) 0xa4).put((byte) (WIDE_OFFSETS | 2)).put((byte) 0);
    bytes.put((byte) (settings.codecId() | settings.clevel() << 4)).put((byte) 3);
    bytes.put((byte) 0xd3).putLong(size).put((byte) 0xd3).putLong(chunksLength);
    bytes.put((byte) 0xd2).putInt(typeSize).put((byte) 0xd2).putInt(blockSize);
    bytes.put((byte) 0xd2).putInt(chunkSize);
    // One thread to write, one to read, and no metalayers in the trailer.
    bytes.put(HexFormat.of().parseHex("d10001d10001c2d806"));
    int slot = Filter.SLOTS - settings.filters().size();
    for (Filter filter : settings.filters()) {
      bytes.put(71 + slot, (byte) filter.id()).put(79 + slot, (byte) filter.meta());
      slot++;
    }
    return bytes.put(77, (byte) settings.codecId()).clear();
  }
}
