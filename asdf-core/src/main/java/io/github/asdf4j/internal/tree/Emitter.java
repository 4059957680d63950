package io.github.asdf4j.internal.tree;

import io.github.asdf4j.Limit;
import io.github.asdf4j.LimitExceededException;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Writes a tree as YAML 1.1, with its tags, spellings, order, styles, aliases and comments. */
public final class Emitter {
  // YAML allows 1024 characters before a key's colon.
  private static final int MAX_SIMPLE_KEY = 500;

  private final UnaryOperator<TreeNode> substitute;
  private final YamlText out = new YamlText();
  private final Set<TreeNode> shared = Collections.newSetFromMap(new IdentityHashMap<>());
  private final IdentityHashMap<TreeNode, String> anchors = new IdentityHashMap<>();
  private final Set<String> anchorNames = new HashSet<>();
  private final Set<Comments.Line> writtenComments = new HashSet<>();
  private final long maxDepth;
  private int depth;

  private Emitter(UnaryOperator<TreeNode> substitute, long maxDepth) {
    this.substitute = substitute;
    this.maxDepth = maxDepth;
  }

  /**
   * The whole document, from {@code %YAML} to the end marker, after some comment lines.
   *
   * @param substitute gives the node to write in place of each; always the same one
   */
  public static byte[] emit(String comments, TreeNode root, UnaryOperator<TreeNode> substitute) {
    Emitter emitter = new Emitter(substitute, root.document.options().limit(Limit.NESTING));
    emitter.findShared(root);
    emitter.out.append(comments).append("%YAML 1.1\n%TAG ! " + Tags.ASDF);
    Comments own = substitute.apply(root).comments;
    emitter.above(own, 0);
    emitter.out.newLine(0).append("---");
    emitter.block(root, 0, Slot.ROOT, own);
    return emitter.out.append("\n...\n").toBytes();
  }

  /** What stands before a node in block context. */
  private enum Slot {
    ROOT,
    VALUE,
    ITEM
  }

  private void findShared(TreeNode root) {
    Set<TreeNode> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<TreeNode> waiting = new ArrayDeque<>(List.of(root));
    while (!waiting.isEmpty()) {
      TreeNode node = substitute.apply(waiting.pop());
      if (node instanceof Scalar && node.anchor == null) {
        continue;
      }
      if (!seen.add(node)) {
        shared.add(node);
      } else {
        waiting.addAll(node.writtenValues());
      }
    }
  }

  /** The anchor and tag, each after a space; or the alias, if the node was written before. */
  private String properties(TreeNode node) {
    String known = anchors.get(node);
    if (known != null) {
      return " *" + known;
    }
    String anchor = "";
    if (shared.contains(node)) {
      String name = node.anchor != null && node.anchor.matches("[\\w-]+") ? node.anchor : "";
      for (int number = anchors.size() + 1; name.isEmpty() || !anchorNames.add(name); number++) {
        name = String.format(Locale.ROOT, "id%03d", number);
      }
      anchors.put(node, name);
      anchor = " &" + name;
    }
    return node.tag == null ? anchor : anchor + " " + ScalarText.tag(node.tag);
  }

  private void block(TreeNode given, int indent, Slot slot, @Nullable Comments entry) {
    TreeNode node = substitute.apply(given);
    String properties = properties(node);
    out.append(properties);
    if (properties.startsWith(" *")) {
      beside(entry);
      return;
    } else if (node instanceof Scalar scalar) {
      blockScalar(scalar, indent, entry);
      return;
    }
    Branch branch = (Branch) node;
    if (branch.childCount() == 0 || branch.flow) {
      out.append(" ");
      flowCollection(branch, Math.max(2, indent));
      beside(entry);
      return;
    }
    descend();
    boolean sameLine = !beside(entry) && slot == Slot.ITEM && properties.isEmpty();
    List<TreeNode> values = branch.writtenValues();
    List<Scalar> keys = branch.writtenKeys();
    // As Python does, a list under a key is not indented.
    int own = slot == Slot.VALUE && isList(node) ? indent - 2 : indent;
    for (int i = 0; i < values.size(); i++) {
      Comments comments = commentsOf(branch.commentsAt(keys, i), values.get(i));
      if (!above(comments, own) && sameLine && i == 0) {
        out.append(" ");
      } else {
        out.newLine(own);
      }
      if (node instanceof Mapping) {
        int keyIndent = isList(node) ? own + 2 : own;
        out.append(isList(node) ? "- " : "");
        blockEntry(keys.get(i), values.get(i), keyIndent, comments);
      } else {
        out.append("-");
        block(values.get(i), own + 2, Slot.ITEM, comments);
      }
    }
    closing(branch, own);
    depth--;
  }

  /** An entry's comments, and those inside its value for which the substitute has no place. */
  private @Nullable Comments commentsOf(@Nullable Comments entry, TreeNode value) {
    return value instanceof Branch && !anchors.containsKey(substitute.apply(value))
        ? Comments.plus(entry, Comments.lost(value, substitute.apply(value)))
        : entry;
  }

