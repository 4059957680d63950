package io.github.asdf4j.convert.internal.edit;

import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.SequenceNode;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.convert.internal.values.ArrayBytes;
import io.github.asdf4j.internal.tree.Edits;
import io.github.asdf4j.internal.tree.TreeNode;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Changes the metadata of a tree, and refuses changes that would spoil its arrays. */
public final class TreeEditor {
  /** The keys that say where an array's bytes are and what they mean. */
  public static final Set<String> LAYOUT_KEYS =
      Set.of("source", "data", "datatype", "byteorder", "shape", "offset", "strides");

  private final String file;
  private final Set<String> touchedArrays = new LinkedHashSet<>();
  private final Edits edits;
  private final boolean exact;
  private final TypedPointer pointers;

  /** Unless {@code exact}, a slip in a pointer or a value is mended or refused. */
  public TreeEditor(Located root, boolean exact) {
    this.file = root.file();
    this.edits = new Edits(root.node());
    this.exact = exact;
    this.pointers = new TypedPointer(root, edits);
  }

  /** Removes nodes. The pointers all refer to the tree as it was before. */
  public void delete(List<String> removed) {
    removed.forEach(this::guardArrays);
    // Arrays are checked before the removal of an earlier item can move them.
    Map<Boolean, List<String>> inArrays =
        removed.stream().collect(Collectors.partitioningBy(at -> !arraysAbove(at).isEmpty()));
    edits.remove(inArrays.getOrDefault(true, List.of()));
    checkArrays();
    edits.remove(inArrays.getOrDefault(false, List.of()));
  }

  /** Puts a typed value at a typed pointer. It keeps the type of the value that it replaces. */
  public void set(String typedPointer, String typedValue) {
    String pointer = exact ? typedPointer : pointers.read(typedPointer);
    guardArrays(pointer);
    Node old = current(pointer);
    if (old != null) {
      Located replaced = new Located(file, pointer, old);
      if (replaced.dataArrays().stream().anyMatch(at -> hasBlock(at.node()))) {
        throw replaced.mismatch(
            "this would discard array data; add --delete " + pointer + " to do so");
      }
    } else if (current(pointer.substring(0, pointer.lastIndexOf('/')))
        instanceof SequenceNode list) {
      old = TypedValue.typicalItem(list);
    }
    Node value = new TypedValue(file, exact).read(pointer, typedValue, old);
    new Located(file, pointer, value).arrays().forEach(added -> check(added.node()));
    edits.set(pointer, value);
  }

  /** The changed tree, once the arrays that were touched are known to be readable. */
  public Node result() {
    checkArrays();
    return edits.result();
  }

  private void checkArrays() {
    Node tree = edits.result();
    for (String pointer : touchedArrays) {
      tree.find(pointer).filter(Node::isArray).ifPresent(TreeEditor::check);
    }
    touchedArrays.clear();
  }

  /** Inline values and masks show their faults only when they are read. */
  private static void check(Node node) {
    NdArray array = node.asArray();
    if (array.hasMask()) {
      ArrayBytes.forEachBatch(array.mask(), batch -> {});
    }
    if (!hasBlock(node)) {
      ArrayBytes.forEachBatch(array.unmasked(), batch -> {});
    }
  }

  /** The node at a pointer, which may be a reference itself. */
  private @Nullable Node current(String pointer) {
    TreeNode node = edits.peek(pointer);
    return node == null ? null : node.node();
  }

  private List<Located> arraysAbove(String pointer) {
    List<Located> arrays = new ArrayList<>();
    for (int slash = pointer.indexOf('/', 1); slash > 0; slash = pointer.indexOf('/', slash + 1)) {
      Node node = current(pointer.substring(0, slash));
      if (node != null && node.isArray()) {
        arrays.add(new Located(file, pointer.substring(0, slash), node));
      }
    }
    return arrays;
  }

  private void guardArrays(String pointer) {
    if (pointer.isEmpty()) {
      throw new IllegalArgumentException("the root cannot be set or deleted; name a key");
    }
    for (Located array : arraysAbove(pointer)) {
      String below = pointer.substring(array.pointer().length() + 1);
      String key = below.split("/", 2)[0];
      boolean renames = below.matches("(datatype/[0-9]+/)+name");
      if (isChunked(array.node())
          || (hasBlock(array.node()) && LAYOUT_KEYS.contains(key) && !renames)) {
        throw array.mismatch("changing '" + key + "' would change what the array's bytes mean");
      }
      touchedArrays.add(array.pointer());
    }
  }

  /** Whether a plug-in reads the array. All the keys of such a node are about storage. */
  public static boolean isChunked(Node array) {
    return !Located.standardName(array.tag().orElse("")).orElse("").startsWith("core/ndarray-");
  }

  private static boolean hasBlock(Node array) {
    return array.find("/source").isPresent();
  }
}
