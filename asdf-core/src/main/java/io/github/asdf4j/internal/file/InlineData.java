package io.github.asdf4j.internal.file;

import io.github.asdf4j.Complex;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.Datatype.Kind;
import io.github.asdf4j.Limit;
import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.internal.array.Elements;
import io.github.asdf4j.internal.array.StridedArray;
import io.github.asdf4j.internal.io.Memory;
import io.github.asdf4j.internal.pieces.Storage;
import io.github.asdf4j.internal.tree.Document;
import io.github.asdf4j.internal.tree.Scalar;
import io.github.asdf4j.internal.tree.Scalars;
import io.github.asdf4j.internal.tree.Sequence;
import io.github.asdf4j.internal.tree.TreeNode;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Pieces;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Packs the nested lists of an inline array into bytes, when they are first read. */
final class InlineData implements Storage {
  private final TreeNode data;
  private final long[] shape;
  private final Datatype datatype;
  private final int count;
  private @Nullable Pieces packed;

  private InlineData(TreeNode data, long[] shape, Datatype datatype, int count) {
    this.data = data;
    this.shape = shape;
    this.datatype = datatype;
    this.count = count;
  }

  static StridedArray bind(TreeNode node, TreeNode data) {
    TreeNode declared = Descriptions.optional(node, "datatype");
    Datatype datatype = declared == null ? null : Descriptions.encoding(declared, false).datatype();
    long[] shape = shape(node, data, datatype);
    if (datatype == null) {
      // The values are counted before they are looked at, and their width afterwards.
      admit(node, shape, 1);
      datatype = infer(data, shape);
    }
    admit(node, shape, datatype.size());
    int count = (int) Arrays.stream(shape).reduce(1, (a, b) -> a * b);
    InlineData inline = new InlineData(data, shape, datatype, count);
    StridedArray array = inMemory(inline, datatype, shape, node);
    BitSet nulls = inline.nulls();
    return nulls.isEmpty()
        ? array
        : array.withMask(
            () -> {
              byte[] mask = Memory.allocate(count, byte[]::new);
              nulls.stream().forEach(element -> mask[element] = 1);
              Pieces pieces = piecesOf(ByteBuffer.wrap(mask));
              return inMemory(() -> pieces, Datatype.of(Kind.BOOL8), shape, node);
            });
  }

  private static StridedArray inMemory(Storage bytes, Datatype type, long[] shape, TreeNode node) {
    return StridedArray.packed(NdarrayNode.origin(bytes, node), type, shape);
  }

  private static Pieces piecesOf(ByteBuffer bytes) {
    return Pieces.plain(ByteSource.of("inline data", bytes));
  }

  @Override
  public long decodedSize() {
    return (long) count * datatype.size();
  }

  @Override
  public synchronized Pieces pieces() {
    if (packed == null) {
      ByteBuffer bytes =
          Memory.allocate(decodedSize(), ByteBuffer::allocate).order(ByteOrder.LITTLE_ENDIAN);
      forEachItem(
          data,
          shape,
          0,
          item -> forEachValue(item, datatype, (value, type) -> put(value, type, bytes)));
      packed = piecesOf(bytes.rewind());
    }
    return packed;
  }

  /** The elements that are or hold a null. Also checks that the lists have the shape. */
  private BitSet nulls() {
    BitSet nulls = new BitSet();
    int[] element = {0};
    BiConsumer<Scalar, Datatype> note =
        (value, type) -> {
          if (value.isNull()) {
            nulls.set(element[0]);
          }
        };
    forEachItem(
        data,
        shape,
        0,
        item -> {
          forEachValue(item, datatype, note);
          element[0]++;
        });
    return nulls;
  }

  /** Aliases can make a few lines stand for any number of values, or of empty lists. */
  private static void admit(TreeNode node, long[] shape, int itemSize) {
    Document file = node.document();
    long limit = Math.min(file.options().limit(Limit.INLINE_BYTES), Memory.MAX_ARRAY_LENGTH);
    double work = Math.max(1, itemSize);
    for (long length : shape) {
      work *= (double) Math.max(1, length);
    }
    boolean free = shape.length > 0 && shape[0] == 0 && work <= Long.MAX_VALUE / 2.0;
    if (!free && !file.inlineBudget().admit(node, work, limit)) {
      throw new LimitExceededException(
          "the inline array of shape "
              + Arrays.toString(shape)
              + " is too large"
              + (work > limit ? "" : " beside the file's other inline arrays"),
          Limit.INLINE_BYTES,
          limit);
    }
  }

