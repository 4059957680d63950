package io.github.asdf4j.convert.internal.tree;

import io.github.asdf4j.Node;
import io.github.asdf4j.internal.file.OpenFile;
import io.github.asdf4j.internal.tree.Edits;
import io.github.asdf4j.internal.tree.TreeNode;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Makes a new tree of some nodes, at the pointers that they had. What holds them loses its tag, as
 * it is no longer complete, and null stands in for the earlier items of a list.
 */
public final class Selection {
  private final Map<String, Node> selected = new HashMap<>();
  private final Set<String> holders = new HashSet<>();

  private Selection(List<Located> nodes) {
    for (Located at : nodes) {
      String pointer = at.pointer();
      selected.putIfAbsent(pointer, at.node());
      for (int end = pointer.indexOf('/', 1); end > 0; end = pointer.indexOf('/', end + 1)) {
        holders.add(pointer.substring(0, end));
      }
    }
  }

  public static Located of(Located root, List<Located> selected) {
    Node tree = new Selection(selected).pruned(root);
    for (Located at : selected) {
      if (tree.find(at.pointer()).isEmpty()) {
        throw at.mismatch("this cannot be selected; select what holds it");
      }
    }
    if (TreeNode.of(root.node()).document() instanceof OpenFile file) {
      // A new file has a line of its own for the standard.
      tree =
          Edits.withComments(
              tree, file.comments().stream().filter(line -> !line.startsWith("#ASDF")).toList());
    }
    return new Located(root.file(), "", tree);
  }

  private Node pruned(Located holder) {
    Node node = holder.node().resolve();
    List<Map.Entry<String, Node>> children = Located.children(node);
    Map<Integer, Node> kept = new LinkedHashMap<>();
    for (int i = 0; i < children.size(); i++) {
      Located child = holder.child(children.get(i));
      Node whole = selected.get(child.pointer());
      if (whole != null || holders.contains(child.pointer())) {
        kept.put(i, whole == null ? pruned(child) : whole);
      }
    }
    return children.isEmpty() ? Node.of(Map.of()) : Edits.partOf(node, kept);
  }
}
