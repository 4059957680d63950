package io.github.asdf4j.compression.internal.zarr;

import io.github.asdf4j.MappingNode;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.Node;
import io.github.asdf4j.ScalarNode;
import io.github.asdf4j.internal.tree.Tags;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns nodes into the values of JSON. Tags are dropped, and dates and the like become text. */
public final class NodeValues {
  private final Set<Node> ancestors = Collections.newSetFromMap(new IdentityHashMap<>());

  private NodeValues() {}

  public static @Nullable Object of(Node node) {
    // The walk keeps to the limits on aliases and nesting.
    node.walk((pointer, below) -> true);
    return new NodeValues().value(node);
  }

  private @Nullable Object value(Node node) {
    if (node instanceof ScalarNode scalar) {
      Object value = scalar.value();
      return value == null || value instanceof Number || value instanceof Boolean
          ? value
          : scalar.text();
    } else if (Tags.isInteger(node.tag().orElse(null))) {
      return node.asBigInteger();
    } else if (!ancestors.add(node)) {
      throw new MismatchException("a node contains itself, which Zarr's metadata cannot");
    }
    Object value;
    if (node instanceof MappingNode) {
      Map<String, @Nullable Object> entries = new LinkedHashMap<>();
      node.asMap().forEach((key, child) -> entries.put(key, value(child)));
      value = entries;
    } else {
      List<@Nullable Object> items = new ArrayList<>();
      node.asList().forEach(item -> items.add(value(item)));
      value = items;
    }
    ancestors.remove(node);
    return value;
  }
}
