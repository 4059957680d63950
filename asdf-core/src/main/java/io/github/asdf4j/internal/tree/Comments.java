package io.github.asdf4j.internal.tree;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The comments of one entry, or of one collection. Those of an entry stay when its value is
 * replaced: a key carries them, and a sequence holds those of its items. Changed only while the
 * tree is parsed.
 */
final class Comments {
  /** One comment, from its {@code #} on. Equal only to itself, so that it is written once. */
  static final class Line {
    final String text;

    Line(String text) {
      this.text = text;
    }
  }

  /** The lines before the entry, or before the root's {@code ---}. */
  final List<Line> above = new ArrayList<>();

  /** What ends the entry's own line. */
  @Nullable Line beside;

  /** The lines after the last entry of a collection. */
  final List<Line> closing = new ArrayList<>();

  void putBeside(Line line) {
    if (beside != null) {
      above.add(beside);
    }
    beside = line;
  }

  /** An entry's comments, with more lines above it. */
  static @Nullable Comments plus(@Nullable Comments own, List<Line> more) {
    if (more.isEmpty()) {
      return own;
    }
    Comments joined = new Comments();
    if (own != null) {
      joined.above.addAll(own.above);
      joined.beside = own.beside;
      joined.closing.addAll(own.closing);
    }
    joined.above.addAll(more);
    return joined;
  }

  /** The comments inside a value that its replacement lacks. */
  static List<Line> lost(TreeNode old, TreeNode replacement) {
    if (old == replacement || !(old instanceof Branch branch && branch.mayHaveComments)) {
      return List.of();
    }
    Set<Line> lines = within(old);
    if (!lines.isEmpty()) {
      lines.removeAll(within(replacement));
    }
    return List.copyOf(lines);
  }

  /** The comments of an entry and those inside its value, in the order of the file. */
  static List<Line> ofEntry(Scalar key, TreeNode value) {
    Set<Line> lines = new LinkedHashSet<>();
    if (key.comments != null) {
      key.comments.addTo(lines);
    }
    if (value.anchor == null) {
      lines.addAll(within(value));
    }
    return List.copyOf(lines);
  }

  private static Set<Line> within(TreeNode start) {
    Set<Line> lines = new LinkedHashSet<>();
    Set<TreeNode> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Object> waiting = new ArrayDeque<>(List.of(start));
    while (!waiting.isEmpty()) {
      Object next = waiting.pop();
      if (next instanceof Comments comments) {
        comments.addTo(lines);
      } else if (next instanceof Branch branch && seen.add(branch)) {
        if (branch.comments != null) {
          waiting.push(branch.comments);
        }
        List<TreeNode> values = branch.writtenValues();
        List<Scalar> keys = branch.writtenKeys();
        for (int i = values.size() - 1; i >= 0; i--) {
          waiting.push(values.get(i));
          Comments entry = branch.commentsAt(keys, i);
          if (entry != null) {
            waiting.push(entry);
          }
        }
      }
    }
    return lines;
  }

  private void addTo(Set<Line> lines) {
    lines.addAll(above);
    if (beside != null) {
      lines.add(beside);
    }
    lines.addAll(closing);
  }
}
