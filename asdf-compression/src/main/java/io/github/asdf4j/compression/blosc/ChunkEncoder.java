package io.github.asdf4j.compression.blosc;

import io.github.asdf4j.compression.blosc.BloscSettings.Shuffle;
import io.github.asdf4j.compression.common.Buffers;
import io.github.asdf4j.compression.shuffle.Shuffler;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;

/** Encodes the blocks of one chunk, in runs that are independent. For any number of threads. */
final class ChunkEncoder {
  private final Compressor compressor;
  private final int clevel;
  private final ChunkHeader header;

  ChunkEncoder(BloscSettings settings, int dataTypeSize, int size) {
    this.compressor = Compressor.named(settings.cname());
    this.clevel = settings.clevel();
    int typeSize = settings.typeSizeFor(dataTypeSize);
    // As in c-blosc, zstd gets whole blocks. Without a shuffle, splitting could only lose matches.
    boolean split = compressor != Compressor.ZSTD && settings.shuffle() != Shuffle.NONE;
    this.header =
        ChunkHeader.of(
            compressor.format,
            settings.shuffle(),
            split,
            typeSize,
            size,
            settings.blockSizeFor(typeSize, size));
  }

  /** The chunk's header, which does not have its length yet. */
  ChunkHeader header() {
    return header;
  }

  /** The number of blocks in a run of so many plain bytes. */
  int blocks(int plainBytes) {
    return (plainBytes - 1) / header.blockSize() + 1;
  }

  /**
   * Encodes a run of blocks. The result holds room for a header, the start of each block in that
   * buffer, and the blocks: a whole chunk, if the run is all of it and the header is filled in.
   *
   * @param plain a direct buffer whose bytes from 0 start a block, and end one
   */
  ByteBuffer encode(ByteBuffer plain, Scratch scratch) {
    int size = plain.limit();
    int blockSize = header.blockSize();
    int blocks = blocks(size);
    long lengths = (long) blocks * header.streams(blockSize) * Integer.BYTES;
    ByteBuffer run =
        scratch.direct(
            ChunkEncoder.class,
            header.startOffset(blocks) + lengths + size + Compressor.slack(blockSize));
    run.position((int) header.startOffset(blocks));
    for (int block = 0; block < blocks; block++) {
      run.putInt((int) header.startOffset(block), run.position());
      int start = block * blockSize;
      ByteBuffer coded = shuffle(plain.slice(start, Math.min(blockSize, size - start)), scratch);
      int streamBytes = coded.limit() / header.streams(coded.limit());
      for (int at = 0; at < coded.limit(); at += streamBytes) {
        putStream(coded.slice(at, streamBytes), run, scratch);
      }
    }
    return run.flip();
  }

  private ByteBuffer shuffle(ByteBuffer block, Scratch scratch) {
    int width = header.typeSize();
    if (header.byteShuffled() && width > 1) {
      ByteBuffer coded = scratch.direct(Buffers.SHUFFLED, block.limit());
      Shuffler.of(scratch).bytes(block, width, coded);
      return coded;
    } else if (header.bitShuffled()) {
      ByteBuffer coded = scratch.direct(Buffers.SHUFFLED, block.limit());
      Shuffler.of(scratch).bits(block, width, header.bitShuffledElements(block.limit()), coded);
      return coded;
    }
    return block;
  }

  /** A reader takes a stream that is as long as its plain bytes for those bytes. */
  private void putStream(ByteBuffer stream, ByteBuffer run, Scratch scratch) {
    int start = run.position() + Integer.BYTES;
    int length = compressor.encode(stream, run.position(start), clevel, scratch);
    if (length >= stream.limit()) {
      length = stream.limit();
      run.put(start, stream, 0, length);
    }
    run.putInt(start - Integer.BYTES, length).position(start + length);
  }
}
