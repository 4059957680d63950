package io.github.asdf4j.internal.tree;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;

/** Copies a tree with some nodes changed under every path, keeping its aliases and cycles. */
public final class Substitution {
  private final Map<TreeNode, TreeNode> replacements;
  private final Set<TreeNode> untagged;
  private final IdentityHashMap<TreeNode, TreeNode> copies = new IdentityHashMap<>();
  private final Deque<TreeNode> unfilled = new ArrayDeque<>();

  private Substitution(Map<TreeNode, TreeNode> replacements, Set<TreeNode> untagged) {
    this.replacements = replacements;
    this.untagged = untagged;
  }

  public static TreeNode apply(
      TreeNode root, Map<TreeNode, TreeNode> replacements, Set<TreeNode> untagged) {
    Substitution substitution = new Substitution(replacements, untagged);
    TreeNode copy = substitution.copyOf(root);
    while (!substitution.unfilled.isEmpty()) {
      substitution.fill(substitution.unfilled.pop());
    }
    return copy;
  }

  private TreeNode copyOf(TreeNode given) {
    TreeNode node = replacements.getOrDefault(given, given);
    if (node instanceof Scalar) {
      return node;
    }
    TreeNode copy = copies.get(node);
    if (copy == null) {
      copy = node.copy(untagged.contains(node) ? null : node.tag);
      copies.put(node, copy);
      unfilled.push(copy);
    }
    return copy;
  }

  private void fill(TreeNode copy) {
    if (copy instanceof Sequence sequence) {
      sequence.fill(sequence.items().stream().map(this::copyOf).toList());
    } else if (copy instanceof Mapping mapping) {
      Entries entries = new Entries(mapping.childCount());
      for (int i = 0; i < mapping.childCount(); i++) {
        entries.put(mapping.entries.key(i), copyOf(mapping.entries.value(i)));
      }
      mapping.entries = entries;
      mapping.unmerged = null;
    }
  }
}
