package io.github.asdf4j.internal.file;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.internal.array.Encoding;
import io.github.asdf4j.internal.array.Masks;
import io.github.asdf4j.internal.array.Origin;
import io.github.asdf4j.internal.array.StridedArray;
import io.github.asdf4j.internal.array.View;
import io.github.asdf4j.internal.layout.FileBlock;
import io.github.asdf4j.internal.pieces.Storage;
import io.github.asdf4j.internal.plugin.ArrayTag;
import io.github.asdf4j.internal.text.Faults;
import io.github.asdf4j.internal.tree.Tags;
import io.github.asdf4j.internal.tree.TreeNode;
import io.github.asdf4j.spi.Pieces;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** The bytes of an array that a plug-in finds. */
public final class TaggedStorage implements Storage {
  private final ArrayTag.Contents contents;
  private final OpenFile file;
  private final long size;
  private @Nullable Pieces pieces;

  private TaggedStorage(ArrayTag.Contents contents, OpenFile file, long size) {
    this.contents = contents;
    this.file = file;
    this.size = size;
  }

  static StridedArray bind(TreeNode node, ArrayTag plugIn, OpenFile file) {
    try {
      ArrayTag.Contents contents = plugIn.open(node.node(), new FileHome(file));
      return described(
          contents.description(),
          size ->
              new Origin(
                  new TaggedStorage(contents, file, size),
                  node.document().name(),
                  node.pointer(),
                  "",
                  file.options()));
    } catch (AsdfException e) {
      throw node.named(e);
    }
  }

  /**
   * An array of some pieces, in C order.
   *
   * @param description a mapping with the datatype, byteorder and shape of an ndarray
   * @param place the file, for messages
   */
  public static NdArray arrayOf(
      Node description, Pieces pieces, String place, ReadOptions options) {
    return described(description, size -> new Origin(() -> checked(pieces, size), place, options));
  }

  private static StridedArray described(Node description, LongFunction<Origin> origin) {
    TreeNode node = TreeNode.of(description);
    Encoding encoding =
        Descriptions.encoding(
            Descriptions.required(node, "datatype"),
            Descriptions.isBigEndian(Descriptions.required(node, "byteorder")));
    long[] shape =
        Descriptions.shape(Descriptions.axes(Descriptions.required(node, "shape"), "the shape"));
    int itemSize = encoding.datatype().size();
    try {
      View view = new View(0, shape, View.packedStrides(shape, itemSize), itemSize);
      StridedArray array =
          new StridedArray(origin.apply(Math.multiplyExact(view.size(), itemSize)), view, encoding);
      Node mask = description.find("/mask").orElse(null);
      return mask == null
          ? array
          : array.withMask(() -> Masks.whereEqual(array, mask.asBigInteger().longValueExact()));
    } catch (ArithmeticException e) {
      throw new DamagedFileException(
          "the shape " + Arrays.toString(shape) + " is too large: its offsets pass 64 bits", e);
    }
  }

  private static Pieces checked(Pieces pieces, long size) {
    if (pieces.grid().size() != size) {
      throw new DamagedFileException(
          "the array needs " + size + " bytes, but its chunks hold " + pieces.grid().size());
    }
    return pieces;
  }

  /** The storage of a node that a plug-in reads; null for any other node. */
  public static @Nullable TaggedStorage of(TreeNode node) {
    return node.isArray()
            && !Tags.isNdarray(node.tag().orElse(null))
            && ((StridedArray) node.asArray()).origin().storage() instanceof TaggedStorage storage
        ? storage
        : null;
  }

  public ArrayTag.Contents contents() {
    return contents;
  }

  public FileBlock block(long number) {
    return file.chain().get(number);
  }

  /** The blocks that the array uses. */
  public List<FileBlock> blocks() {
    return Arrays.stream(contents.blocks()).mapToObj(this::block).toList();
  }

  @Override
  public synchronized Pieces pieces() {
    if (pieces == null) {
      pieces = checked(contents.pieces(), size);
    }
    return pieces;
  }

  @Override
  public long decodedSize() {
    return size;
  }

  @Override
  public void verify() {
    for (FileBlock block : blocks()) {
      try {
        block.verify();
      } catch (AsdfException e) {
        throw Faults.at(e, block.toString());
      }
    }
  }

  synchronized void close() {
    if (pieces != null) {
      pieces.close();
    }
  }
}
