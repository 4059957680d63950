package io.github.asdf4j.compression.internal.zarr;

import io.github.asdf4j.Node;
import io.github.asdf4j.compression.internal.common.Damage;
import io.github.asdf4j.compression.internal.ncdx.Tiling;
import io.github.asdf4j.compression.spi.ChunkFormat;
import io.github.asdf4j.internal.array.Encoding;
import io.github.asdf4j.internal.array.TypeStrings;
import io.github.asdf4j.internal.tree.DatatypeNodes;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What both formats say about one array. */
final class Metadata {
  private static final int MAX_RANK = 64;

  final long[] shape;
  final Encoding encoding;
  final Layout layout;
  final @Nullable Object fillValue;
  final byte[] fill;
  final ChunkKeys keys;

  /** The {@code .zarray} that the array comes from; of format 3, only a dtype. May be empty. */
  final Map<String, @Nullable Object> zarray;

  /** The chunks that hold elements. */
  final Tiling pieces;

  /** What the codecs are given. */
  final ChunkFormat storedChunk;

  Metadata(
      long[] shape,
      Encoding encoding,
      Layout layout,
      @Nullable Object fillValue,
      ChunkKeys keys,
      Map<String, @Nullable Object> zarray) {
    if (layout.shape().length != axes(shape).length || shape.length > MAX_RANK) {
      throw Fields.damage(
          "the array has "
              + shape.length
              + " axes and its chunks have "
              + layout.shape().length
              + ", but they need the same number, at most "
              + MAX_RANK);
    }
    this.shape = shape;
    this.encoding = encoding;
    this.layout = layout;
    this.fillValue = fillValue;
    this.fill = FillValues.parse(fillValue, encoding);
    this.keys = keys;
    this.zarray = zarray;
    ChunkFormat whole = ChunkFormat.of(TypeStrings.spell(encoding), axes(shape));
    this.pieces = new Tiling(whole, layout.innermost().shape());
    this.storedChunk = whole.withShape(layout.innermost().storedShape());
  }

  /** An array without axes is stored as if it had one of length 1. */
  static long[] axes(long[] shape) {
    return shape.length == 0 ? new long[] {1} : shape;
  }

  /** Reads metadata, and reports numbers that describe no possible array as damage. */
  static Metadata checked(Supplier<Metadata> reader) {
    try {
      return reader.get();
    } catch (IllegalArgumentException | ArithmeticException e) {
      throw Fields.damage(Damage.printable(String.valueOf(e.getMessage())));
    }
  }

  /** The number of cells along each axis, when the array is cut into chunks of a shape. */
  private long[] cells(long[] chunk) {
    long[] cells = axes(shape).clone();
    Arrays.setAll(cells, axis -> cells[axis] == 0 ? 0 : (cells[axis] - 1) / chunk[axis] + 1);
    return cells;
  }

  /** The first element of a chunk that holds elements. */
  long[] corner(long piece) {
    long[] chunk = layout.innermost().shape();
    long[] corner = cells(chunk);
    long rest = piece;
    for (int axis = corner.length - 1; axis >= 0; axis--) {
      long count = corner[axis];
      corner[axis] = rest % count * chunk[axis];
      rest /= count;
    }
    return corner;
  }

  /** The number of the chunk that holds an element. */
  long pieceAt(long[] element) {
    long[] chunk = layout.innermost().shape();
    long[] cells = cells(chunk);
    long piece = 0;
    for (int axis = 0; axis < cells.length; axis++) {
      piece = piece * cells[axis] + element[axis] / chunk[axis];
    }
    return piece;
  }

  /** Whether each element is a date or a duration, and so may be NaT. */
  boolean isTimes() {
    return zarray.get("dtype") instanceof String dtype && Dtypes.hasTimes(dtype);
  }

  /** The datatype, byte order, shape and any mask, as an ndarray has them. */
  Node description() {
    Node description =
        Node.of(
            Map.of(
                "datatype",
                DatatypeNodes.describe(encoding, true),
                "byteorder",
                encoding.big() ? "big" : "little",
                "shape",
                shape));
    return isTimes() ? description.with("/mask", Long.MIN_VALUE) : description;
  }

  /** The name of the file that holds an element. */
  String key(long[] element) {
    long[] cell = new long[shape.length];
    Arrays.setAll(cell, axis -> element[axis] / layout.shape()[axis]);
    return keys.of(cell);
  }
}
