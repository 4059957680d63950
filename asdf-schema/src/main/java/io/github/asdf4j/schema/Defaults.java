package io.github.asdf4j.schema;

import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.Node;
import io.github.asdf4j.ScalarNode;
import io.github.asdf4j.internal.tree.TreeNode;
import io.github.asdf4j.schema.Schema.Link;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Set;

/** Before standard 1.6.0, a key that has a default counts as present. */
final class Defaults {
  private final IdentityHashMap<Node, Set<String>> keys = new IdentityHashMap<>();
  private final Set<Use> seen = new HashSet<>();
  private final Registry registry;
  private final Node tree;
  private boolean collected;

  private record Use(Node node, Link link) {}

  Defaults(Registry registry, Node tree) {
    this.registry = registry;
    this.tree = tree;
  }

  /** Only a missing key asks, so most trees are never walked for this. */
  boolean supplies(Node mapping, String key) {
    if (!collected) {
      collected = true;
      if (TreeNode.of(tree).document() instanceof AsdfFile file
          && file.standardVersion().matches("1\\.[0-5]\\..*")) {
        TreeWalk.visitWithSchemas(registry, tree, (place, link) -> collect(place.node, link));
      }
    }
    return keys.getOrDefault(mapping, Set.of()).contains(key);
  }

  /** Like Python, this looks through neither references nor alternatives. */
  private void collect(Node node, Link link) {
    Schema schema = node instanceof ScalarNode ? null : link.target();
    if (schema != null && seen.add(new Use(node, link))) {
      if (!schema.defaulted.isEmpty()) {
        keys.computeIfAbsent(node, unused -> new HashSet<>()).addAll(schema.defaulted);
      }
      schema.allOf.forEach(part -> collect(node, part));
      schema.forEachChild(node, this::collect);
    }
  }
}
