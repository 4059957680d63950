package io.github.asdf4j.cli.values;

import io.github.asdf4j.MappingNode;
import io.github.asdf4j.Node;
import io.github.asdf4j.ScalarNode;
import io.github.asdf4j.cli.shell.Text;
import io.github.asdf4j.convert.internal.text.Output;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.internal.text.Spelling;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Streams a tree as YAML for people: aliases spelled out, and arrays as the file describes them.
 */
public final class TreeYaml {
  private static final Pattern PLAIN = Pattern.compile("[A-Za-z_/$]([\\w./+ -]*[\\w./+-])?");
  private static final Set<String> RESERVED =
      Set.of("true", "false", "yes", "no", "on", "off", "null", "y", "n");

  private final Output out;
  private final IdentityHashMap<Node, String> ancestors = new IdentityHashMap<>();

  private TreeYaml(Output out) {
    this.out = out;
  }

  /** Writes a mapping or a sequence. A cycle is cut by a {@code $ref} to where it began. */
  public static void print(Output out, Located root) {
    root.checkExpansion();
    new TreeYaml(out).write(root, "", "");
  }

  /** A scalar without its tag, in quotes if it is text that could pass for something else. */
  public static String spell(ScalarNode scalar) {
    Object value = scalar.value();
    if (value instanceof String text) {
      boolean plain =
          PLAIN.matcher(text).matches() && !RESERVED.contains(text.toLowerCase(Locale.ROOT));
      return plain ? text : Spelling.quote(text);
    } else if (value instanceof Double number && !Double.isFinite(number)) {
      return number.isNaN() ? ".nan" : number > 0 ? ".inf" : "-.inf";
    }
    return Spelling.spell(value);
  }

  /** Writes a node after its {@code lead}, which is a key or a dash. */
  private void write(Located at, String lead, String indent) {
    Node node = at.node();
    if (ancestors.containsKey(node)) {
      out.line(lead + "{$ref: " + Spelling.quote("#" + ancestors.get(node)) + "}");
      return;
    }
    if (fitsOnOneLine(node)) {
      out.print(lead);
      writeFlow(node);
      out.line("");
      return;
    }
    String head = (lead + tag(node)).stripTrailing();
    if (!head.isEmpty()) {
      out.line(head);
    }
    ancestors.put(node, at.pointer());
    List<Map.Entry<String, Node>> children = Located.children(node);
    List<Map.Entry<ScalarNode, Node>> keys =
        node instanceof MappingNode mapping ? mapping.entries() : List.of();
    for (int i = 0; i < children.size(); i++) {
      String next = keys.isEmpty() ? "- " : spell(keys.get(i).getKey()) + ": ";
      write(at.child(children.get(i)), indent + next, indent + "  ");
    }
    ancestors.remove(node);
  }

  private static boolean fitsOnOneLine(Node node) {
    if (node instanceof MappingNode mapping) {
      return mapping.entries().isEmpty();
    }
    return node instanceof ScalarNode
        || node.asList().stream().allMatch(item -> item instanceof ScalarNode);
  }

  private void writeFlow(Node node) {
    out.print(tag(node));
    if (node instanceof ScalarNode scalar) {
      out.print(spell(scalar));
    } else if (node instanceof MappingNode) {
      out.print("{}");
    } else {
      out.print("[");
      String separator = "";
      for (Node item : node.asList()) {
        out.print(separator);
        writeFlow(item);
        separator = ", ";
      }
      out.print("]");
    }
  }

  private static String tag(Node node) {
    String tag = node.tag().orElse("");
    // An ordered map is printed as a mapping, which its own tag would contradict.
    if (tag.isEmpty() || (tag.startsWith("tag:yaml.org,2002:") && !tag.endsWith(":binary"))) {
      return "";
    }
    return "!" + Text.safe(Located.standardName(tag).orElse("<" + tag + ">")) + " ";
  }
}
