package io.github.asdf4j.internal.tree;

import io.github.asdf4j.MismatchException;
import io.github.asdf4j.Node;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Derives a changed tree. Only the nodes on the way to a change are copied, each once however many
 * changes pass through it.
 */
public final class Edits {
  /** The copies that nobody else holds yet, and that may therefore change. */
  private final Set<TreeNode> own = Collections.newSetFromMap(new IdentityHashMap<>());

  private TreeNode root;

  public Edits(Node start) {
    this.root = TreeNode.of(start);
  }

  /** The changed tree. Later changes leave it as it is. */
  public Node result() {
    own.clear();
    return root.node();
  }

  /** The node that is at a pointer now, without following references. Not to be kept. */
  public @Nullable TreeNode peek(String pointer) {
    TreeNode at = root;
    for (String step : Pointers.split(pointer)) {
      at = at == null ? null : at.child(step);
    }
    return at;
  }

  /** As {@link Node#with}. */
  public Edits set(String pointer, @Nullable Object value) {
    List<String> steps = Pointers.split(pointer);
    TreeNode node = NodeBuilder.of(value);
    if (steps.isEmpty()) {
      root = node;
      return this;
    }
    Branch holder = holder(steps, true);
    String step = steps.get(steps.size() - 1);
    TreeNode old = holder.child(step);
    // What is missing from a changed copy of the old value was deleted on purpose.
    put(
        holder,
        step,
        node,
        old == null || isCopy(node, old) ? List.of() : Comments.lost(old, node));
    return this;
  }

  private static boolean isCopy(TreeNode node, TreeNode of) {
    return node.document == of.document
        && node.parent == of.parent
        && Objects.equals(node.step, of.step);
  }

  /** Removes nodes, which must exist. The pointers all refer to the tree as it was before. */
  public Edits remove(Collection<String> pointers) {
    IdentityHashMap<Branch, BitSet> removed = new IdentityHashMap<>();
    for (String pointer : pointers) {
      List<String> steps = Pointers.split(pointer);
      if (steps.isEmpty()) {
        throw new IllegalArgumentException("the root cannot be removed");
      }
      Branch holder = holder(steps, false);
      removed
          .computeIfAbsent(holder, unused -> new BitSet())
          .set(indexOf(holder, steps.get(steps.size() - 1)));
    }
    removed.forEach(
        (holder, indices) -> {
          if (holder instanceof Mapping mapping) {
            mapping.entries = mapping.entries.without(indices);
          } else {
            ((Sequence) holder).remove(indices);
          }
        });
    return this;
  }

  /** Makes the way to the last step our own, and returns the node that the step is taken from. */
  private Branch holder(List<String> steps, boolean adding) {
    check(root, steps.get(0), adding);
    Branch at = owned(root);
    root = at;
    for (int i = 1; i < steps.size(); i++) {
      TreeNode child = at.child(steps.get(i - 1));
      child = child == null ? TreeParser.empty(Detached.TREE) : child;
      check(child, steps.get(i), adding);
      Branch copy = owned(child);
      put(at, steps.get(i - 1), copy, List.of());
      at = copy;
    }
    return at;
  }

  private static void check(TreeNode at, String step, boolean adding) {
    if (at.reference() != null && !step.equals(Mapping.REF)) {
      throw at.named(
          new MismatchException(
              "this is a reference to " + at.reference() + "; change its target"));
    } else if (at.child(step) == null && !(adding && canAdd(at, step))) {
      throw at.named(new MismatchException(Lookup.whatIsMissing(at, step)));
    }
  }

  private static boolean canAdd(TreeNode holder, String step) {
    return holder instanceof Mapping
        || (holder instanceof Sequence
            && (step.equals("-") || step.equals(Integer.toString(holder.childCount()))));
  }

  private Branch owned(TreeNode node) {
    if (own.contains(node)) {
      return (Branch) node;
    }
    Branch copy =
        node instanceof Mapping mapping ? mapping.editable() : ((Sequence) node).editable();
    own.add(copy);
    return copy;
  }

  private static int indexOf(Branch holder, String step) {
    if (holder instanceof Mapping mapping) {
      return mapping.entries.indexOfStep(step);
    }
    return step.equals("-") ? holder.childCount() : Integer.parseInt(step);
  }

  private static void put(Branch holder, String step, TreeNode child, List<Comments.Line> above) {
    int index = indexOf(holder, step);
    if (holder instanceof Mapping mapping) {
      Scalar key = index < 0 ? NodeBuilder.string(step) : mapping.entries.key(index);
      mapping.entries.put(key.below(above), child);
    } else {
      ((Sequence) holder).put(index, child, above);
    }
  }

  /** A copy that starts with some entries, and goes on with the node's own apart from some keys. */
  public static Mapping withLeading(TreeNode node, Map<String, ?> leading, Set<String> dropped) {
    Mapping copy =
        node instanceof Mapping mapping
            ? mapping.editable()
            : new Mapping(node.document, node.tag, false);
    Entries old = copy.entries;
    Entries entries = new Entries(leading.size() + old.size());
    leading.forEach(
        (name, value) -> {
          int at = old.indexOf(name);
          entries.put(at < 0 ? NodeBuilder.string(name) : old.key(at), NodeBuilder.of(value));
        });
    for (int i = 0; i < old.size(); i++) {
      String name = old.key(i).spelling();
      if (!dropped.contains(name) && !leading.containsKey(name)) {
        entries.putFrom(old, i);
      }
    }
    copy.entries = entries;
    return copy;
  }

  /**
   * A new, untagged collection of some children of another, with their comments.
   *
   * @param kept what to hold at each index; null stands in for the earlier items of a sequence
   */
  public static Node partOf(Node whole, Map<Integer, Node> kept) {
    Branch from = (Branch) whole;
    Branch part;
    if (from instanceof Mapping mapping) {
      Mapping some = new Mapping(Detached.TREE, null, false);
      some.entries = new Entries(kept.size());
      kept.forEach(
          (at, value) -> {
            some.entries.putFrom(mapping.entries, at);
            some.entries.put(mapping.entries.key(at), TreeNode.of(value));
          });
      part = some;
    } else {
      Sequence some = new Sequence(Detached.TREE, null, false);
      List<TreeNode> items = new ArrayList<>();
      kept.forEach(
          (at, value) -> {
            while (items.size() < at) {
              items.add(NodeBuilder.of(null));
            }
            items.add(TreeNode.of(value));
            some.setComments(at, from.commentsAt(List.of(), at));
          });
      some.fill(items);
      part = some;
    }
    part.comments = from.comments;
    part.mayHaveComments = from.mayHaveComments;
    return part.node();
  }

  /** A copy of a root with more comment lines before it, each with its {@code #}. */
  public static Node withComments(Node root, List<String> lines) {
    TreeNode copy = TreeNode.of(root).copy(TreeNode.of(root).tag);
    copy.comments = Comments.plus(copy.comments, lines.stream().map(Comments.Line::new).toList());
    return copy.node();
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