  private static long[] shape(TreeNode node, TreeNode data, @Nullable Datatype datatype) {
    TreeNode declared = Descriptions.optional(node, "shape");
    if (declared != null) {
      return Descriptions.shape(Descriptions.axes(declared, "the shape"));
    }
    List<Long> lengths = new ArrayList<>();
    TreeNode at = data;
    while (at instanceof Sequence list) {
      if (lengths.size() == Descriptions.MAX_RANK) {
        throw new LimitExceededException(
            "the inline data has more than " + lengths.size() + " axes");
      }
      lengths.add((long) list.items().size());
      if (list.items().isEmpty()) {
        return lengths.stream().mapToLong(Long::longValue).toArray();
      }
      at = list.items().get(0);
    }
    int rank = Math.max(0, lengths.size() - (datatype == null ? 0 : listDepth(datatype)));
    return lengths.stream().limit(rank).mapToLong(Long::longValue).toArray();
  }

  /** How many lists open before the first value of one element. */
  private static int listDepth(Datatype datatype) {
    if (datatype.fields().isEmpty()) {
      return 0;
    }
    Datatype.Field first = datatype.fields().get(0);
    return 1 + first.shape().length + listDepth(first.datatype());
  }

  private static void forEachItem(
      TreeNode node, long[] shape, int axis, Consumer<TreeNode> action) {
    if (axis == shape.length) {
      action.accept(node);
      return;
    }
    for (TreeNode item : itemsOf(node, shape[axis])) {
      forEachItem(item, shape, axis + 1, action);
    }
  }

  private static List<TreeNode> itemsOf(TreeNode node, long length) {
    if (node instanceof Sequence list && list.items().size() == length) {
      return list.items();
    }
    throw new DamagedFileException(
        "the inline rows differ in length, or from the shape: expected a list of "
            + length
            + ", found "
            + node.describe());
  }

  private static Scalar scalar(TreeNode item) {
    if (item instanceof Scalar scalar) {
      return scalar;
    }
    throw new DamagedFileException(
        "the inline rows differ in depth: expected a value, found " + item.describe());
  }

  private static Datatype infer(TreeNode data, long[] shape) {
    Set<Class<?>> types = new HashSet<>();
    int[] width = {1};
    forEachItem(
        data,
        shape,
        0,
        item -> {
          Scalar scalar = scalar(item);
          Object value = scalar.value();
          if (value != null) {
            types.add(value.getClass());
            width[0] = Math.max(width[0], scalar.text().codePointCount(0, scalar.text().length()));
          }
        });
    if (!Set.of(Complex.class, Double.class, BigInteger.class, Long.class, Boolean.class)
        .containsAll(types)) {
      return Datatype.string(Kind.UCS4, width[0]);
    } else if (types.contains(Complex.class)) {
      return Datatype.of(Kind.COMPLEX128);
    } else if (types.contains(Double.class) || types.isEmpty()) {
      return Datatype.of(Kind.FLOAT64);
    } else if (types.contains(BigInteger.class)) {
      return Datatype.of(Kind.UINT64);
    }
    return Datatype.of(types.contains(Long.class) ? Kind.INT64 : Kind.BOOL8);
  }

  /** Visits the scalars of one element. A null may stand for a whole record. */
  private static void forEachValue(
      TreeNode item, Datatype datatype, BiConsumer<Scalar, Datatype> action) {
    if (datatype.kind() != Kind.RECORD || item.isNull()) {
      action.accept(scalar(item), datatype);
      return;
    }
    List<TreeNode> values = itemsOf(item, datatype.fields().size());
    for (int i = 0; i < values.size(); i++) {
      Datatype.Field field = datatype.fields().get(i);
      if (field.size() > 0) {
        forEachItem(
            values.get(i),
            field.shape(),
            0,
            value -> forEachValue(value, field.datatype(), action));
      }
    }
  }

  private static void put(Scalar item, Datatype datatype, ByteBuffer bytes) {
    if (item.isNull()) {
      bytes.position(bytes.position() + datatype.size());
    } else if (!Elements.put(valueFor(item, datatype.kind()), datatype, bytes)) {
      throw new DamagedFileException(
          "the inline data holds " + item.describe() + ", which " + datatype + " cannot");
    }
  }

  private static Object valueFor(Scalar scalar, Kind kind) {
    Object value = Objects.requireNonNull(scalar.value());
    if (kind.isString()) {
      return value instanceof byte[] raw
          ? new String(raw, StandardCharsets.ISO_8859_1)
          : scalar.text();
    }
    // Other writers spell floats as 1e5, which YAML 1.1 takes for a string.
    return value instanceof String text
        ? Objects.requireNonNullElse(Scalars.anyFloat(text), value)
        : value;
  }
}
