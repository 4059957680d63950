package io.github.asdf4j.compression.internal.frame;

import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.compression.internal.blosc.Blosc2Settings;
import io.github.asdf4j.compression.internal.blosc.ChunkEncoder;
import io.github.asdf4j.internal.io.Memory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.function.Consumer;

/** Lays out a frame as its chunks arrive: header, chunks, index and trailer. */
final class FrameWriter {
  private static final int CHUNK_HEADER_BYTES = 32;
  private static final byte ZEROS_FLAG = 0x10;
  private static final long ZEROS_ENTRY = 0x81L << 56;
  private static final byte[] TRAILER =
      HexFormat.of().parseHex("940193cd0006de0000dc0000ce00000023d800" + "00".repeat(16));

  private final Consumer<ByteBuffer> output;
  private final long size;
  private final int chunkSize;
  private final int headerLength;
  private final ByteBuffer index;
  private long chunksLength;

  /** Starts a frame, with zeros where {@link #finish} tells the header. */
  FrameWriter(Consumer<ByteBuffer> output, long size, int chunkSize, ByteBuffer metalayers) {
    long chunks = size == 0 ? 0 : (size - 1) / chunkSize + 1;
    if (chunks > Frame.MAX_CHUNKS) {
      throw new LimitExceededException(
          chunks + " chunks are too many for a Blosc2 frame; choose larger ones");
    }
    this.output = output;
    this.size = size;
    this.chunkSize = chunkSize;
    this.headerLength = FrameHeader.FIXED_BYTES + metalayers.remaining();
    this.index =
        Memory.allocate(chunks * Long.BYTES, ByteBuffer::allocate).order(ByteOrder.LITTLE_ENDIAN);
    output.accept(ByteBuffer.allocate(FrameHeader.FIXED_BYTES));
    output.accept(metalayers);
  }

  void append(ByteBuffer chunk) {
    if (chunk.remaining() == CHUNK_HEADER_BYTES && chunk.get(chunk.limit() - 1) == ZEROS_FLAG) {
      // c-blosc2 reads a chunk of zeros from a file only if the index stands for it.
      index.putLong(ZEROS_ENTRY);
      return;
    }
    index.putLong(chunksLength);
    chunksLength += chunk.remaining();
    output.accept(chunk);
  }

  /** Ends the frame, and returns the header that must replace its first bytes. */
  ByteBuffer finish(Blosc2Settings settings, int typeSize, int blockSize) {
    long length = headerLength + chunksLength + TRAILER.length;
    if (size > 0) {
      ByteBuffer head = ChunkEncoder.storedHeader(Long.BYTES, index.position());
      length += head.remaining() + (long) index.position();
      output.accept(head);
      output.accept(index.flip());
    }
    output.accept(ByteBuffer.wrap(TRAILER));
    return new FrameHeader(headerLength, length, size, chunksLength, typeSize, blockSize, chunkSize)
        .bytes(settings);
  }
}
