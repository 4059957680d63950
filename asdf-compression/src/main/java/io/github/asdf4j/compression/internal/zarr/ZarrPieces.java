package io.github.asdf4j.compression.internal.zarr;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.compression.internal.numcodecs.DecoderChain;
import io.github.asdf4j.compression.spi.ChunkFormat;
import io.github.asdf4j.internal.text.Faults;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.PieceGrid;
import io.github.asdf4j.spi.Pieces;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The chunks of one array as pieces: in C order, and clipped at the array's edges. */
final class ZarrPieces implements Pieces {
  private static final int FILL_RUN_BYTES = 64 << 10;

  private enum Buffer {
    STORED,
    PIECE
  }

  /** Made late, so that an array can be described even if its codec is missing. */
  private record Decoders(DecoderChain chain, @Nullable Shards shards) {}

  private final Metadata array;
  private final Layout layout;
  private final ChunkStore store;
  private final PieceGrid grid;
  private final int itemSize;
  private volatile @Nullable Decoders decoders;

  ZarrPieces(Metadata array, ChunkStore store) {
    this.array = array;
    this.layout = array.layout.innermost();
    this.store = store;
    this.grid = array.pieces.grid();
    this.itemSize = array.encoding.datatype().size();
  }

  Metadata metadata() {
    return array;
  }

  @Override
  public PieceGrid grid() {
    return grid;
  }

  @Override
  public String description() {
    return "zarr "
        + DecoderChain.describe(layout.codecs())
        + ", chunks "
        + spelled(layout.shape())
        + (array.layout.shard() == null ? "" : ", shards " + spelled(array.layout.shape()));
  }

  static String spelled(long[] shape) {
    return Arrays.stream(shape).mapToObj(Long::toString).collect(Collectors.joining("x"));
  }

  private Decoders decoders() {
    Decoders made = decoders;
    if (made == null) {
      try {
        made =
            new Decoders(
                new DecoderChain(layout.codecs()),
                array.layout.shard() == null ? null : new Shards(array.layout, array.storedChunk));
      } catch (IllegalArgumentException | ArithmeticException e) {
        throw Fields.damage("a shard has too many chunks");
      }
      decoders = made;
    }
    return made;
  }

  @Override
  public void decode(long piece, long from, long to, Scratch scratch, Sink sink) {
    Decoders with = decoders();
    long[] corner = array.corner(piece);
    try (ByteSource stored = store.open(corner)) {
      ByteSource chunk =
          stored == null || with.shards == null
              ? stored
              : with.shards.find(stored, corner, scratch);
      if (chunk == null) {
        fill(from, to, scratch, sink);
      } else {
        ChunkFormat clipped = array.pieces.chunk(piece);
        decode(with.chain, load(chunk, scratch), clipped, (int) from, (int) to, scratch, sink);
      }
    } catch (AsdfException e) {
      throw Faults.at(e, "chunk " + array.key(corner));
    }
  }

  static ByteBuffer load(ByteSource source, Scratch scratch) {
    ByteBuffer bytes = scratch.direct(Buffer.STORED, source.size());
    source.read(0, bytes);
    return bytes.flip();
  }

  private void decode(
      DecoderChain chain,
      ByteBuffer stored,
      ChunkFormat clipped,
      int from,
      int to,
      Scratch scratch,
      Sink sink) {
    long[] extents = clipped.shape();
    long[] packed = Box.strides(extents, itemSize);
    long[] strides = Box.strides(layout.shape(), layout.order(), itemSize);
    if (Arrays.equals(packed, strides)) {
      // The piece is the start of the chunk, so only an overhang on the first axis must go.
      chain.decode(
          stored,
          array.storedChunk,
          from,
          to,
          scratch,
          (offset, run) -> {
            int length = (int) Math.min(run.remaining(), to - offset);
            if (length > 0) {
              sink.accept(offset, run.slice(run.position(), length));
            }
          });
      return;
    }
    ByteBuffer whole = chain.decodeWhole(stored, array.storedChunk, scratch);
    ByteBuffer result = scratch.direct(Buffer.PIECE, clipped.size());
    new Box(extents, strides, packed, itemSize).copy(whole, result);
    sink.accept(0, result);
  }

  private void fill(long from, long to, Scratch scratch, Sink sink) {
    long start = from - from % itemSize;
    long items = (Math.min(FILL_RUN_BYTES, to - start) - 1) / itemSize + 1;
    ByteBuffer run = scratch.direct(Buffer.PIECE, items * itemSize);
    FillValues.repeat(array.fill, itemSize, run);
    for (long at = start; at < to; at += run.limit()) {
      sink.accept(at, run.slice(0, (int) Math.min(run.limit(), to - at)));
    }
  }
}
