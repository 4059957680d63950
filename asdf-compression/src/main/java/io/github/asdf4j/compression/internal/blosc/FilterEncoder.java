package io.github.asdf4j.compression.internal.blosc;

import io.github.asdf4j.compression.internal.common.Buffers;
import io.github.asdf4j.compression.internal.shuffle.Shuffler;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Applies the filters that a header lists, block by block. */
final class FilterEncoder {
  private FilterEncoder() {}

  /**
   * Returns the filtered bytes of one block, and leaves the plain ones alone.
   *
   * @param plain whole blocks; with the delta filter, the whole chunk
   */
  static ByteBuffer apply(ChunkHeader header, ByteBuffer plain, int start, Scratch scratch) {
    int size = Math.min(header.blockSize(), plain.limit() - start);
    int width = header.typeSize();
    ByteBuffer block = plain.slice(start, size).order(ByteOrder.LITTLE_ENDIAN);
    int step = 0;
    for (Filter filter : header.extension().filters()) {
      if (filter.id() == Filter.SHUFFLE && width == 1) {
        continue;
      }
      ByteBuffer coded =
          scratch.direct(step++ % 2 == 0 ? Buffers.SHUFFLED : FilterEncoder.class, size);
      switch (filter.id()) {
        case Filter.SHUFFLE -> Shuffler.of(scratch).bytes(block, width, coded);
        case Filter.BIT_SHUFFLE ->
            Shuffler.of(scratch).bits(block, width, header.bitShuffledElements(size), coded);
        case Filter.DELTA -> XorDelta.encode(block, start == 0 ? null : plain, width, coded);
        case Filter.BYTE_DELTA -> ByteDelta.encode(block, filter.width(width), coded);
        case Filter.TRUNC_PREC, Filter.INT_TRUNC -> Truncation.apply(filter, block, width, coded);
        default -> throw filter.unsupported();
      }
      block = coded;
    }
    return block;
  }
}
