package io.github.asdf4j.convert.internal.npy;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.Limit;
import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.internal.array.Encoding;
import io.github.asdf4j.internal.array.Origin;
import io.github.asdf4j.internal.array.StridedArray;
import io.github.asdf4j.internal.array.View;
import io.github.asdf4j.internal.pieces.PlainPieces;
import io.github.asdf4j.internal.text.Faults;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Pieces;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Views a {@code .npy} file as an array. Only the header is read until values are asked for. */
public final class NpyReader {
  private static final int RUN_BYTES = 4 << 20;

  /** Room for the most fields that a record may have. */
  private static final int MAX_HEADER_BYTES = 16 << 20;

  private NpyReader() {}

  /** The array of a file or, if its records hold times, their table, which adds to the remarks. */
  public static Node view(ByteSource source, ReadOptions options, List<String> remarks) {
    NpyArray array = named(source, () -> parse(source, source, false, options));
    remarks.addAll(array.assumptions("data"));
    return named(source, () -> array.node("data", null));
  }

  /** An array among others, which may be a column of times. Its header comes from {@code head}. */
  static NpyArray member(ByteSource head, ByteSource source, ReadOptions options) {
    return named(source, () -> parse(head, source, true, options));
  }

  private static <T> T named(ByteSource source, Supplier<T> parser) {
    try {
      return parser.get();
    } catch (AsdfException e) {
      throw Faults.at(e, source.name());
    } catch (ArithmeticException | IllegalArgumentException e) {
      throw new DamagedFileException(
          source.name() + ": the .npy header describes an impossible array: " + e.getMessage(), e);
    }
  }

  private static NpyArray parse(
      ByteSource source, ByteSource whole, boolean isMember, ReadOptions options) {
    int magic = NpyHeader.MAGIC.length;
    int longestPrefix = magic + 2 + Integer.BYTES;
    if (source.size() < longestPrefix
        || !source.read(0, magic).equals(ByteBuffer.wrap(NpyHeader.MAGIC))) {
      throw new DamagedFileException("this is not a NumPy .npy file");
    }
    ByteBuffer prefix =
        source.read(0, longestPrefix).order(ByteOrder.LITTLE_ENDIAN).position(magic);
    int major = Byte.toUnsignedInt(prefix.get());
    int minor = Byte.toUnsignedInt(prefix.get());
    if (major < 1 || major > 3 || minor != 0) {
      throw new UnsupportedFeatureException(
          ".npy version " + major + "." + minor + " is not supported; 1.0, 2.0 and 3.0 are");
    }
    long length = major == 1 ? prefix.getChar() : Integer.toUnsignedLong(prefix.getInt());
    long start = prefix.position() + length;
    if (start > source.size()) {
      throw new DamagedFileException("the file ends inside the .npy header");
    } else if (length > options.limit(Limit.TREE_BYTES)) {
      throw new LimitExceededException(
          "the .npy header is too large", Limit.TREE_BYTES, options.limit(Limit.TREE_BYTES));
    } else if (length > MAX_HEADER_BYTES) {
      throw new LimitExceededException("the .npy header passes the limit of 16 MiB");
    }
    String text =
        (major == 3 ? StandardCharsets.UTF_8 : StandardCharsets.ISO_8859_1)
            .decode(source.read(prefix.position(), Math.toIntExact(length)))
            .toString();
    if (PythonLiteral.parse(text) instanceof Map<?, ?> header
        && header.get("fortran_order") instanceof Boolean fortran) {
      long[] shape = NpyElement.shape(header.get("shape"));
      Object descr = header.get("descr");
      Map<String, ChronoUnit> units = new HashMap<>();
      boolean takesTimes = shape.length > 0 && (isMember || descr instanceof List);
      NpyElement element =
          NpyElement.of(takesTimes ? NpyArray.withCounts(descr, "", units) : descr);
      ByteSource data = whole.range(start, whole.size() - start);
      return new NpyArray(array(data, element, shape, fortran, options), units);
    }
    throw new DamagedFileException("the .npy header has no valid 'fortran_order'");
  }

  private static NdArray array(
      ByteSource data, NpyElement element, long[] shape, boolean fortran, ReadOptions options) {
    long needed = Math.multiplyExact(NpyElement.count(shape), element.size());
    if (needed != data.size()) {
      throw new DamagedFileException(
          "the array needs " + needed + " bytes, but " + data.size() + " follow the header");
    }
    Pieces pieces = new PlainPieces(data);
    return array(new Origin(() -> pieces, data.name(), options), element, shape, fortran);
  }

  static NdArray array(Origin origin, NpyElement element, long[] shape, boolean fortran) {
    long[] strides = View.packedStrides(shape, element.size());
    for (int axis = 0; fortran && axis < shape.length; axis++) {
      strides[axis] = axis == 0 ? element.size() : strides[axis - 1] * shape[axis - 1];
    }
    View view = new View(0, shape, strides, element.size());
    if (!element.isPadded()) {
      return new StridedArray(origin, view, element.encoding());
    }
    Datatype opaque = Datatype.string(Datatype.Kind.ASCII, element.size());
    NdArray padded = new StridedArray(origin, view, Encoding.of(opaque, false));
    return NdArray.produced(
        element.encoding().datatype(), shape, (start, into) -> pack(padded, element, start, into));
  }

  private static void pack(NdArray padded, NpyElement element, long start, ByteBuffer into) {
    int from = into.position();
    int count = into.remaining() / element.encoding().datatype().size();
    int perRun = Math.max(1, Math.min(count, RUN_BYTES / element.size()));
    byte[] stored = new byte[perRun * element.size()];
    for (int done = 0; done < count; done += perRun) {
      int run = Math.min(perRun, count - done);
      padded.read(start + done, ByteBuffer.wrap(stored, 0, run * element.size()));
      element.pack(stored, 0, run, into);
    }
    element.encoding().toLittleEndian(into, from, into.position() - from);
  }
}
