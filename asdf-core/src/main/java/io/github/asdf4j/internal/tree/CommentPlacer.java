package io.github.asdf4j.internal.tree;

import io.github.asdf4j.internal.tree.CommentScanner.Found;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.events.Event;

/**
 * Gives each comment to an entry as the tree is composed: to the one whose line it ends, or else to
 * the next. One that is indented under the last entry of a collection closes that collection.
 */
final class CommentPlacer {
  private final Deque<Found> found;
  private final Deque<Found> waiting = new ArrayDeque<>();
  private final Comments ofRoot = new Comments();
  private final Deque<Level> levels = new ArrayDeque<>();

  /** Makes the comments of the entry that began or ended last, when there first is one. */
  private Supplier<Comments> last = () -> ofRoot;

  /** An open collection, the column of its entries, and the entry whose value it is. */
  private record Level(Branch node, int column, Supplier<Comments> entry) {}

  CommentPlacer(Deque<Found> found) {
    this.found = found;
  }

  /** To be called for each event, before the other methods. */
  void before(Event event) {
    for (Found next = found.poll(); next != null; next = found.poll()) {
      if (next.trailing() && waiting.isEmpty()) {
        last.get().putBeside(next.line());
      } else {
        waiting.add(next);
      }
    }
    if (event.getEventId() == Event.ID.DocumentStart) {
      placeAbove();
    }
  }

  /** A node has begun, as the child with an index in the innermost open collection. */
  void node(TreeNode node, int index, Event event) {
    Branch holder = levels.isEmpty() ? null : levels.getLast().node;
    boolean block = node instanceof Branch branch && !branch.flow;
    if (holder instanceof Sequence sequence) {
      last = () -> sequence.commentsToFill(index);
      placeAbove();
    } else if (holder != null && index % 2 == 0 && node instanceof Scalar) {
      last = () -> commentsToFill(node);
      placeAbove();
    } else if (!block && !isPairs(holder)) {
      placeAbove();
    }
    if (node instanceof Branch branch && event.getEventId() != Event.ID.Alias) {
      branch.mayHaveComments = true;
      levels.addLast(new Level(branch, event.getEndMark().orElseThrow().getColumn(), last));
    }
  }

  /** The innermost open collection has ended. */
  void end(Event event) {
    Level level = levels.removeLast();
    if (levels.isEmpty() || isPairs(levels.getLast().node)) {
      // The root is closed by the end of the text, and a pair of an ordered map is not kept.
      return;
    }
    int nextColumn = event.getStartMark().orElseThrow().getColumn();
    int least = level.node.flow ? 0 : Math.max(level.column, nextColumn + 1);
    while (!waiting.isEmpty() && waiting.peek().column() >= least) {
      commentsToFill(level.node).closing.add(waiting.remove().line());
    }
    if (level.node.flow) {
      last = level.entry;
    }
  }

  void finish(TreeNode root) {
    ofRoot.closing.addAll(takeWaiting());
    root.comments = ofRoot;
  }

  private static boolean isPairs(@Nullable Branch holder) {
    return holder != null && Tags.OMAP.equals(holder.tag);
  }

  private void placeAbove() {
    if (!waiting.isEmpty()) {
      last.get().above.addAll(takeWaiting());
    }
  }

  private List<Comments.Line> takeWaiting() {
    List<Comments.Line> lines = new ArrayList<>();
    while (!waiting.isEmpty()) {
      lines.add(waiting.remove().line());
    }
    return lines;
  }

  private static Comments commentsToFill(TreeNode node) {
    if (node.comments == null) {
      node.comments = new Comments();
    }
    return node.comments;
  }
}
