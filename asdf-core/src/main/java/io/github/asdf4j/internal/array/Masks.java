package io.github.asdf4j.internal.array;

import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.Datatype.Kind;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.internal.pieces.ComputedPieces;
import io.github.asdf4j.internal.pieces.Storage;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.PieceGrid;
import io.github.asdf4j.spi.Pieces;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Turns each form of mask into a boolean array of the masked array's shape. */
public final class Masks {
  private static final Datatype BOOL = Datatype.of(Kind.BOOL8);

  private Masks() {}

  /** A mask that hides nothing. */
  static StridedArray none(StridedArray values) {
    Pieces zero = Pieces.plain(ByteSource.of("mask", ByteBuffer.allocate(1)));
    return broadcast(StridedArray.packed(values.originFor(zero), BOOL, new long[0]), values);
  }

  /** Repeats a mask over an array's shape, aligning the last axes. */
  public static StridedArray broadcast(StridedArray given, StridedArray values) {
    if (given.datatype().kind().isString() || given.datatype().kind() == Kind.RECORD) {
      throw given.origin.named(
          new UnsupportedFeatureException(
              "a mask of type " + given.datatype() + " is not supported"));
    }
    StridedArray mask = given.datatype().equals(BOOL) ? given : compare(given, 0L, false);
    long[] shape = values.view.shape;
    long[] own = mask.view.shape;
    long[] strides = new long[shape.length];
    boolean fits = own.length <= shape.length;
    for (int axis = 0; fits && axis < own.length; axis++) {
      int aligned = axis + shape.length - own.length;
      fits = own[axis] == 1 || own[axis] == shape[aligned];
      strides[aligned] = own[axis] == 1 ? 0 : mask.view.strides[axis];
    }
    if (!fits && mask.size() == values.size() && mask.view.isPacked()) {
      // Python takes any mask with as many elements as the array.
      strides = View.packedStrides(shape, 1);
    } else if (!fits) {
      throw values.origin.named(
          new DamagedFileException(
              "a mask of shape "
                  + Arrays.toString(own)
                  + " does not fit the shape "
                  + Arrays.toString(shape)));
    }
    return new StridedArray(
        mask.origin, new View(mask.view.offset, shape, strides, 1), mask.encoding);
  }

  /** True where the array holds a value, as its own type spells it. NaN matches every NaN. */
  public static StridedArray whereEqual(StridedArray values, Object value) {
    return compare(values, value, true);
  }

  /** Whether an array has a mask that is computed from values, as that of NaT is. */
  public static boolean goesByValue(StridedArray array) {
    return array.hasMask() && array.mask().origin.storage() instanceof Comparison;
  }

  /** True where an array has its own mask or a further one. It is built in memory. */
  public static StridedArray joined(StridedArray masked, StridedArray further) {
    boolean[] own = masked.mask().readBooleans();
    boolean[] more = further.readBooleans();
    ByteBuffer either = ByteBuffer.allocate(own.length);
    for (int i = 0; i < own.length; i++) {
      either.put(i, (byte) (own[i] || more[i] ? 1 : 0));
    }
    Pieces flags = Pieces.plain(ByteSource.of("mask", either));
    return StridedArray.packed(masked.originFor(flags), BOOL, masked.view.shape);
  }

  private static StridedArray compare(StridedArray values, Object value, boolean equal) {
    Datatype datatype = values.datatype();
    ByteBuffer wanted = ByteBuffer.allocate(16).order(ByteOrder.LITTLE_ENDIAN);
    if (datatype.kind().isString() || !Elements.put(value, datatype, wanted)) {
      return none(values);
    }
    // Failures of the values name their array already.
    Storage comparison = new Comparison(values, wanted, equal);
    return StridedArray.packed(
        new Origin(comparison, "", values.origin.options()), BOOL, values.view.shape);
  }

  private record Comparison(StridedArray values, ByteBuffer wanted, boolean equal)
      implements ComputedPieces, Storage {
    private static final int PIECE_BYTES = 4 << 20;
    private static final Object VALUES = new Object();

    @Override
    public Pieces pieces() {
      return this;
    }

    @Override
    public void verify() {
      values.verify();
    }

    private long piecePlaces() {
      return PIECE_BYTES / values.datatype().size();
    }

    @Override
    public PieceGrid grid() {
      return PieceGrid.regular(new long[] {values.size()}, new long[] {piecePlaces()});
    }

    @Override
    public String description() {
      return "mask";
    }

    @Override
    public void decode(long piece, long from, long to, Scratch scratch, Sink sink) {
      int count = (int) (to - from);
      int size = values.datatype().size();
      ByteBuffer bytes = scratch.heap(VALUES, (long) count * size);
      values.copy(
          piece * piecePlaces() + from,
          count,
          Destination.RAW.target(bytes, 0, values.encoding),
          1);
      ByteBuffer flags = scratch.heap(Comparison.class, count);
      for (int i = 0; i < count; i++) {
        flags.put(i, (byte) (matches(bytes, i * size) == equal ? 1 : 0));
      }
      sink.accept(from, flags);
    }

    private boolean matches(ByteBuffer bytes, int at) {
      Kind kind = values.datatype().kind();
      if (kind.isComplex()) {
        int half = values.datatype().size() / 2;
        Kind part = Elements.partOf(kind);
        return same(part, bytes, at, 0) && same(part, bytes, at + half, half);
      }
      return kind.isFloat()
          ? same(kind, bytes, at, 0)
          : Elements.getInteger(kind, bytes, at) == Elements.getInteger(kind, wanted, 0);
    }

    private boolean same(Kind kind, ByteBuffer bytes, int at, int wantedAt) {
      double a = Elements.getReal(kind, bytes, at);
      double b = Elements.getReal(kind, wanted, wantedAt);
      return a == b || (Double.isNaN(a) && Double.isNaN(b));
    }
  }
}
