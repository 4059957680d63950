package io.github.asdf4j.compression.blosc;

import io.github.asdf4j.compression.common.Damage;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Pieces;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;

/**
 * Single Blosc1 chunks in memory. Each method takes the remaining bytes of a heap or direct buffer,
 * and leaves its position alone. That buffer must not be a scratch's under a key of {@code
 * Buffers}.
 */
public final class BloscChunks {
  // Below this, c-blosc stores too.
  private static final int MIN_COMPRESSED_BYTES = 128;

  private BloscChunks() {}

  /**
   * Encodes one chunk. It lies in the scratch until the next call, so it cannot be that call's
   * input.
   *
   * @param dataTypeSize the width to shuffle by, unless the settings have one
   */
  public static ByteBuffer encode(
      ByteBuffer plain, BloscSettings settings, int dataTypeSize, Scratch scratch) {
    int size = plain.remaining();
    ChunkEncoder encoder = new ChunkEncoder(settings, dataTypeSize, size);
    if (settings.clevel() > 0 && size >= MIN_COMPRESSED_BYTES) {
      ByteBuffer direct =
          plain.isDirect()
              ? plain.slice()
              : scratch.direct(BloscChunks.class, size).put(plain.slice()).flip();
      ByteBuffer chunk = encoder.encode(direct, scratch);
      if (chunk.limit() - ChunkHeader.BYTES < size) {
        return chunk.put(0, encoder.header().withLength(chunk.limit()).bytes());
      }
    }
    return scratch
        .direct(ChunkEncoder.class, (long) ChunkHeader.BYTES + size)
        .put(encoder.header().asStored().bytes())
        .put(plain.slice())
        .flip();
  }

  /** The bytes that a chunk says it decodes to. */
  public static int decodedSize(ByteBuffer chunk) {
    return header(chunk).size();
  }

  /** The width that a chunk was shuffled by. */
  public static int typeSize(ByteBuffer chunk) {
    return header(chunk).typeSize();
  }

  /**
   * Gives a sink the decoded bytes from {@code from} up to {@code to}, with their offsets in the
   * chunk's. Decodes only the blocks that hold them.
   */
  public static void decode(ByteBuffer chunk, int from, int to, Scratch scratch, Pieces.Sink sink) {
    Chunk blocks = new Chunk(ByteSource.of("a Blosc chunk", chunk), header(chunk));
    Objects.checkFromToIndex(from, to, blocks.header().size());
    for (int at = from; at < to; ) {
      int block = at / blocks.blockBytes(0);
      int start = block * blocks.blockBytes(0);
      int end = Math.min(to - start, blocks.blockBytes(block));
      blocks.decode(
          block, at - start, end, scratch, (offset, run) -> sink.accept(start + offset, run));
      at = start + end;
    }
  }

  private static ChunkHeader header(ByteBuffer chunk) {
    if (chunk.remaining() < ChunkHeader.BYTES) {
      throw Damage.in(
          ChunkHeader.FORMAT, "a chunk of " + chunk.remaining() + " bytes has no whole header");
    }
    ChunkHeader header = ChunkHeader.parse(chunk.slice().order(ByteOrder.LITTLE_ENDIAN));
    header.check(chunk.remaining());
    return header;
  }
}
