package io.github.asdf4j.internal.array;

import io.github.asdf4j.ArrayCursor;
import io.github.asdf4j.Block;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.Datatype.Kind;
import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.Slice;
import io.github.asdf4j.internal.io.Memory;
import io.github.asdf4j.internal.io.PendingChecks;
import io.github.asdf4j.internal.pieces.ContainerStorage;
import io.github.asdf4j.internal.pieces.PlainPieces;
import io.github.asdf4j.internal.pieces.ProducedPieces;
import io.github.asdf4j.internal.pieces.Region;
import io.github.asdf4j.internal.pieces.Scheduler;
import io.github.asdf4j.internal.pieces.Target;
import io.github.asdf4j.internal.text.Suggestions;
import io.github.asdf4j.spi.Pieces;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The one array type: a strided view of pieces, whatever stores them. */
public final class StridedArray implements NdArray {
  final Origin origin;
  final View view;
  final Encoding encoding;
  private final @Nullable Supplier<StridedArray> mask;
  private final @Nullable Object fill;

  public StridedArray(Origin origin, View view, Encoding encoding) {
    this(origin, view, encoding, null, null);
  }

  private StridedArray(
      Origin origin,
      View view,
      Encoding encoding,
      @Nullable Supplier<StridedArray> mask,
      @Nullable Object fill) {
    this.origin = origin;
    this.view = view;
    this.encoding = encoding;
    this.mask = mask;
    this.fill = fill;
  }

  /** An array of little-endian elements in C order. */
  public static StridedArray packed(Origin origin, Datatype datatype, long[] shape) {
    View view = new View(0, shape, View.packedStrides(shape, datatype.size()), datatype.size());
    return new StridedArray(origin, view, Encoding.of(datatype, false));
  }

  /** All the decoded bytes of some pieces. Its failures name no place. */
  public static StridedArray ofBytes(Pieces pieces, ReadOptions options) {
    return ofBytes(Origin.of(pieces, options));
  }

  public static StridedArray ofBytes(Origin origin) {
    return packed(origin, Encoding.BYTES.datatype(), new long[] {origin.storage().decodedSize()});
  }

  public Origin origin() {
    return origin;
  }

  public View view() {
    return view;
  }

  public Encoding encoding() {
    return encoding;
  }

  /** Where the values lie in the container around their file, such as a FITS unit. */
  public Optional<String> placeInContainer() {
    return origin.storage() instanceof ContainerStorage storage
        ? Optional.of(storage.place())
        : Optional.empty();
  }

  public boolean isFilled() {
    return fill != null;
  }

  /** Whether the elements, in C order, are all the bytes of the storage. */
  public boolean isWhole() {
    return view.offset == 0
        && view.isPacked()
        && size() * view.itemSize == origin.storage().decodedSize();
  }

  /**
   * A number of rows that no piece lies wholly within, so that reading over a gap of that many
   * decodes nothing more. {@code Long.MAX_VALUE} for a producer, which may count on giving them
   * all.
   */
  public long rowsWorthSkipping() {
    Pieces pieces = origin.pieces();
    if (pieces instanceof ProducedPieces) {
      return Long.MAX_VALUE;
    }
    long slabBytes = pieces.grid().size() / Math.max(1, pieces.grid().cells(0));
    return Math.max(1, slabBytes / Math.max(1, Math.abs(view.strides[0])) / 2);
  }

  /** Checks the checksums of the blocks that the values come from. */
  public void verify() {
    origin.locating(origin.storage()::verify);
    if (mask != null) {
      mask.get().verify();
    }
  }

