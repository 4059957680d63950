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

/** Writes a tree as YAML 1.1, keeping its tags, spellings, order, styles, merges and aliases. */
public final class Emitter {
  // YAML allows 1024 characters before a key's colon.
  private static final int MAX_SIMPLE_KEY = 500;

  private final UnaryOperator<TreeNode> substitute;
  private final YamlText out = new YamlText();
  private final Set<TreeNode> shared = Collections.newSetFromMap(new IdentityHashMap<>());
  private final IdentityHashMap<TreeNode, String> anchors = new IdentityHashMap<>();
  private final Set<String> anchorNames = new HashSet<>();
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
    emitter.out.append(comments).append("%YAML 1.1\n%TAG ! " + Tags.ASDF).newLine(0).append("---");
    emitter.block(root, 0, Slot.ROOT);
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

  private void block(TreeNode given, int indent, Slot slot) {
    TreeNode node = substitute.apply(given);
    String properties = properties(node);
    out.append(properties);
    if (properties.startsWith(" *")) {
      return;
    } else if (node instanceof Scalar scalar) {
      blockScalar(scalar, indent);
      return;
    } else if (node.childCount() == 0
        || (node instanceof Mapping map ? map.flow : ((Sequence) node).flow)) {
      out.append(" ");
      flowCollection(node, Math.max(2, indent));
      return;
    }
    descend();
    boolean sameLine = slot == Slot.ITEM && properties.isEmpty();
    List<TreeNode> values = node.writtenValues();
    // As Python does, a list under a key is not indented.
    int own = slot == Slot.VALUE && isList(node) ? indent - 2 : indent;
    for (int i = 0; i < values.size(); i++) {
      if (sameLine && i == 0) {
        out.append(" ");
      } else {
        out.newLine(own);
      }
      if (node instanceof Mapping mapping) {
        int keyIndent = isList(node) ? own + 2 : own;
        out.append(isList(node) ? "- " : "");
        blockEntry(mapping.writtenKey(i), values.get(i), keyIndent);
      } else {
        out.append("-");
        block(values.get(i), own + 2, Slot.ITEM);
      }
    }
    depth--;
  }

  /** An ordered map is written as a list of one-entry maps. */
  private static boolean isList(TreeNode node) {
    return node instanceof Sequence || Tags.OMAP.equals(node.tag);
  }

  private void blockEntry(Scalar key, TreeNode value, int indent) {
    String text = key(key, false);
    if (text.length() > MAX_SIMPLE_KEY) {
      out.append("? ").append(text).newLine(indent).append(":");
    } else {
      out.append(text).append(":");
    }
    block(value, indent + 2, Slot.VALUE);
  }

  private void blockScalar(Scalar scalar, int indent) {
    String text = scalar.text();
    if (scalar.style == Style.BLOCK && ScalarText.canBeLiteral(text)) {
      boolean ended = text.endsWith("\n");
      out.append(ended ? " |" : " |-");
      for (String line : (ended ? text.substring(0, text.length() - 1) : text).split("\n", -1)) {
        out.newLine(line.isEmpty() ? 0 : Math.max(2, indent)).append(line);
      }
    } else if (!text.isEmpty() || scalar.style != Style.PLAIN || scalar.tag != null) {
      out.append(" ").append(scalar(scalar, false));
    }
  }

  private static String key(Scalar key, boolean inFlow) {
    return (key.tag == null ? "" : ScalarText.tag(key.tag) + " ") + scalar(key, inFlow);
  }

  private static String scalar(Scalar scalar, boolean inFlow) {
    String text = scalar.text();
    if (scalar.style != Style.PLAIN) {
      return ScalarText.quoted(text, scalar.style != Style.SINGLE_QUOTED);
    } else if (ScalarText.canBePlain(text, inFlow)) {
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
      out.append(scalar(scalar, true));
    } else {
      flowCollection(node, indent);
    }
  }

  private void flowCollection(TreeNode node, int indent) {
    if (node instanceof Sequence && node.array != null) {
      InlineValues.write(node.array, out, indent);
      return;
    }
    descend();
    boolean list = isList(node);
    out.append(list ? "[" : "{");
    List<TreeNode> values = node.writtenValues();
    for (int i = 0; i < values.size(); i++) {
      if (i > 0) {
        out.comma(indent);
      }
      if (node instanceof Mapping mapping) {
        String key = key(mapping.writtenKey(i), true);
        out.append(list ? "{" : "")
            .append(key.length() > MAX_SIMPLE_KEY ? "? " + key + " : " : key + ": ");
        flow(values.get(i), indent);
        out.append(list ? "}" : "");
      } else {
        flow(values.get(i), indent);
      }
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
