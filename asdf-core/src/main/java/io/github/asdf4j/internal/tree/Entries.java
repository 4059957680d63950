package io.github.asdf4j.internal.tree;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The ordered entries of a mapping. A repeated key keeps its first place and its last value. */
final class Entries {
  private static final int SCANNED_SIZE = 8;

  private Scalar[] keys;
  private TreeNode[] values;
  private int size;
  private @Nullable Map<Object, Integer> index;
  private boolean onlyStringKeys = true;

  Entries(int capacity) {
    keys = new Scalar[capacity];
    values = new TreeNode[capacity];
  }

  void put(Scalar key, TreeNode value) {
    Object identity = key.identity();
    int at = indexOf(identity);
    if (at >= 0) {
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
        index.put(keys[i].identity(), i);
      }
    }
    if (index != null) {
      index.put(identity, size);
    }
    onlyStringKeys &= identity instanceof String;
    keys[size] = key;
    values[size++] = value;
  }

  int indexOf(Object identity) {
    if (index != null) {
      return index.getOrDefault(identity, -1);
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
