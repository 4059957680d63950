package io.github.asdf4j.internal.tree;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Visits each collection of a tree once, in the order in which it is written. */
public final class DistinctNodes {
  private DistinctNodes() {}

  private record Visit(TreeNode node, @Nullable Visit parent, String step)
      implements Supplier<String> {
    @Override
    public String get() {
      Deque<String> steps = new ArrayDeque<>();
      for (Visit at = this; at.parent != null; at = at.parent) {
        steps.addFirst("/" + Pointers.escape(at.step));
      }
      return String.join("", steps);
    }
  }

  /**
   * Starts the visit.
   *
   * @param visitor takes a node and its pointer, and returns the node whose children come next; or
   *     a node to visit in its place, if it was a reference
   */
  public static void visit(
      TreeNode root, BiFunction<TreeNode, Supplier<String>, TreeNode> visitor) {
    Set<TreeNode> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Visit> waiting = new ArrayDeque<>(List.of(new Visit(root, null, "")));
    while (!waiting.isEmpty()) {
      Visit visit = waiting.pop();
      if (visit.node instanceof Scalar || !seen.add(visit.node)) {
        continue;
      }
      TreeNode next = visitor.apply(visit.node, visit);
      if (visit.node.reference() != null) {
        waiting.push(new Visit(next, visit.parent, visit.step));
        continue;
      }
      List<TreeNode> values = next.writtenValues();
      List<Scalar> keys = next instanceof Branch branch ? branch.writtenKeys() : List.of();
      for (int i = values.size() - 1; i >= 0; i--) {
        if (!(values.get(i) instanceof Scalar)) {
          String step = keys.isEmpty() ? Integer.toString(i) : keys.get(i).spelling();
          waiting.push(new Visit(values.get(i), visit, step));
        }
      }
    }
  }
}
