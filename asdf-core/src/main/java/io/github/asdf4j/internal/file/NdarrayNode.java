package io.github.asdf4j.internal.file;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.Complex;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.Limit;
import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.internal.array.Encoding;
import io.github.asdf4j.internal.array.Masks;
import io.github.asdf4j.internal.array.Origin;
import io.github.asdf4j.internal.array.StridedArray;
import io.github.asdf4j.internal.array.View;
import io.github.asdf4j.internal.layout.FileBlock;
import io.github.asdf4j.internal.pieces.Storage;
import io.github.asdf4j.internal.text.Faults;
import io.github.asdf4j.internal.tree.Mapping;
import io.github.asdf4j.internal.tree.Scalar;
import io.github.asdf4j.internal.tree.Sequence;
import io.github.asdf4j.internal.tree.Tags;
import io.github.asdf4j.internal.tree.TreeNode;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** Makes the array that a {@code core/ndarray} node describes. */
public final class NdarrayNode {
  private NdarrayNode() {}

  public static StridedArray bind(TreeNode node) {
    StridedArray array = withoutMask(node);
    TreeNode mask = node instanceof Mapping ? node.child("mask") : null;
    if (mask == null || mask.isNull()) {
      return array;
    }
    // A faulty mask must not keep the values under it from being read.
    return array.withMask(() -> mask(array, mask.target()));
  }

  private static StridedArray withoutMask(TreeNode node) {
    try {
      TreeNode source = Descriptions.optional(node, "source");
      TreeNode data = node instanceof Sequence ? node : Descriptions.optional(node, "data");
      if (source != null && data != null) {
        throw new DamagedFileException("the array has both a source and inline data");
      } else if (source != null) {
        return inBlock(node, source);
      } else if (data != null) {
        return InlineData.bind(node, data);
      }
      throw new DamagedFileException("the array has neither a source nor inline data");
    } catch (AsdfException e) {
      throw node.named(e);
    }
  }

  public static StridedArray mask(StridedArray array, TreeNode mask) {
    StridedArray values = array.unmasked();
    if (mask instanceof Scalar scalar
        && (scalar.value() instanceof Number || scalar.value() instanceof Complex)) {
      StridedArray equal = Masks.whereEqual(values, Objects.requireNonNull(scalar.value()));
      // Only a mask array overrides the nulls of inline data.
      return array.hasMask() ? Masks.joined(array, equal) : equal;
    } else if (mask instanceof Sequence || Tags.isNdarray(mask.tag().orElse(null))) {
      return Masks.broadcast(withoutMask(mask).unmasked(), values);
    }
    throw mask.named(
        new DamagedFileException("a mask must be a number or an array, not " + mask.describe()));
  }

  private static StridedArray inBlock(TreeNode node, TreeNode source) {
    if (!(node.document() instanceof OpenFile file)) {
      throw new MismatchException("the array has a source, but its tree has no file");
    } else if (source instanceof Scalar scalar
        && scalar.value() instanceof String uri
        && file.container().flatMap(around -> around.array(uri, node.pointer())).orElse(null)
            instanceof StridedArray contained) {
      return contained;
    }
    boolean big = Descriptions.isBigEndian(Descriptions.required(node, "byteorder"));
    Encoding encoding = Descriptions.encoding(Descriptions.required(node, "datatype"), big);
    String part = "";
    FileBlock block;
    if (source instanceof Scalar scalar && scalar.value() instanceof String uri) {
      OpenFile external = file.neighbour(uri);
      try {
        block = external.chain().get(0);
      } catch (AsdfException e) {
        throw Faults.at(e, uri);
      }
      part = uri;
    } else {
      block = file.chain().get(Descriptions.integer(source, "source"));
    }
    View view = view(node, encoding.datatype().size(), block);
    long limit = file.options().limit(Limit.ALIAS_EXPANSION);
    if (view.size() - block.decodedSize() > limit) {
      throw new LimitExceededException(
          view.size() + " elements share the " + block.decodedSize() + " bytes of " + block,
          Limit.ALIAS_EXPANSION,
          limit);
    }
    return new StridedArray(
        new Origin(block, node.document().name(), node.pointer(), part, file.options()),
        view,
        encoding);
  }

  /** The unmasked array that a node describes, over other bytes than those of its source. */
  public static StridedArray over(TreeNode node, Storage bytes) {
    boolean big = Descriptions.isBigEndian(Descriptions.required(node, "byteorder"));
    Encoding encoding = Descriptions.encoding(Descriptions.required(node, "datatype"), big);
    View view = view(node, encoding.datatype().size(), bytes);
    if (view.size() - bytes.decodedSize()
        > node.document().options().limit(Limit.ALIAS_EXPANSION)) {
      throw new DamagedFileException(view.size() + " elements cannot share " + bytes);
    }
    return new StridedArray(origin(bytes, node), view, encoding);
  }

  private static View view(TreeNode node, int itemSize, Storage block) {
    List<TreeNode> lengths = Descriptions.axes(Descriptions.required(node, "shape"), "the shape");
    boolean open = !lengths.isEmpty() && lengths.get(0) instanceof Scalar s && s.text().equals("*");
    long[] known = Descriptions.shape(lengths.subList(open ? 1 : 0, lengths.size()));
    long[] shape = new long[lengths.size()];
    System.arraycopy(known, 0, shape, open ? 1 : 0, known.length);
    TreeNode offsetNode = Descriptions.optional(node, "offset");
    long offset = offsetNode == null ? 0 : Descriptions.integer(offsetNode, "offset");
    try {
      long[] strides = strides(node, shape, itemSize);
      if (open && strides[0] > 0 && offset >= 0) {
        shape[0] = Math.max(0, block.decodedSize() - offset) / strides[0];
      }
      View view = new View(offset, shape, strides, itemSize);
      if (view.size() > 0 && view.lowestByte() < 0) {
        throw new DamagedFileException("the offset and strides reach before the start of " + block);
      } else if (view.size() > 0 && view.endByte() > block.decodedSize()) {
        throw new DamagedFileException(
            "the array needs "
                + view.endByte()
                + " bytes, but "
                + block
                + " has "
                + block.decodedSize());
      }
      return view;
    } catch (ArithmeticException e) {
      throw new DamagedFileException(
          "the shape " + Arrays.toString(shape) + " is too large: its offsets pass 64 bits", e);
    }
  }

  private static long[] strides(TreeNode node, long[] shape, int itemSize) {
    TreeNode given = Descriptions.optional(node, "strides");
    if (given == null) {
      return View.packedStrides(shape, itemSize);
    }
    List<TreeNode> items = Descriptions.axes(given, "strides");
    if (items.size() != shape.length) {
      throw new DamagedFileException(
          "there are " + items.size() + " strides for " + shape.length + " axes");
    }
    return items.stream().mapToLong(item -> Descriptions.integer(item, "a stride")).toArray();
  }

  static Origin origin(Storage storage, TreeNode node) {
    return new Origin(
        storage, node.document().name(), node.pointer(), "", node.document().options());
  }
}
