package io.github.asdf4j.internal.layout;

import io.github.asdf4j.internal.plugin.BlockEncoder;
import io.github.asdf4j.internal.plugin.BlockWriter;
import io.github.asdf4j.spi.PieceGrid;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;
import java.util.zip.Adler32;
import java.util.zip.Deflater;

/** One zlib stream, made in parallel: each piece is deflated alone and ends on a whole byte. */
record ZlibEncoder(int level) implements BlockEncoder {
  private static final int PIECE_BYTES = 1 << 20;

  @Override
  public String label() {
    return ZlibCodec.LABEL;
  }

  @Override
  public void write(BlockWriter block) {
    PieceGrid grid = PieceGrid.regular(new long[] {block.size()}, new long[] {PIECE_BYTES});
    Adler32 checksum = new Adler32();
    block.write(ByteBuffer.wrap(new byte[] {0x78, (byte) 0x9C}));
    block.encode(
        grid,
        (piece, plain, scratch) -> deflate(plain, piece == grid.cells(0) - 1, scratch),
        (piece, plain, encoded) -> {
          checksum.update(plain);
          block.write(encoded);
        });
    block.write(ByteBuffer.allocate(4).putInt(0, (int) checksum.getValue()));
  }

  private ByteBuffer deflate(ByteBuffer plain, boolean last, Scratch scratch) {
    ByteBuffer encoded =
        scratch.direct(ZlibEncoder.class, plain.remaining() + plain.remaining() / 4 + 64L);
    Deflater deflater = new Deflater(level, true);
    try {
      deflater.setInput(plain);
      if (last) {
        deflater.finish();
      }
      do {
        deflater.deflate(encoded, last ? Deflater.NO_FLUSH : Deflater.SYNC_FLUSH);
      } while (last ? !deflater.finished() : !deflater.needsInput());
      return encoded.flip();
    } finally {
      deflater.end();
    }
  }
}
