package io.github.asdf4j.compression.internal.ncdx;

import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.compression.internal.common.Damage;
import io.github.asdf4j.compression.internal.numcodecs.DecoderChain;
import io.github.asdf4j.internal.concurrent.PooledScratch;
import io.github.asdf4j.internal.pieces.Shuffled;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.PieceGrid;
import io.github.asdf4j.spi.Pieces;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The chunks of one payload, each found through the index and checked by its CRC. */
final class NcdxPieces implements Pieces, Shuffled {
  private final ByteSource payload;
  private final Header header;
  private final PieceGrid grid;
  private final ChunkIndex index;
  private volatile @Nullable DecoderChain chain;

  NcdxPieces(ByteSource payload, long decodedSize) {
    if (payload.size() < Records.PREFIX_BYTES) {
      throw Damage.in(NcdxCodec.LABEL, "it ends before its header");
    }
    long size = Integer.toUnsignedLong(payload.read(0, Integer.BYTES).getInt());
    long most = Math.min(Header.MAX_BYTES, payload.size() - Records.PREFIX_BYTES);
    if (size > most) {
      throw Damage.in(
          NcdxCodec.LABEL, "the header claims " + size + " bytes, and can have at most " + most);
    }
    int end = Records.PREFIX_BYTES + (int) size;
    this.payload = payload;
    this.header = Header.parse(Records.body(payload.read(0, end), -1));
    Damage.checkSize(NcdxCodec.LABEL, header.tiling().whole().size(), decodedSize);
    this.grid = header.tiling().grid();
    this.index = new ChunkIndex(payload, header.tiling().count(), end);
  }

  /** Made late, so that a block can be described even if its codec is missing. */
  private DecoderChain chain() {
    DecoderChain made = chain;
    if (made == null) {
      made = new DecoderChain(header.codecs());
      chain = made;
    }
    return made;
  }

  @Override
  public PieceGrid grid() {
    return grid;
  }

  @Override
  public String description() {
    String codecs = "ncdx " + DecoderChain.describe(header.codecs());
    return grid.rank() == 1
        ? codecs
        : Arrays.stream(header.tiling().chunks())
            .mapToObj(Long::toString)
            .collect(Collectors.joining("x", codecs + ", tiles ", ""));
  }

  @Override
  public boolean checksItself() {
    return true;
  }

  @Override
  public int typeSize() {
    if (grid.size() == 0) {
      return 0;
    }
    try (PooledScratch scratch = PooledScratch.borrow(ReadOptions.defaults())) {
      return chain().typeSize(body(0, scratch));
    }
  }

  @Override
  public void decode(long piece, long from, long to, Scratch scratch, Sink sink) {
    chain()
        .decode(
            body(piece, scratch),
            header.tiling().chunk(piece),
            (int) from,
            (int) to,
            scratch,
            sink);
  }

  private ByteBuffer body(long chunk, Scratch scratch) {
    ChunkIndex.Span span = index.record(chunk);
    ByteBuffer record = scratch.direct(NcdxPieces.class, span.size());
    payload.read(span.start(), record);
    return Records.body(record.flip(), chunk);
  }
}
