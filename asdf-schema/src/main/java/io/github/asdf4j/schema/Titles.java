package io.github.asdf4j.schema;

import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.Node;
import io.github.asdf4j.internal.tree.TreeNode;
import io.github.asdf4j.schema.Schema.Link;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the title of each node. That of its role in a parent wins over that of its own tag. */
final class Titles {
  private final IdentityHashMap<Node, String> titles = new IdentityHashMap<>();
  private final Set<Use> seen = new HashSet<>();
  private final Checker checker;

  private record Use(Node node, Link link) {}

  Titles(Registry registry, Node tree) {
    checker = new Checker(new Defaults(registry, tree));
    try {
      TreeWalk.visitWithSchemas(registry, tree, (place, link) -> spread(new Use(place.node, link)));
    } catch (StackOverflowError e) {
      throw new LimitExceededException(
          TreeNode.of(tree).place() + ": nested too deeply to match with its schemas");
    }
  }

  Map<Node, String> all() {
    return Collections.unmodifiableMap(titles);
  }

  /** Breadth first, so that a schema's own title comes before those of the schemas it builds on. */
  private void spread(Use first) {
    Deque<Use> waiting = new ArrayDeque<>(List.of(first));
    while (!waiting.isEmpty()) {
      Use use = waiting.remove();
      Node node = use.node();
      Schema schema = use.link().target();
      if (schema == null || !seen.add(use)) {
        continue;
      }
      if (schema.title != null && !schema.title.isBlank()) {
        titles.putIfAbsent(node, schema.title.strip().replaceAll("\\s+", " "));
      }
      if (schema.reference != null) {
        waiting.add(new Use(node, schema.reference));
      }
      schema.allOf.forEach(link -> waiting.add(new Use(node, link)));
      for (List<Link> alternatives : List.of(schema.anyOf, schema.oneOf)) {
        alternatives.stream()
            .filter(link -> checker.check(node, link) == null)
            .findFirst()
            .ifPresent(link -> waiting.add(new Use(node, link)));
      }
      schema.forEachChild(node, (child, link) -> waiting.add(new Use(child, link)));
    }
  }
}
