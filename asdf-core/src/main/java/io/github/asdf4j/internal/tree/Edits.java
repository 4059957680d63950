package io.github.asdf4j.internal.tree;

import io.github.asdf4j.MismatchException;
import io.github.asdf4j.Node;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Derives changed trees. Only the nodes on the way to a change are copied. */
public final class Edits {
  private Edits() {}

  /** Sets the node at a pointer, or removes it if the value is null. */
  static TreeNode change(TreeNode start, String pointer, @Nullable TreeNode value) {
    List<String> steps = Pointers.split(pointer);
    if (steps.isEmpty() && value == null) {
      throw new IllegalArgumentException("the root cannot be removed");
    }
    List<TreeNode> holders = new ArrayList<>();
    TreeNode at = start;
    for (int i = 0; i < steps.size(); i++) {
      String step = steps.get(i);
      if (at.reference() != null && !step.equals(Mapping.REF)) {
        throw new MismatchException(
            at.place() + ": this is a reference to " + at.reference() + "; change its target");
      }
      TreeNode child = at.child(step);
      if (child == null && (value == null || !canAdd(at, step))) {
        throw new MismatchException(at.place() + ": " + Lookup.whatIsMissing(at, step));
      }
      holders.add(at);
      at = child == null ? TreeParser.empty(Detached.TREE) : child;
    }
    TreeNode changed = value;
    for (int i = steps.size() - 1; i >= 0; i--) {
      changed = withChild(holders.get(i), steps.get(i), changed);
    }
    return Objects.requireNonNull(changed);
  }

  private static boolean canAdd(TreeNode holder, String step) {
    return holder instanceof Mapping
        || (holder instanceof Sequence
            && (step.equals("-") || step.equals(Integer.toString(holder.childCount()))));
  }

  private static TreeNode withChild(TreeNode holder, String step, @Nullable TreeNode child) {
    if (holder instanceof Sequence sequence) {
      List<TreeNode> items = new ArrayList<>(sequence.items());
      int index = step.equals("-") ? items.size() : Integer.parseInt(step);
      if (child == null) {
        items.remove(index);
      } else if (index == items.size()) {
        items.add(child);
      } else {
        items.set(index, child);
      }
      Sequence copy = sequence.copy(sequence.tag);
      copy.fill(items);
      return copy;
    }
    Mapping mapping = (Mapping) holder;
    int changed = mapping.entries.indexOfStep(step);
    Entries entries = new Entries(mapping.childCount() + 1);
    for (int i = 0; i < mapping.childCount(); i++) {
      TreeNode kept = i == changed ? child : mapping.entries.value(i);
      if (kept != null) {
        entries.put(mapping.entries.key(i), kept);
      }
    }
    if (changed < 0 && child != null) {
      entries.put(NodeBuilder.string(step), child);
    }
    return refilled(mapping, entries);
  }

  /** A copy that starts with some entries, and goes on with the node's own apart from some keys. */
  public static Mapping withLeading(TreeNode node, Map<String, ?> leading, Set<String> dropped) {
    Entries entries = new Entries(leading.size() + node.childCount());
    leading.forEach((key, value) -> entries.put(NodeBuilder.string(key), NodeBuilder.of(value)));
    if (!(node instanceof Mapping mapping)) {
      return refilled(new Mapping(node.document, node.tag, false), entries);
    }
    for (int i = 0; i < mapping.childCount(); i++) {
      if (!dropped.contains(mapping.stepAt(i)) && !leading.containsKey(mapping.stepAt(i))) {
        entries.put(mapping.entries.key(i), mapping.entries.value(i));
      }
    }
    return refilled(mapping, entries);
  }

  private static Mapping refilled(Mapping original, Entries entries) {
    Mapping copy = original.copy(original.tag);
    copy.entries = entries;
    copy.unmerged = null;
    return copy;
  }

  static TreeNode withHistory(TreeNode root, String description, Instant time) {
    Node entry =
        Node.of(Map.of("description", description, "time", time))
            .withTag(Tags.ASDF + "core/history_entry-1.0.0");
    // Before standard 1.2.0, whose root is asdf-1.0.0, the history can only be a list.
    boolean asList =
        root.child("history") == null
            ? Tags.FIRST_ROOT.equals(root.tag)
            : root.child("history") instanceof Sequence;
    String pointer = asList ? "/history" : "/history/entries";
    Node listed = root.find(pointer).isPresent() ? root.node() : root.with(pointer, List.of());
    return TreeNode.of(listed.with(pointer + "/-", entry));
  }
}
