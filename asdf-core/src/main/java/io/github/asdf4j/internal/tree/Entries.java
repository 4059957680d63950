package io.github.asdf4j.internal.tree;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The ordered entries of a mapping. A repeated key keeps its first place and its last value. */
final class Entries {
  private static final int SCANNED_SIZE = 8;

  private Scalar[] keys;
  private TreeNode[] values;
  private int size;
  private @Nullable Map<String, Integer> index;

  /** For each repeated key, its earlier keys and values in turn, which a rewrite must keep. */
  private @Nullable Map<Object, List<TreeNode>> hidden;

  private boolean onlyStringKeys = true;

  Entries(int capacity) {
    keys = new Scalar[capacity];
    values = new TreeNode[capacity];
  }

  void put(Scalar key, TreeNode value) {
    Object identity = key.identity();
    int at = indexOf(identity);
    if (at >= 0) {
      keys[at] = key;
      values[at] = value;
      return;
    }
    if (size == keys.length) {
      keys = Arrays.copyOf(keys, 2 * size + 1);
      values = Arrays.copyOf(values, 2 * size + 1);
    }
    if (size == SCANNED_SIZE) {
      index = new HashMap<>();
      for (int i = 0; i < size; i++) {
        index.put(indexed(keys[i].identity()), i);
      }
    }
    if (index != null) {
      index.put(indexed(identity), size);
    }
    onlyStringKeys &= identity instanceof String;
    keys[size] = key;
    values[size++] = value;
  }

  /** Notes an entry of the file that a later one with the same key hides. */
  void putHidden(Scalar key, TreeNode value) {
    hidden = hidden == null ? new HashMap<>() : hidden;
    Collections.addAll(hidden.computeIfAbsent(key.identity(), k -> new ArrayList<>()), key, value);
  }

  private List<TreeNode> hiddenBy(int at) {
    return hidden == null ? List.of() : hidden.getOrDefault(keys[at].identity(), List.of());
  }

  List<Scalar> repeatedKeys() {
    return hidden == null
        ? List.of()
        : IntStream.range(0, size)
            .filter(at -> !hiddenBy(at).isEmpty())
            .mapToObj(this::key)
            .toList();
  }

  /** The keys and values in turn, each entry after those that it hides. */
  List<TreeNode> inTurn() {
    List<TreeNode> nodes = new ArrayList<>(2 * size);
    for (int at = 0; at < size; at++) {
      if (hidden != null) {
        nodes.addAll(hiddenBy(at));
      }
      nodes.add(keys[at]);
      nodes.add(values[at]);
    }
    return nodes;
  }

  /** A copy that lacks some entries, and what they hide. */
  Entries without(BitSet removed) {
    Entries copy = new Entries(size + 1);
    for (int at = removed.nextClearBit(0); at < size; at = removed.nextClearBit(at + 1)) {
      copy.putFrom(this, at);
    }
    return copy;
  }

  /** Takes over an entry, and what it hides. */
  void putFrom(Entries other, int at) {
    put(other.keys[at], other.values[at]);
    List<TreeNode> earlier = other.hiddenBy(at);
    for (int i = 0; i < earlier.size(); i += 2) {
      putHidden((Scalar) earlier.get(i), earlier.get(i + 1));
    }
  }

  /** A hash map orders colliding keys only if they are of one class. */
  private static String indexed(Object identity) {
    if (identity instanceof String text) {
      return text.startsWith("\uD800") ? "\uD800" + text : text;
    }
    Object spelled =
        identity instanceof ByteBuffer bytes
            ? StandardCharsets.ISO_8859_1.decode(bytes.duplicate())
            : identity;
    return "\uD800" + identity.getClass().getName() + " " + spelled;
  }

  int indexOf(Object identity) {
    if (index != null) {
      return index.getOrDefault(indexed(identity), -1);
    }
    for (int i = 0; i < size; i++) {
      if (keys[i].identity().equals(identity)) {
        return i;
      }
    }
    return -1;
  }

  /** Finds the key for a step of a pointer. A string key wins over one that is spelled alike. */
  int indexOfStep(String step) {
    int at = indexOf(step);
    if (at >= 0 || onlyStringKeys) {
      return at;
    }
    Object typed = Scalars.resolve(null, step, true);
    at = typed == null ? -1 : indexOf(typed);
    for (int i = 0; at < 0 && typed == null && i < size; i++) {
      at = keys[i].isNull() ? i : -1;
    }
    return at >= 0 && keys[at].spelling().equals(step) ? at : -1;
  }

  int size() {
    return size;
  }

  Scalar key(int at) {
    return keys[at];
  }

  TreeNode value(int at) {
    return values[at];
  }
}
