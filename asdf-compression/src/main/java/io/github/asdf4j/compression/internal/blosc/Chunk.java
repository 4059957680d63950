package io.github.asdf4j.compression.internal.blosc;

import io.github.asdf4j.compression.internal.common.Buffers;
import io.github.asdf4j.compression.internal.common.Damage;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Pieces;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One Blosc1 or Blosc2 chunk, in a file or in memory. Its blocks decode independently, from any
 * thread. Its bytes must not lie in a scratch under a key of {@link Buffers}.
 */
public final class Chunk {
  // The block size means nothing in the header of a chunk without blocks, so these are chosen here.
  private static final int STORED_BLOCK_BYTES = 1 << 20;
  private static final int STORED_RUN_BYTES = 128 << 10;

  private final ByteSource bytes;
  private final ChunkHeader header;
  private final int blockSize;
  private final FilterDecoder filters;
  private final @Nullable BlockTable table;
  private final @Nullable SpecialValue special;
  private final int @Nullable [] edges;

  private Chunk(ByteSource bytes, ChunkHeader header, ChunkContext context) {
    header.check(bytes.size());
    this.bytes = bytes;
    this.header = header;
    this.blockSize = header.hasBlocks() ? header.blockSize() : STORED_BLOCK_BYTES;
    this.filters = new FilterDecoder(header, context);
    this.table = header.hasBlocks() ? new BlockTable(bytes, header, context) : null;
    this.edges = table != null && header.extension().variableBlocks() ? table.edges() : null;
    this.special =
        header.size() > 0 && header.extension().special() != 0
            ? SpecialValue.of(bytes, header)
            : null;
  }

  /** Takes exactly the bytes of a chunk. */
  public static Chunk of(ByteSource bytes) {
    return new Chunk(bytes, header(bytes, 0), ChunkContext.NONE);
  }

  /** Takes the remaining bytes of a buffer, and leaves its position alone. */
  public static Chunk of(ByteBuffer bytes) {
    return of(ByteSource.of("a Blosc chunk", bytes));
  }

  /** Takes the chunk that starts at an offset, and ends where its header says. */
  public static Chunk at(ByteSource source, long offset, ChunkContext context) {
    ChunkHeader header = header(source, offset);
    long length = Math.max(ChunkHeader.BYTES, Math.min(header.length(), source.size() - offset));
    return new Chunk(source.range(offset, length), header, context);
  }

  /**
   * A chunk that has no bytes of its own.
   *
   * @param kind 1 for zeros, 2 for NaNs, 4 for uninitialised
   */
  public static Chunk special(int kind, int typeSize, int size) {
    ChunkHeader plain =
        ChunkHeader.blosc2(
            Compressor.BLOSCLZ, List.of(), false, BloscSettings.storable(typeSize), size, size);
    ChunkHeader header = plain.with(plain.extension().withSpecial(kind));
    return of(ByteBuffer.wrap(header.withLength(ChunkHeader.EXTENDED_BYTES).bytes()));
  }

  /** As {@link #of(ByteBuffer)}, but refuses Blosc2. */
  public static Chunk blosc1(ByteBuffer chunk) {
    ByteSource bytes = ByteSource.of("a Blosc chunk", chunk);
    return blosc1(bytes, header(bytes, 0));
  }

  /** Takes exactly the bytes of a Blosc1 chunk, and the header that was read from them. */
  static Chunk blosc1(ByteSource bytes, ChunkHeader header) {
    return new Chunk(bytes, header.requireBlosc1(bytes.size()), ChunkContext.NONE);
  }

  private static ChunkHeader header(ByteSource source, long offset) {
    long rest = offset < 0 ? 0 : Math.max(0, source.size() - offset);
    if (rest < ChunkHeader.BYTES) {
      throw Damage.in(ChunkHeader.FORMAT, "a chunk of " + rest + " bytes has no whole header");
    }
    ByteBuffer head = source.read(offset, (int) Math.min(rest, ChunkHeader.EXTENDED_BYTES));
    return ChunkHeader.parse(head.order(ByteOrder.LITTLE_ENDIAN));
  }

  /** The decoded bytes. */
  public int size() {
    return header.size();
  }

  /** The stored bytes. */
  public int length() {
    return header.length();
  }

  /** The width that the filters work by. */
  public int typeSize() {
    return header.typeSize();
  }

  /** Whether a codec was used. If not, the chunk tells little of its writer's settings. */
  boolean isCompressed() {
    return table != null;
  }

  /** The codec and filters, for people. */
  public String description() {
    return header.description();
  }

  /** The number of blocks. Unless {@link #isCompressed}, they are not the writer's. */
  public int blocks() {
    return table != null ? header.blocks() : size() == 0 ? 0 : (size() - 1) / blockSize + 1;
  }

  /** The decoded size of a block. */
  public int blockBytes(int block) {
    return edges != null
        ? edges[block + 1] - edges[block]
        : Math.min(blockSize, size() - block * blockSize);
  }

  /**
   * Gives a sink the decoded bytes from {@code from} up to {@code to}, with their offsets in the
   * chunk's. Decodes only the blocks that hold them.
   */
  public void decodeRange(int from, int to, Scratch scratch, Pieces.Sink sink) {
    Objects.checkFromToIndex(from, to, size());
    for (int at = from; at < to; ) {
      int found = edges != null ? Arrays.binarySearch(edges, at) : at / blockSize;
      int block = found >= 0 ? found : -found - 2;
      int start = edges != null ? edges[block] : block * blockSize;
      int end = Math.min(to - start, blockBytes(block));
      decode(block, at - start, end, scratch, (offset, run) -> sink.accept(start + offset, run));
      at = start + end;
    }
  }

  /** Gives a sink the decoded bytes of a block from {@code from} up to {@code to}. */
  public void decode(int block, int from, int to, Scratch scratch, Pieces.Sink sink) {
    if (table == null) {
      copy(block, from, to, scratch, sink);
      return;
    }
    // The first block is fetched first, as it passes through the same buffers.
    ByteBuffer first = block > 0 && filters.needFirstBlock() ? FirstBlock.of(this, scratch) : null;
    filters.undo(
        table.decompress(block, blockBytes(block), scratch), first, from, to, scratch, sink);
  }

  private void copy(int block, int from, int to, Scratch scratch, Pieces.Sink sink) {
    for (int at = from; at < to; at += STORED_RUN_BYTES) {
      ByteBuffer run = scratch.direct(Buffers.DECODED, Math.min(STORED_RUN_BYTES, to - at));
      long offset = (long) block * blockSize + at;
      if (special != null) {
        special.read(offset, run);
      } else {
        bytes.read(header.headerBytes() + offset, run);
      }
      sink.accept(at, run.rewind());
    }
  }
}
