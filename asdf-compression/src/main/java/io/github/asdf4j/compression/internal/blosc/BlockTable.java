package io.github.asdf4j.compression.internal.blosc;

import io.github.asdf4j.compression.internal.common.Buffers;
import io.github.asdf4j.compression.internal.common.Damage;
import io.github.asdf4j.internal.io.Memory;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The stored blocks of a chunk: a table of starts, perhaps a dictionary, and the streams. */
final class BlockTable {
  static final int MAX_DICTIONARY_BYTES = 32 << 10;

  private static final int MAX_RUN_VALUE = 255;

  private final ByteSource bytes;
  private final ChunkHeader header;
  private final ChunkContext context;
  private final int dictionaryBytes;
  private final long dataStart;

  BlockTable(ByteSource bytes, ChunkHeader header, ChunkContext context) {
    this.bytes = bytes;
    this.header = header;
    this.context = context;
    long tableEnd = header.startOffset(header.blocks());
    boolean hasDictionary = header.extension().hasDictionary();
    this.dictionaryBytes = hasDictionary ? readInt(tableEnd, word()) : 0;
    this.dataStart = tableEnd + (hasDictionary ? (long) Integer.BYTES + dictionaryBytes : 0);
    if (hasDictionary
        && (dictionaryBytes < 1
            || dictionaryBytes > MAX_DICTIONARY_BYTES
            || dataStart > header.length())) {
      throw damage("a chunk claims a dictionary of " + dictionaryBytes + " bytes");
    }
  }

  /** Where each block of variable length starts in the decoded bytes, and then their size. */
  int[] edges() {
    int[] edges = Memory.allocate(header.blocks() + 1L, int[]::new);
    ByteBuffer word = word();
    long end = 0;
    for (int block = 0; block < header.blocks(); block++) {
      int size = readInt(start(block, word), word);
      if (size < 1) {
        throw damage("block " + block + " claims to decode to " + size + " bytes");
      }
      end += size;
      edges[block + 1] = (int) end;
    }
    Damage.checkSize(ChunkHeader.FORMAT, end, header.size());
    return edges;
  }

  /** Joins the decoded streams of a block of some size, which is then still filtered. */
  ByteBuffer decompress(int block, int size, Scratch scratch) {
    ByteBuffer word = scratch.direct(BlockTable.class, Integer.BYTES);
    long at = start(block, word);
    ByteBuffer coded = buffer(scratch, Buffers.DECODED, size);
    if (header.extension().variableBlocks()) {
      long end = block + 1 < header.blocks() ? start(block + 1, word) : header.length();
      readStream(block, at + Integer.BYTES, end - at - Integer.BYTES, coded, scratch);
      return coded.rewind();
    }
    int streamBytes = size / header.streams(size);
    for (int filled = 0; filled < size; filled += streamBytes) {
      int length = readInt(at, word);
      at += Integer.BYTES;
      coded.limit(filled + streamBytes).position(filled);
      if (header.isBlosc2() && length <= 0 && length >= -MAX_RUN_VALUE) {
        if (length < 0 && (at >= header.length() || (bytes.read(at++, 1).get(0) & 1) == 0)) {
          throw damage("a run in block " + block + " lacks its mark");
        }
        SpecialValue.repeat(coded.put(filled, (byte) -length), filled, 1);
      } else {
        readStream(block, at, length, coded, scratch);
        at += length;
      }
    }
    return coded.rewind();
  }

  private void readStream(int block, long at, long length, ByteBuffer coded, Scratch scratch) {
    if (length < 1 || length > header.length() - at) {
      throw damage(
          "a stream of block "
              + block
              + " claims "
              + length
              + " bytes, and its chunk has "
              + (header.length() - at)
              + " left");
    } else if (length == coded.remaining()) {
      bytes.read(at, coded);
      return;
    }
    ByteBuffer encoded = buffer(scratch, Buffers.ENCODED, (int) length);
    bytes.read(at, encoded);
    encoded.flip();
    if (header.usesPlugInCodec()) {
      PlugInCodec.decode(header, context, encoded, coded);
    } else if (dictionaryBytes > 0) {
      ByteBuffer dictionary = scratch.heap(BlockTable.class, dictionaryBytes);
      bytes.read(dataStart - dictionaryBytes, dictionary);
      header.codec().decode(dictionary.flip(), encoded, coded, scratch);
    } else {
      header.codec().decode(encoded, coded, scratch);
    }
  }

  private ByteBuffer buffer(Scratch scratch, Buffers key, int size) {
    return header.usesPlugInCodec()
        ? scratch.heap(key, size)
        : header.codec().buffer(scratch, key, size);
  }

  private long start(int block, ByteBuffer word) {
    long at = readInt(header.startOffset(block), word);
    if (at < dataStart || at > header.length() - Integer.BYTES) {
      throw damage("block " + block + " starts at " + at + ", outside the data of its chunk");
    }
    return at;
  }

  private int readInt(long offset, ByteBuffer word) {
    if (offset > header.length() - Integer.BYTES) {
      throw damage("a chunk ends too soon");
    }
    bytes.read(offset, word.rewind());
    return word.getInt(0);
  }

  private static ByteBuffer word() {
    return ByteBuffer.allocate(Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static RuntimeException damage(String reason) {
    return Damage.in(ChunkHeader.FORMAT, reason);
  }
}
