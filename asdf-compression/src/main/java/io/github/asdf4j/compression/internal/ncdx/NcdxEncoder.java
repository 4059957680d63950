package io.github.asdf4j.compression.internal.ncdx;

import io.github.asdf4j.Datatype;
import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.compression.internal.common.Elements;
import io.github.asdf4j.compression.internal.numcodecs.EncoderChain;
import io.github.asdf4j.compression.internal.numcodecs.Zfpy;
import io.github.asdf4j.compression.spi.ChunkFormat;
import io.github.asdf4j.internal.plugin.BlockEncoder;
import io.github.asdf4j.internal.plugin.BlockWriter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;

/** Writes a payload in one pass: the header, the chunks, then the index. */
public final class NcdxEncoder implements BlockEncoder {
  /** Bounds the memory that holds the index until the end. */
  private static final int MAX_CHUNKS = 1 << 23;

  private final EncoderChain chain;
  private final long[] tile;
  private final long chunkBytes;
  private final int typeSize;
  private final boolean isZfp;

  NcdxEncoder(List<Map<String, Object>> configs, long[] tile, long chunkBytes) {
    if (configs.stream().skip(1).anyMatch(config -> Zfpy.ID.equals(config.get("id")))) {
      throw new IllegalArgumentException("in ncdx, zfpy can only be the first codec");
    }
    this.chain = new EncoderChain(configs);
    this.tile = tile.clone();
    this.chunkBytes = chunkBytes;
    this.isZfp = !configs.isEmpty() && Zfpy.ID.equals(configs.get(0).get("id"));
    this.typeSize =
        !configs.isEmpty() && configs.get(0).get("typesize") instanceof Integer width ? width : 0;
  }

  /** The codecs, which Zarr chunks share. */
  public EncoderChain chain() {
    return chain;
  }

  @Override
  public String label() {
    return NcdxCodec.LABEL;
  }

  @Override
  public boolean isLossy() {
    return chain.isLossy();
  }

  @Override
  public boolean needsShape() {
    return tile.length > 0 || chain.needsShape();
  }

  @Override
  public boolean suits(Datatype datatype, long[] shape) {
    if (isLossy() && !datatype.kind().isFloat()) {
      return false;
    }
    return datatype.size() == 0
        || chain.suits(
            ChunkFormat.of(
                dtype(datatype, ByteOrder.LITTLE_ENDIAN), isZfp ? ZfpTiling.folded(shape) : shape));
  }

  @Override
  public void write(BlockWriter block) {
    Tiling tiling = tiling(block);
    ByteBuffer header = new Header(tiling, chain.configs()).encode();
    ByteBuffer index = ByteBuffer.allocate((int) tiling.count() * Long.BYTES);
    block.write(Records.prefix(header));
    block.write(header);
    block.encode(
        tiling.grid(),
        (piece, plain, scratch) -> chain.encode(plain, tiling.chunk(piece), scratch),
        (piece, plain, encoded) -> {
          index.putLong(block.position());
          block.write(Records.prefix(encoded));
          block.write(encoded);
        });
    block.write(index.flip());
  }

  private Tiling tiling(BlockWriter block) {
    long[] shape = block.shape();
    ChunkFormat whole =
        Elements.parse(dtype(block.datatype(), block.order()), shape)
            .withTypeSize(typeSize > 0 ? typeSize : block.typeSize());
    Tiling tiling =
        isZfp
            ? ZfpTiling.of(whole, tile)
            : tile.length > 0 && tile.length <= shape.length
                ? Tiling.tiled(whole, tile)
                : Tiling.ofRuns(whole, chunkBytes);
    if (tiling.count() > MAX_CHUNKS) {
      throw new LimitExceededException(
          "an array would have "
              + tiling.count()
              + " chunks, and at most "
              + MAX_CHUNKS
              + " are written; choose larger ones");
    }
    return tiling;
  }

  private static String dtype(Datatype datatype, ByteOrder order) {
    Datatype.Kind kind = datatype.kind();
    String letter;
    if (kind.isInteger()) {
      letter = kind.isUnsigned() ? "u" : "i";
    } else if (kind.isComplex()) {
      letter = "c";
    } else if (kind.isFloat()) {
      letter = "f";
    } else {
      return kind == Datatype.Kind.BOOL8 ? "|b1" : "|V" + datatype.size();
    }
    String mark = datatype.size() == 1 ? "|" : order.equals(ByteOrder.BIG_ENDIAN) ? ">" : "<";
    return mark + letter + datatype.size();
  }
}
