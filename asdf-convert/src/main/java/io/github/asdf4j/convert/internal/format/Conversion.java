package io.github.asdf4j.convert.internal.format;

import io.github.asdf4j.Node;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.convert.internal.values.ArrayView;
import java.nio.file.Path;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What to convert, and where to.
 *
 * @param source the part of the input that was selected, or its root
 * @param view what to take of each array
 * @param target the file to write
 * @param replace whether the target may exist
 */
public record Conversion(Located source, ArrayView view, Path target, boolean replace) {
  private static final int MAX_LISTED = 100;

  /** The selected array, or the only one below the selection. A mask does not count as another. */
  Located oneArray() {
    Set<Node> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    List<Located> arrays = source.arrays().stream().filter(a -> seen.add(a.node())).toList();
    if (arrays.isEmpty()) {
      throw source.mismatch("there is no array to convert");
    } else if (arrays.size() == 1) {
      return arrays.get(0);
    }
    String listed =
        arrays.stream().limit(MAX_LISTED).map(Located::pointer).collect(Collectors.joining(", "));
    String rest = arrays.size() > MAX_LISTED ? ", ..." : "";
    throw source.mismatch(
        "there are " + arrays.size() + " arrays; choose one with --select: " + listed + rest);
  }
}
