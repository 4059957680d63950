package io.github.asdf4j.compression.internal.blosc;

import io.github.asdf4j.UnsupportedFeatureException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * Bytes 16 to 31 of a Blosc2 header.
 *
 * @param filters the slots that are in use, in the order that a writer applies them
 * @param layout byte 30
 * @param flags byte 31
 */
record Extension(List<Filter> filters, int codecId, int codecMeta, int layout, int flags) {
  static final int BYTES = 16;

  private static final int VARIABLE_BLOCKS = 0x01;
  private static final int DICTIONARY = 0x01;
  private static final int LAZY = 0x08;
  private static final int TIMINGS = 0x80;
  private static final int SPECIAL_SHIFT = 4;
  private static final int CODEC_AT = 6;
  private static final int METAS_AT = 8;
  private static final int VERSION_OF_FIVE_SLOTS = 3;

  /** Takes the fields from a buffer that holds a whole header. */
  static Extension parse(ByteBuffer head, int version) {
    ByteBuffer bytes = head.slice(ChunkHeader.BYTES, BYTES);
    List<Filter> filters = new ArrayList<>();
    for (int slot = 0; slot < Filter.SLOTS - (version == VERSION_OF_FIVE_SLOTS ? 1 : 0); slot++) {
      if (bytes.get(slot) != 0) {
        filters.add(new Filter(bytes.get(slot) & 0xFF, bytes.get(METAS_AT + slot) & 0xFF));
      }
    }
    return new Extension(
        filters,
        bytes.get(CODEC_AT) & 0xFF,
        bytes.get(CODEC_AT + 1) & 0xFF,
        bytes.get(BYTES - 2) & 0xFF,
        bytes.get(BYTES - 1) & 0xFF);
  }

  /** The filters take the last slots, as is the custom. */
  byte[] bytes() {
    byte[] bytes = new byte[BYTES];
    int slot = Filter.SLOTS - filters.size();
    for (Filter filter : filters) {
      bytes[slot] = (byte) filter.id();
      bytes[METAS_AT + slot++] = (byte) filter.meta();
    }
    bytes[CODEC_AT] = (byte) codecId;
    bytes[CODEC_AT + 1] = (byte) codecMeta;
    bytes[BYTES - 2] = (byte) layout;
    bytes[BYTES - 1] = (byte) flags;
    return bytes;
  }

  void check() {
    if ((layout & ~VARIABLE_BLOCKS) != 0) {
      throw unsupported("has the unknown layout flags 0x" + Integer.toHexString(layout));
    } else if ((flags & LAZY) != 0) {
      throw unsupported("is lazy, so its blocks are somewhere else");
    } else if ((flags & TIMINGS) != 0) {
      throw unsupported("holds timing records, not data");
    } else if (special() > SpecialValue.UNINITIALISED) {
      throw unsupported("has the unknown special value " + special());
    }
  }

  private static UnsupportedFeatureException unsupported(String reason) {
    return new UnsupportedFeatureException("the Blosc2 chunk " + reason);
  }

  boolean variableBlocks() {
    return (layout & VARIABLE_BLOCKS) != 0;
  }

  boolean hasDictionary() {
    return (flags & DICTIONARY) != 0;
  }

  /** The kind of {@link SpecialValue}, or 0. */
  int special() {
    return (flags >> SPECIAL_SHIFT) & 7;
  }

  Extension withDictionary() {
    return new Extension(filters, codecId, codecMeta, layout, flags | DICTIONARY);
  }

  Extension withSpecial(int kind) {
    return new Extension(filters, codecId, codecMeta, layout, flags | (kind << SPECIAL_SHIFT));
  }
}
