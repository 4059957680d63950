package io.github.asdf4j.compression.internal.zarr;

import io.github.asdf4j.Datatype;
import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.compression.internal.ncdx.Tiling;
import io.github.asdf4j.compression.internal.numcodecs.EncoderChain;
import io.github.asdf4j.compression.spi.ChunkFormat;
import io.github.asdf4j.internal.array.Encoding;
import io.github.asdf4j.internal.array.StridedArray;
import io.github.asdf4j.internal.array.TypeStrings;
import io.github.asdf4j.internal.plugin.BlockWriter;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns the pieces of one array into stored chunks. Serves many threads. */
final class ChunkEncoder implements BlockWriter.PieceEncoder {
  private static final int MAX_CHUNKS = 1 << 23;

  private enum Buffer {
    PADDED
  }

  private final Metadata array;
  private final EncoderChain chain;
  private final int itemSize;

  /**
   * Plans the chunks of an array. One that comes from Zarr keeps its fill value and, unless a tile
   * fits it, its chunk shape.
   *
   * @param sparesFill whether to state no fill value unless the source chose one, since xarray
   *     takes that of format 2 for the mark of a missing value
   */
  ChunkEncoder(
      NdArray values, EncoderChain chain, long[] tile, ChunkKeys keys, boolean sparesFill) {
    Datatype type = values.datatype();
    if (type.size() == 0) {
      throw new MismatchException("Zarr cannot hold elements of no bytes");
    }
    Encoding encoding = Encoding.of(type, false);
    long[] shape = values.shape();
    Metadata source = sourceOf(values);
    ChunkFormat whole = ChunkFormat.of(TypeStrings.spell(encoding), Metadata.axes(shape));
    long[] chunks =
        tile.length > 0 && tile.length <= shape.length
            ? Tiling.tiled(whole, tile).chunks()
            : source != null && source.shape.length == shape.length
                ? new Tiling(whole, source.layout.innermost().shape()).chunks()
                : chain.needsShape() ? ChunkShapes.cubes(whole) : ChunkShapes.evenRuns(whole);
    Layout layout = new Layout(chunks, Box.inOrder(chunks.length), chain.configs(), null);
    this.array =
        new Metadata(
            shape,
            encoding,
            layout,
            sparesFill && !choseFill(source) ? null : fillValue(type, source),
            keys,
            source == null ? Map.of() : source.zarray);
    this.chain = chain;
    this.itemSize = type.size();
    if (array.pieces.count() > MAX_CHUNKS) {
      throw new LimitExceededException(
          "an array would have "
              + array.pieces.count()
              + " chunks, and at most "
              + MAX_CHUNKS
              + " are written; choose larger ones");
    }
  }

  /** What an array was read from, if that is Zarr. */
  static @Nullable Metadata sourceOf(NdArray values) {
    return values.block().isEmpty()
            && ((StridedArray) values).origin().pieces() instanceof ZarrPieces zarr
            && zarr.metadata().encoding.datatype().equals(values.datatype())
        ? zarr.metadata()
        : null;
  }

  /** Format 3 must have a fill value, so a zero there is no choice. */
  private static boolean choseFill(@Nullable Metadata source) {
    return source != null
        && source.fillValue != null
        && (source.zarray.containsKey("fill_value")
            || !Arrays.equals(source.fill, new byte[source.fill.length]));
  }

  /** Only a value that both formats and YAML spell alike is inherited. */
  private static Object fillValue(Datatype type, @Nullable Metadata source) {
    Object value = source == null ? null : source.fillValue;
    if (Objects.equals(value, "NaT")) {
      return Long.MIN_VALUE;
    }
    boolean portable =
        type.kind().isInteger()
            ? Fields.isInteger(value)
            : type.kind().isFloat() && value != null && !value.toString().startsWith("0x");
    if (!portable || value == null) {
      return FillValues.zero(type);
    }
    return value instanceof Double number && !Double.isFinite(number) ? number.toString() : value;
  }

  Metadata metadata() {
    return array;
  }

  @Override
  public ByteBuffer encode(long piece, ByteBuffer plain, Scratch scratch) {
    ByteBuffer full = plain;
    if (plain.remaining() < array.storedChunk.size()) {
      long[] extents = array.pieces.chunk(piece).shape();
      long[] strides = Box.strides(array.layout.shape(), itemSize);
      full = scratch.direct(Buffer.PADDED, array.storedChunk.size());
      // A lossy codec would refuse a fill value of NaN, and spread a large one into the data.
      FillValues.repeat(chain.isLossy() ? first(plain) : array.fill, itemSize, full);
      new Box(extents, Box.strides(extents, itemSize), strides, itemSize).copy(plain, full);
    }
    return chain.encode(full, array.storedChunk, scratch);
  }

  private byte[] first(ByteBuffer plain) {
    byte[] element = new byte[itemSize];
    plain.get(0, element);
    return element;
  }

  /** Whether a piece holds only the fill value. */
  boolean isFill(ByteBuffer plain) {
    int rest = plain.remaining() - itemSize;
    return array.fillValue != null
        && Arrays.equals(first(plain), Arrays.copyOf(array.fill, itemSize))
        && plain.slice(0, rest).equals(plain.slice(itemSize, rest));
  }
}