  @Override
  public StridedArray withMask(NdArray missing) {
    if (missing.datatype().kind() != Kind.BOOL8 || mask != null) {
      throw new IllegalArgumentException(
          mask != null
              ? "the array has a mask already, or is filled"
              : "a mask must be bool8, not " + missing.datatype());
    }
    StridedArray flags = (StridedArray) missing;
    flags.check(Destination.BOOLEANS);
    try {
      StridedArray spread =
          Masks.broadcast(
              flags.isFilled() ? JavaArrays.ofBooleans(flags.readBooleans(), flags.shape()) : flags,
              this);
      return withMask(() -> spread);
    } catch (DamagedFileException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }

  Origin originFor(Pieces pieces) {
    return new Origin(
        () -> pieces, origin.file(), origin.pointer(), origin.part(), origin.options());
  }

  public StridedArray withMask(Supplier<StridedArray> missing) {
    return new StridedArray(origin, view, encoding, missing, null);
  }

  @Override
  public long[] shape() {
    return view.shape.clone();
  }

  @Override
  public long size() {
    return view.size();
  }

  @Override
  public Datatype datatype() {
    return encoding.datatype();
  }

  @Override
  public Optional<Block> block() {
    return origin.storage() instanceof Block block ? Optional.of(block) : Optional.empty();
  }

  @Override
  public StridedArray slice(String slices) {
    return slice(AxisSlice.parse(slices, view.shape.length));
  }

  @Override
  public StridedArray slice(Slice... slices) {
    return slice(Arrays.stream(slices).map(AxisSlice.class::cast).toList());
  }

  private StridedArray slice(List<AxisSlice> slices) {
    try {
      return derive(view.slice(slices), encoding, missing -> missing.slice(slices));
    } catch (MismatchException e) {
      throw origin.named(e);
    }
  }

  private StridedArray derive(View newView, Encoding newEncoding, UnaryOperator<View> maskChange) {
    Supplier<StridedArray> whole = mask;
    Supplier<StridedArray> derived =
        whole == null
            ? null
            : () -> {
              StridedArray missing = whole.get();
              return new StridedArray(
                  missing.origin, maskChange.apply(missing.view), missing.encoding);
            };
    return new StridedArray(origin, newView, newEncoding, derived, fill);
  }

  @Override
  public StridedArray field(String name) {
    List<Datatype.Field> fields = datatype().fields();
    Encoding.Place place = encoding.places().get(name);
    if (place != null) {
      long[] inner = fields.get(place.index()).shape();
      int size = fields.get(place.index()).datatype().size();
      try {
        return derive(
            view.within(place.offset(), inner, View.packedStrides(inner, size), size),
            encoding.fields().get(place.index()),
            missing -> missing.within(0, inner, new long[inner.length], 1));
      } catch (ArithmeticException e) {
        throw origin.named(new DamagedFileException("the field " + name + " is too large", e));
      }
    }
    List<String> names = fields.stream().map(Datatype.Field::name).toList();
    throw origin.named(
        new MismatchException(
            "there is no field '"
                + name
                + "' in this "
                + datatype()
                + " array"
                + Suggestions.hint(name, names)));
  }

  @Override
  public StridedArray asSigned() {
    return datatype().kind().isUnsigned() ? as(datatype().kind().name().substring(1)) : this;
  }

  @Override
  public StridedArray asUnsigned() {
    Kind kind = datatype().kind();
    return kind.isInteger() && !kind.isUnsigned() ? as("U" + kind.name()) : this;
  }

  private StridedArray as(String kind) {
    Encoding other = Encoding.of(Datatype.of(Kind.valueOf(kind)), encoding.big());
    return new StridedArray(origin, view, other, mask, fill);
  }

  @Override
  public boolean hasMask() {
    return mask != null && fill == null;
  }

  @Override
  public StridedArray mask() {
    return mask == null || fill != null ? Masks.none(this) : mask.get();
  }

  @Override
  public StridedArray unmasked() {
    return hasMask() ? new StridedArray(origin, view, encoding) : this;
  }

  @Override
  public StridedArray filled(Object value) {
    return hasMask()
        ? new StridedArray(origin, view, encoding, mask, Objects.requireNonNull(value))
        : this;
  }

  @Override
  public byte[] readBytes() {
    return readAll(Destination.BYTES, byte[]::new);
  }

  @Override
  public short[] readShorts() {
    return readAll(Destination.SHORTS, short[]::new);
  }

  @Override
  public int[] readInts() {
    return readAll(Destination.INTS, int[]::new);
  }

  @Override
  public long[] readLongs() {
    return readAll(Destination.LONGS, long[]::new);
  }

  @Override
  public float[] readFloats() {
    return readAll(Destination.FLOATS, float[]::new);
  }

  @Override
  public double[] readDoubles() {
    return readAll(Destination.DOUBLES, double[]::new);
  }

  @Override
  public double[] readComplex() {
    return readAll(Destination.COMPLEX, double[]::new);
  }

  @Override
  public boolean[] readBooleans() {
    return readAll(Destination.BOOLEANS, boolean[]::new);
  }

  @Override
  public String[] readStrings() {
    return readAll(Destination.STRINGS, String[]::new);
  }

  @Override
  public void read(long start, byte[] into) {
    read(start, into.length, Destination.BYTES, into);
  }

  @Override
  public void read(long start, short[] into) {
    read(start, into.length, Destination.SHORTS, into);
  }

  @Override
  public void read(long start, int[] into) {
    read(start, into.length, Destination.INTS, into);
  }

  @Override
  public void read(long start, long[] into) {
    read(start, into.length, Destination.LONGS, into);
  }

  @Override
  public void read(long start, float[] into) {
    read(start, into.length, Destination.FLOATS, into);
  }

  @Override
  public void read(long start, double[] into) {
    read(start, into.length, Destination.DOUBLES, into);
  }

  @Override
  public void read(long start, boolean[] into) {
    read(start, into.length, Destination.BOOLEANS, into);
  }

  @Override
  public void read(long start, String[] into) {
    read(start, into.length, Destination.STRINGS, into);
  }

  @Override
  public void read(long start, ByteBuffer into) {
    int size = view.itemSize;
    if (size == 0 ? into.hasRemaining() : into.remaining() % size != 0) {
      throw new IllegalArgumentException(
          into.remaining() + " bytes are not a whole number of " + datatype() + " elements");
    }
    int count = size == 0 ? 0 : into.remaining() / size;
    if (count > 0
        && mask == null
        && view.isPacked()
        && encoding.isLittleEndian()
        && origin.pieces() instanceof PlainPieces plain
        && plain.isInMemory()) {
      Objects.checkFromIndexSize(start, count, size());
      plain.bytes().read(view.offset + start * size, into);
    } else {
      read(start, count, Destination.RAW, into);
    }
    into.position(into.limit());
  }

  @Override
  public ArrayCursor cursor() {
    check(Destination.RAW);
    return new WindowCursor(this);
  }

  private <T> T readAll(Destination destination, IntFunction<T> maker) {
    check(destination);
    if (size() > 0) {
      // The codec checks the size that the file claims before we allocate it.
      origin.pieces();
    }
    T values;
    try {
      values = Memory.allocate(destination == Destination.COMPLEX ? 2 * size() : size(), maker);
    } catch (LimitExceededException e) {
      throw origin.named(e);
    }
    read(0, (int) size(), destination, values);
    return values;
  }

  private void read(long start, int count, Destination destination, Object into) {
    check(destination);
    Objects.checkFromIndexSize(start, count, size());
    Filler filler = filler(destination, into, 0);
    int threads = origin.options().threads();
    copy(start, count, destination.target(into, 0, encoding), threads);
    if (filler != null) {
      filler.apply(readMissing(start, count, threads), 0, count);
    }
  }

  void check(Destination destination) {
    try {
      destination.check(datatype());
      if (hasMask()) {
        throw new MismatchException(
            "the array has a mask; choose filled(value) or unmasked() before reading");
      }
    } catch (MismatchException e) {
      throw origin.named(e);
    }
  }

  @Nullable Filler filler(Destination destination, Object into, int base) {
    try {
      return fill == null ? null : new Filler(fill, datatype(), destination, into, base);
    } catch (MismatchException e) {
      throw origin.named(e);
    }
  }

  /** Which elements of a range are to be filled; empty if this is not a filled view. */
  boolean[] readMissing(long start, int count, int threads) {
    if (mask == null) {
      return new boolean[0];
    }
    boolean[] missing = Memory.allocate(count, boolean[]::new);
    StridedArray flags = mask.get();
    flags.copy(start, count, Destination.BOOLEANS.target(missing, 0, flags.encoding), threads);
    return missing;
  }

  /** Copies stored values, whatever the mask says. */
  void copy(long start, int count, Target target, int threads) {
    if (count == 0) {
      return;
    } else if (view.itemSize == 0) {
      target.put(ByteBuffer.allocate(0), 0, 0, count, 0, 1);
      return;
    }
    List<Region> regions = view.regions(start, count);
    PendingChecks.forRead(
        () ->
            origin.read(
                count == size() && isWhole(),
                view.isPacked(),
                pieces ->
                    Scheduler.read(
                        pieces, regions, view.itemSize, target, origin.options(), threads)));
  }

  @Override
  public String toString() {
    return datatype() + " " + Arrays.toString(view.shape);
  }
}
