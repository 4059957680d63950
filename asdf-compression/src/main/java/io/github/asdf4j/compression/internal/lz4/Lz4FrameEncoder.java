package io.github.asdf4j.compression.internal.lz4;

import io.github.asdf4j.compression.internal.common.Runs;
import io.github.asdf4j.internal.plugin.BlockEncoder;
import io.github.asdf4j.internal.plugin.BlockWriter;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;
import java.util.HexFormat;

/** One LZ4 frame of independent blocks. */
record Lz4FrameEncoder(int level) implements BlockEncoder {
  // The magic, independent blocks without checksums, at most 1 MiB each, and the header's check.
  private static final String HEADER = "04224D18" + "60" + "60" + "51";
  private static final int BLOCK_BYTES = 1 << 20;
  private static final int STORED = 1 << 31;

  @Override
  public String label() {
    return Lz4FrameCodec.LABEL;
  }

  @Override
  public void write(BlockWriter block) {
    block.write(ByteBuffer.wrap(HexFormat.of().parseHex(HEADER)));
    block.encode(
        Runs.of(block, BLOCK_BYTES),
        (piece, plain, scratch) -> encode(plain, scratch),
        (piece, plain, encoded) -> block.write(encoded));
    block.write(ByteBuffer.allocate(Integer.BYTES));
  }

  private ByteBuffer encode(ByteBuffer plain, Scratch scratch) {
    ByteBuffer encoded = Lz4Block.encodeAfterWord(plain, level, scratch);
    int length = encoded.limit() - Integer.BYTES;
    return length < plain.remaining()
        ? encoded.putInt(0, length)
        : encoded.putInt(STORED | plain.remaining()).put(plain).flip();
  }
}
