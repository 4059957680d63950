package io.github.asdf4j.internal.file;

import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.internal.array.Encoding;
import io.github.asdf4j.internal.tree.Mapping;
import io.github.asdf4j.internal.tree.Scalar;
import io.github.asdf4j.internal.tree.Sequence;
import io.github.asdf4j.internal.tree.TreeNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads the parts of an ndarray node. Messages leave the place to the caller. */
final class Descriptions {
  static final int MAX_RANK = 64;
  private static final int MAX_FIELDS = 100_000;

  private int fieldCount;

  private Descriptions() {}

  /** The value of a key, with null for one that is absent or null. */
  static @Nullable TreeNode optional(TreeNode node, String key) {
    TreeNode child = node instanceof Mapping ? node.child(key) : null;
    return child == null || child.isNull() ? null : child.target();
  }

  static TreeNode required(TreeNode node, String key) {
    TreeNode child = optional(node, key);
    if (child == null) {
      throw new DamagedFileException("the key '" + key + "' is missing");
    }
    return child;
  }

  static long integer(TreeNode node, String what) {
    if (node.target() instanceof Scalar scalar && scalar.value() instanceof Long value) {
      return value;
    }
    throw new DamagedFileException(what + " must be a 64-bit integer, not " + node.describe());
  }

  static List<TreeNode> axes(TreeNode node, String what) {
    if (!(node instanceof Sequence list)) {
      throw new DamagedFileException(what + " must be a list, not " + node.describe());
    } else if (list.items().size() > MAX_RANK) {
      throw new LimitExceededException(what + " has more than " + MAX_RANK + " axes");
    }
    return list.items();
  }

  static long[] shape(List<TreeNode> lengths) {
    long[] shape = new long[lengths.size()];
    for (int axis = 0; axis < shape.length; axis++) {
      shape[axis] = integer(lengths.get(axis), "a length in the shape");
      if (shape[axis] < 0) {
        throw new DamagedFileException("the shape has the negative length " + shape[axis]);
      }
    }
    return shape;
  }

  static boolean isBigEndian(TreeNode byteorder) {
    String text = byteorder instanceof Scalar scalar ? scalar.text() : "";
    if (!text.equals("big") && !text.equals("little")) {
      throw new DamagedFileException(
          "byteorder must be big or little, not " + byteorder.describe());
    }
    return text.equals("big");
  }

  static Encoding encoding(TreeNode datatype, boolean big) {
    try {
      return new Descriptions().parse(datatype, big, 0);
    } catch (ArithmeticException e) {
      throw new LimitExceededException("one element of the datatype takes more than 2 GiB");
    } catch (IllegalArgumentException e) {
      throw new DamagedFileException("the datatype is not valid: " + e.getMessage(), e);
    }
  }

  private Encoding parse(TreeNode datatype, boolean big, int depth) {
    if (datatype instanceof Scalar scalar) {
      Datatype.Kind kind = kind(scalar);
      if (kind == null || kind.isString()) {
        throw new UnsupportedFeatureException("unknown datatype " + scalar.text());
      }
      return Encoding.of(Datatype.of(kind), big);
    }
    if (!(datatype instanceof Sequence list)) {
      throw new DamagedFileException("the datatype is " + datatype.describe());
    }
    List<TreeNode> items = list.items();
    Datatype.Kind first =
        items.size() == 2 && items.get(0) instanceof Scalar name ? kind(name) : null;
    if (first != null && first.isString()) {
      int length = Math.toIntExact(integer(items.get(1), "the length of a string"));
      return Encoding.of(Datatype.string(first, length), big);
    }
    fieldCount += 1 + items.size();
    if (depth > MAX_RANK || fieldCount > MAX_FIELDS) {
      throw new LimitExceededException("the datatype has too many fields, or nests too deeply");
    }
    List<Datatype.Field> fields = new ArrayList<>();
    List<Encoding> encodings = new ArrayList<>();
    for (TreeNode written : items) {
      TreeNode item = written.target();
      TreeNode order = optional(item, "byteorder");
      TreeNode type = item instanceof Mapping ? required(item, "datatype") : item;
      TreeNode shape = optional(item, "shape");
      Encoding encoding = parse(type, order == null ? big : isBigEndian(order), depth + 1);
      String name =
          optional(item, "name") instanceof Scalar given && !given.text().isEmpty()
              ? given.text()
              : "f" + fields.size();
      long[] lengths = shape == null ? new long[0] : shape(axes(shape, "a field's shape"));
      fields.add(new Datatype.Field(name, encoding.datatype(), lengths));
      encodings.add(encoding);
    }
    return new Encoding(Datatype.record(fields), big, encodings);
  }

  private static Datatype.@Nullable Kind kind(Scalar name) {
    for (Datatype.Kind kind : Datatype.Kind.values()) {
      if (kind != Datatype.Kind.RECORD
          && kind.name().toLowerCase(Locale.ROOT).equals(name.text())) {
        return kind;
      }
    }
    return null;
  }
}