  // Each of these returns whether it wrote a comment, after which the line must end.

  private boolean above(@Nullable Comments entry, int indent) {
    return entry != null && lines(entry.above, indent);
  }

  private boolean closing(Branch node, int indent) {
    return node.comments != null && lines(node.comments.closing, indent);
  }

  private boolean beside(@Nullable Comments entry) {
    if (entry == null || entry.beside == null || !writtenComments.add(entry.beside)) {
      return false;
    }
    out.append("  ").append(entry.beside.text);
    return true;
  }

  private boolean lines(List<Comments.Line> lines, int indent) {
    boolean any = false;
    for (Comments.Line line : lines) {
      if (writtenComments.add(line)) {
        out.newLine(indent).append(line.text);
        any = true;
      }
    }
    return any;
  }

  /** An ordered map is written as a list of one-entry maps. */
  private static boolean isList(TreeNode node) {
    return node instanceof Sequence || Tags.OMAP.equals(node.tag);
  }

  private void blockEntry(Scalar key, TreeNode value, int indent, @Nullable Comments entry) {
    String text = key(key, false);
    if (text.length() > MAX_SIMPLE_KEY) {
      out.append("? ").append(text).newLine(indent).append(":");
    } else {
      out.append(text).append(":");
    }
    block(value, indent + 2, Slot.VALUE, entry);
  }

  private void blockScalar(Scalar scalar, int indent, @Nullable Comments entry) {
    String text = scalar.text();
    if (scalar.style == Style.BLOCK && ScalarText.canBeLiteral(text)) {
      boolean ended = text.endsWith("\n");
      out.append(ended ? " |" : " |-");
      beside(entry);
      for (String line : (ended ? text.substring(0, text.length() - 1) : text).split("\n", -1)) {
        out.newLine(line.isEmpty() ? 0 : Math.max(2, indent)).append(line);
      }
      return;
    } else if (!text.isEmpty() || scalar.style != Style.PLAIN || scalar.tag != null) {
      out.append(" ").append(value(scalar, false));
    }
    beside(entry);
  }

  /** PyYAML fails on a merge key that is not a key. */
  private static String value(Scalar scalar, boolean inFlow) {
    return scalar.tag == null && scalar.isMergeKey() ? "'<<'" : scalar(scalar, inFlow);
  }

  private static String key(Scalar key, boolean inFlow) {
    return (key.tag == null ? "" : ScalarText.tag(key.tag) + " ") + scalar(key, inFlow);
  }

  private static String scalar(Scalar scalar, boolean inFlow) {
    String text = scalar.text();
    if (scalar.style != Style.PLAIN) {
      return ScalarText.quoted(text, scalar.style != Style.SINGLE_QUOTED);
    } else if (ScalarText.canBePlain(text, inFlow) && !Scalars.hasShapeButNoValue(text)) {
      return text;
    } else if (scalar.tag != null || scalar.value() instanceof String) {
      return ScalarText.quoted(text, false);
    }
    // A timestamp or base-60 number in a flow collection: the bare tag keeps its type.
    return text.isEmpty() ? "null" : "! " + ScalarText.quoted(text, false);
  }

  private void flow(TreeNode given, int indent) {
    TreeNode node = substitute.apply(given);
    String properties = properties(node).stripLeading();
    out.append(properties);
    if (properties.startsWith("*")) {
      return;
    }
    out.append(properties.isEmpty() ? "" : " ");
    if (node instanceof Scalar scalar) {
      out.append(value(scalar, true));
    } else {
      flowCollection((Branch) node, indent);
    }
  }

  private void flowCollection(Branch node, int indent) {
    if (node instanceof Sequence && node.array != null) {
      InlineValues.write(node.array, out, indent);
      return;
    }
    descend();
    boolean list = isList(node);
    out.append(list ? "[" : "{");
    List<TreeNode> values = node.writtenValues();
    List<Scalar> keys = node.writtenKeys();
    Comments previous = null;
    for (int i = 0; i < values.size(); i++) {
      Comments comments = commentsOf(node.commentsAt(keys, i), values.get(i));
      out.append(i > 0 ? "," : "");
      boolean lineEnded = beside(previous);
      if (above(comments, indent) || lineEnded) {
        out.newLine(indent);
      } else if (i > 0) {
        out.space(indent);
      }
      previous = comments;
      if (node instanceof Mapping) {
        String key = key(keys.get(i), true);
        out.append(list ? "{" : "")
            .append(key.length() > MAX_SIMPLE_KEY ? "? " + key + " : " : key + ": ");
        flow(values.get(i), indent);
        out.append(list ? "}" : "");
      } else {
        flow(values.get(i), indent);
      }
    }
    boolean lineEnded = beside(previous);
    if (closing(node, indent) || lineEnded) {
      out.newLine(indent);
    }
    out.append(list ? "]" : "}");
    depth--;
  }

  private void descend() {
    if (++depth > maxDepth) {
      throw new LimitExceededException("the tree is nested too deeply", Limit.NESTING, maxDepth);
    }
  }
}
