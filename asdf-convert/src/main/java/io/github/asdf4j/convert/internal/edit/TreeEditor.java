package io.github.asdf4j.convert.internal.edit;

import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ScalarNode;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.convert.internal.values.ArrayBytes;
import io.github.asdf4j.internal.tree.Pointers;
import java.math.BigInteger;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Changes the metadata of a tree, and refuses changes that would spoil its arrays. */
public final class TreeEditor {
  /** The keys that say where an array's bytes are and what they mean. */
  public static final Set<String> LAYOUT_KEYS =
      Set.of("source", "data", "datatype", "byteorder", "shape", "offset", "strides");

  private final String file;
  private final Set<String> touchedArrays = new LinkedHashSet<>();
  private Node tree;

  public TreeEditor(Located root) {
    this.file = root.file();
    this.tree = root.node();
  }

  /** Removes nodes. The pointers all refer to the tree as it was before. */
  public void delete(List<String> pointers) {
    // From the back, so that no removal moves or removes the node of a later one.
    Comparator<String> byPlace = Comparator.comparing(TreeEditor::withAlignedNumbers);
    for (String pointer : pointers.stream().distinct().sorted(byPlace.reversed()).toList()) {
      guardArrays(pointer);
      tree = tree.without(pointer);
    }
    checkArrays();
  }

  private static String withAlignedNumbers(String pointer) {
    return Pattern.compile("(?<=/)[0-9]{1,10}(?=/|$)")
        .matcher(pointer)
        .replaceAll(number -> "0".repeat(10 - number.group().length()) + number.group());
  }

  /** Puts a YAML value at a pointer. A scalar without a tag takes that of the one it replaces. */
  public void set(String pointer, String yaml) {
    guardArrays(pointer);
    Node old = current(pointer);
    if (old != null) {
      Located replaced = new Located(file, pointer, old);
      if (replaced.dataArrays().stream().anyMatch(at -> hasBlock(at.node()))) {
        throw replaced.mismatch(
            "this would discard array data; add --delete " + pointer + " to do so");
      }
    }
    Node value;
    try {
      value = value(pointer, yaml, old);
    } catch (DamagedFileException e) {
      throw new IllegalArgumentException(
          "the value for " + pointer + " is wrong: " + e.getMessage(), e);
    }
    new Located(file, pointer, value).arrays().forEach(added -> check(added.node()));
    tree = tree.with(pointer, value);
  }

  private Node value(String pointer, String yaml, @Nullable Node old) {
    Node value = Node.fromYaml(yaml);
    if (value instanceof ScalarNode scalar && hashes(yaml) > hashes(scalar.text())) {
      throw new IllegalArgumentException(
          "YAML would drop the value for " + pointer + " from its # on; put the value in quotes");
    }
    if (value instanceof ScalarNode scalar && value.tag().isEmpty()) {
      if (old instanceof ScalarNode && old.tag().isPresent() && !value.isNull()) {
        value = value.withTag(old.tag().get());
      } else if (scalar.value() instanceof BigInteger large && large.bitLength() > Long.SIZE) {
        // The standard allows no literal of this size.
        return Node.of(large);
      } else if (scalar.text().isEmpty() && value.isNull()) {
        return Node.of(null);
      }
    }
    if (value instanceof ScalarNode scalar
        && scalar.value() instanceof String
        && scalar
            .tag()
            .orElse("")
            .matches(".*:(int|float|bool|null|timestamp|binary|asdf/core/complex-1.*)")) {
      throw new Located(file, pointer, value)
          .mismatch("'" + scalar.text() + "' does not suit the tag " + scalar.tag().orElseThrow());
    }
    return value;
  }

  private static int hashes(String text) {
    return text.length() - text.replace("#", "").length();
  }

  /** The changed tree, once the arrays that were touched are known to be readable. */
  public Node result() {
    checkArrays();
    return tree;
  }

  private void checkArrays() {
    for (String pointer : touchedArrays) {
      Node node = current(pointer);
      if (node != null && node.isArray()) {
        check(node);
      }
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
    int last = pointer.lastIndexOf('/');
    Node holder = tree.find(pointer.substring(0, last)).orElse(null);
    if (holder != null) {
      for (Map.Entry<String, Node> child : Located.children(holder)) {
        if (Pointers.escape(child.getKey()).equals(pointer.substring(last + 1))) {
          return child.getValue();
        }
      }
    }
    return null;
  }

  private void guardArrays(String pointer) {
    if (pointer.isEmpty()) {
      throw new IllegalArgumentException("the root cannot be set or deleted; name a key");
    }
    for (int slash = pointer.indexOf('/', 1); slash > 0; slash = pointer.indexOf('/', slash + 1)) {
      String above = pointer.substring(0, slash);
      Node node = current(above);
      if (node != null && node.isArray()) {
        String below = pointer.substring(slash + 1);
        String key = below.split("/", 2)[0];
        boolean renames = below.matches("(datatype/[0-9]+/)+name");
        if (isChunked(node) || (hasBlock(node) && LAYOUT_KEYS.contains(key) && !renames)) {
          throw new Located(file, above, node)
              .mismatch("changing '" + key + "' would change what the array's bytes mean");
        }
        touchedArrays.add(above);
      }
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
