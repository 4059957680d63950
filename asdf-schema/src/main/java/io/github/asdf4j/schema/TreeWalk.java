package io.github.asdf4j.schema;

import io.github.asdf4j.MappingNode;
import io.github.asdf4j.Node;
import io.github.asdf4j.ScalarNode;
import io.github.asdf4j.internal.tree.Pointers;
import io.github.asdf4j.schema.Schema.Link;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Visits a tree in order without recursion, and enters a shared collection once. */
final class TreeWalk {
  private TreeWalk() {}

  /** A node and the way to it. The step is a key or an index. */
  static final class Place {
    final Node node;
    private final @Nullable Place parent;
    private final Object step;

    private Place(Node node, @Nullable Place parent, Object step) {
      this.node = node;
      this.parent = parent;
      this.step = step;
    }

    String pointer() {
      Deque<String> steps = new ArrayDeque<>();
      for (Place at = this; at.parent != null; at = at.parent) {
        String step = at.step instanceof ScalarNode key ? Values.spelling(key) : at.step.toString();
        steps.push("/" + Pointers.escape(step));
      }
      return String.join("", steps);
    }
  }

  static void visit(Node root, Consumer<Place> visitor) {
    Set<Node> entered = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Place> waiting = new ArrayDeque<>();
    waiting.push(new Place(root, null, ""));
    while (!waiting.isEmpty()) {
      Place place = waiting.pop();
      if (place.node instanceof ScalarNode) {
        visitor.accept(place);
      } else if (entered.add(place.node)) {
        visitor.accept(place);
        if (place.node instanceof MappingNode mapping) {
          List<Map.Entry<ScalarNode, Node>> entries = mapping.entries();
          for (int i = entries.size() - 1; i >= 0; i--) {
            waiting.push(new Place(entries.get(i).getValue(), place, entries.get(i).getKey()));
          }
        } else {
          List<Node> items = place.node.asList();
          for (int i = items.size() - 1; i >= 0; i--) {
            waiting.push(new Place(items.get(i), place, i));
          }
        }
      }
    }
  }

  /** Visits the root with the tree schema, and each node with the schemas of its tag. */
  static void visitWithSchemas(Registry registry, Node root, BiConsumer<Place, Link> visitor) {
    Schema whole = registry.treeSchema();
    if (whole != null) {
      visitor.accept(new Place(root, null, ""), new Link("", () -> whole));
    }
    Map<String, List<Link>> byTag = new HashMap<>();
    visit(
        root,
        place -> {
          String tag = Values.ownTag(place.node);
          if (tag != null) {
            for (Link link : byTag.computeIfAbsent(tag, unused -> links(registry, tag))) {
              visitor.accept(place, link);
            }
          }
        });
  }

  private static List<Link> links(Registry registry, String tag) {
    return registry.idsOf(tag).orElse(List.of()).stream()
        .map(id -> new Link(id, () -> registry.find(id)))
        .toList();
  }
}
