package io.github.asdf4j.convert.internal.tree;

import io.github.asdf4j.MappingNode;
import io.github.asdf4j.Node;
import io.github.asdf4j.ScalarNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Makes a new tree of some nodes, at the pointers that they had. What holds them loses its tag, as
 * it is no longer complete, and null stands in for the earlier items of a list.
 */
public final class Selection {
  private Selection() {}

  public static Located of(Located root, List<Located> selected) {
    Node tree = Node.of(pruned(root, selected));
    for (Located at : selected) {
      if (tree.find(at.pointer()).isEmpty()) {
        throw at.mismatch("this cannot be selected; select what holds it");
      }
    }
    return new Located(root.file(), "", tree);
  }

  private static Object pruned(Located holder, List<Located> selected) {
    Node node = holder.node().resolve();
    List<Map.Entry<String, Node>> children = Located.children(node);
    List<Map.Entry<ScalarNode, Node>> entries = node instanceof MappingNode m ? m.entries() : null;
    Map<ScalarNode, Object> mapping = new LinkedHashMap<>();
    List<@Nullable Object> sequence = new ArrayList<>();
    for (int i = 0; i < children.size(); i++) {
      Object kept = kept(holder.child(children.get(i)), selected);
      if (kept != null && entries != null) {
        mapping.put(entries.get(i).getKey(), kept);
      } else if (kept != null) {
        while (sequence.size() < i) {
          sequence.add(null);
        }
        sequence.add(kept);
      }
    }
    return entries == null ? sequence : mapping;
  }

  private static @Nullable Object kept(Located child, List<Located> selected) {
    List<Located> below = new ArrayList<>();
    for (Located at : selected) {
      if (at.pointer().equals(child.pointer())) {
        return at.node();
      } else if (at.pointer().startsWith(child.pointer() + "/")) {
        below.add(at);
      }
    }
    return below.isEmpty() ? null : pruned(child, below);
  }
}
