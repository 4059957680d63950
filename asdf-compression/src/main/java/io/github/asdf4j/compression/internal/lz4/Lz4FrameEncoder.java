package io.github.asdf4j.compression.internal.lz4;

import io.github.asdf4j.compression.internal.common.Runs;
import io.github.asdf4j.internal.plugin.BlockEncoder;
import io.github.asdf4j.internal.plugin.BlockWriter;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import net.jpountz.xxhash.StreamingXXHash32;
import net.jpountz.xxhash.XXHashFactory;

/** One LZ4 frame of independent blocks, with a checksum of each and one of the content. */
record Lz4FrameEncoder(int level) implements BlockEncoder {
  // The magic, independent blocks and both checksums, at most 1 MiB a block, and the header's
  // check.
  private static final String HEADER = "04224D18" + "74" + "60" + "D9";
  private static final int BLOCK_BYTES = 1 << 20;
  private static final int STORED = 1 << 31;

  @Override
  public String label() {
    return Lz4FrameCodec.LABEL;
  }

  @Override
  public void write(BlockWriter block) {
    block.write(ByteBuffer.wrap(HexFormat.of().parseHex(HEADER)));
    XXHashFactory hashes = XXHashFactory.safeInstance();
    byte[] run = new byte[(int) Math.min(BLOCK_BYTES, block.size())];
    try (StreamingXXHash32 content = hashes.newStreamingHash32(0)) {
      block.encode(
          Runs.of(block, BLOCK_BYTES),
          (piece, plain, scratch) -> encode(plain.duplicate(), scratch),
          (piece, plain, encoded) -> {
            plain.get(plain.position(), run, 0, plain.remaining());
            content.update(run, 0, plain.remaining());
            int check =
                hashes.hash32().hash(encoded, Integer.BYTES, encoded.limit() - Integer.BYTES, 0);
            block.write(encoded);
            block.write(word(check));
          });
      block.write(word(0));
      block.write(word(content.getValue()));
    }
  }

  private static ByteBuffer word(int value) {
    return ByteBuffer.allocate(Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN).putInt(0, value);
  }

  private ByteBuffer encode(ByteBuffer plain, Scratch scratch) {
    ByteBuffer encoded = Lz4Block.encodeAfterWord(plain, level, scratch);
    int length = encoded.limit() - Integer.BYTES;
    return length < plain.remaining()
        ? encoded.putInt(0, length)
        : encoded.putInt(STORED | plain.remaining()).put(plain).flip();
  }
}
