package io.github.asdf4j.compression.blosc;

import io.github.asdf4j.compression.common.Buffers;
import io.github.asdf4j.compression.common.Damage;
import io.github.asdf4j.compression.shuffle.Unshuffler;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Pieces;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;

/**
 * One Blosc chunk, in a file or in memory: a header, a table of block starts, and blocks made of
 * length-prefixed streams. Its blocks decode independently, from any thread.
 */
final class Chunk {
  // The block size in a stored chunk's header means nothing, so these are chosen here.
  private static final int STORED_BLOCK_BYTES = 1 << 20;
  private static final int STORED_RUN_BYTES = 128 << 10;

  private final ByteSource bytes;
  private final ChunkHeader header;
  private final int blockSize;

  /** Takes exactly the bytes of a chunk, and the header that was read from them. */
  Chunk(ByteSource bytes, ChunkHeader header) {
    header.check(bytes.size());
    this.bytes = bytes;
    this.header = header;
    this.blockSize = header.stored() ? STORED_BLOCK_BYTES : header.blockSize();
  }

  ChunkHeader header() {
    return header;
  }

  int blocks() {
    return header.size() == 0 ? 0 : (header.size() - 1) / blockSize + 1;
  }

  /** The decoded size of a block. */
  int blockBytes(int block) {
    return Math.min(blockSize, header.size() - block * blockSize);
  }

  /** Gives a sink the decoded bytes of a block from {@code from} up to {@code to}. */
  void decode(int block, int from, int to, Scratch scratch, Pieces.Sink sink) {
    if (header.stored()) {
      copy(block, from, to, scratch, sink);
      return;
    }
    ByteBuffer coded = decompress(block, scratch);
    if (header.byteShuffled()) {
      Unshuffler.of(scratch).bytes(coded, header.typeSize(), from, to, sink);
    } else if (header.bitShuffled()) {
      int count = header.bitShuffledElements(coded.limit());
      Unshuffler.of(scratch).bits(coded, header.typeSize(), count, from, to, sink);
    } else {
      Unshuffler.pass(coded, from, to, sink);
    }
  }

  private void copy(int block, int from, int to, Scratch scratch, Pieces.Sink sink) {
    for (int at = from; at < to; at += STORED_RUN_BYTES) {
      ByteBuffer run = scratch.direct(Buffers.DECODED, Math.min(STORED_RUN_BYTES, to - at));
      bytes.read(ChunkHeader.BYTES + (long) block * blockSize + at, run);
      sink.accept(at, run.flip());
    }
  }

  /** Joins the decoded streams of a block, which is then still shuffled. */
  private ByteBuffer decompress(int block, Scratch scratch) {
    long at = readInt(header.startOffset(block), scratch);
    if (at < header.startOffset(blocks()) || at > header.length() - Integer.BYTES) {
      throw Damage.in(
          ChunkHeader.FORMAT,
          "block " + block + " starts at " + at + ", outside the data of its chunk");
    }
    StreamCodec codec = header.codec();
    int size = blockBytes(block);
    int streamBytes = size / header.streams(size);
    ByteBuffer coded = codec.buffer(scratch, Buffers.DECODED, size);
    for (int filled = 0; filled < size; filled += streamBytes) {
      int length = readInt(at, scratch);
      at += Integer.BYTES;
      if (length < 1 || length > header.length() - at) {
        throw Damage.in(
            ChunkHeader.FORMAT,
            "a stream of block "
                + block
                + " claims "
                + length
                + " bytes, and its chunk has "
                + (header.length() - at)
                + " left");
      }
      coded.limit(filled + streamBytes).position(filled);
      if (length == streamBytes) {
        bytes.read(at, coded);
      } else {
        ByteBuffer encoded = codec.buffer(scratch, Buffers.ENCODED, length);
        bytes.read(at, encoded);
        codec.decode(encoded.flip(), coded, scratch);
      }
      at += length;
    }
    return coded.rewind();
  }

  private int readInt(long offset, Scratch scratch) {
    ByteBuffer word = scratch.direct(Chunk.class, Integer.BYTES);
    bytes.read(offset, word);
    return word.getInt(0);
  }
}
