package io.github.asdf4j.internal.file;

import io.github.asdf4j.Complex;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.Datatype.Kind;
import io.github.asdf4j.Limit;
import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.internal.array.Elements;
import io.github.asdf4j.internal.array.Origin;
import io.github.asdf4j.internal.array.StridedArray;
import io.github.asdf4j.internal.io.Memory;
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
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Packs the nested lists of an inline array into bytes. */
final class InlineData {
  private final ByteBuffer bytes;
  private final int count;
  private byte @Nullable [] missing;
  private int element;

  private InlineData(ByteBuffer bytes, int count) {
    this.bytes = bytes;
    this.count = count;
  }

  static StridedArray bind(TreeNode node, TreeNode data) {
    ReadOptions options = node.document().options();
    TreeNode declared = Descriptions.optional(node, "datatype");
    Datatype datatype = declared == null ? null : Descriptions.encoding(declared, false).datatype();
    long[] shape = shape(node, data, datatype);
    long count = checkSize(shape, datatype == null ? 1 : datatype.size(), options);
    if (datatype == null) {
      datatype = infer(data, shape);
      checkSize(shape, datatype.size(), options);
    }
    ByteBuffer bytes = Memory.allocate(count * datatype.size(), ByteBuffer::allocate);
    InlineData packer = new InlineData(bytes.order(ByteOrder.LITTLE_ENDIAN), (int) count);
    Datatype type = datatype;
    forEachItem(data, shape, 0, item -> packer.putElement(item, type));
    StridedArray array = inMemory(bytes.rewind(), datatype, shape, node);
    byte[] missing = packer.missing;
    return missing == null
        ? array
        : array.withMask(
            () -> inMemory(ByteBuffer.wrap(missing), Datatype.of(Kind.BOOL8), shape, node));
  }

  private static StridedArray inMemory(
      ByteBuffer bytes, Datatype type, long[] shape, TreeNode node) {
    Pieces pieces = Pieces.plain(ByteSource.of("inline data", bytes));
    return StridedArray.packed(
        new Origin(() -> pieces, node.place(), node.document().options()), type, shape);
  }

  /** Aliases can make a few lines stand for any number of values, or of empty lists. */
  private static long checkSize(long[] shape, int itemSize, ReadOptions options) {
    long limit = Math.min(options.limit(Limit.INLINE_BYTES), Memory.MAX_ARRAY_LENGTH);
    double work = Math.max(1, itemSize);
    long count = 1;
    for (long length : shape) {
      work *= (double) Math.max(1, length);
      count *= length;
    }
    if (work > limit && (shape.length == 0 || shape[0] > 0 || work > Long.MAX_VALUE / 2.0)) {
      throw new LimitExceededException(
          "the inline array of shape " + Arrays.toString(shape) + " is too large",
          Limit.INLINE_BYTES,
          limit);
    }
    return count;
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

  private void putElement(TreeNode item, Datatype datatype) {
    put(item, datatype);
    element++;
  }

  private void put(TreeNode item, Datatype datatype) {
    if (item.isNull()) {
      missing = missing == null ? new byte[count] : missing;
      missing[element] = 1;
      bytes.position(bytes.position() + datatype.size());
    } else if (datatype.kind() == Kind.RECORD) {
      List<TreeNode> values = itemsOf(item, datatype.fields().size());
      for (int i = 0; i < values.size(); i++) {
        Datatype.Field field = datatype.fields().get(i);
        if (field.size() > 0) {
          forEachItem(values.get(i), field.shape(), 0, value -> put(value, field.datatype()));
        }
      }
    } else if (!Elements.put(valueFor(scalar(item), datatype.kind()), datatype, bytes)) {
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
