package io.github.asdf4j.convert.internal.values;

import io.github.asdf4j.MappingNode;
import io.github.asdf4j.Node;
import io.github.asdf4j.convert.internal.text.Json;
import io.github.asdf4j.convert.internal.text.Output;
import io.github.asdf4j.convert.internal.text.Text;
import io.github.asdf4j.convert.internal.tree.Located;
import java.util.IdentityHashMap;
import java.util.Map;

/** Streams the values of a tree as JSON. Tags are dropped, and arrays become nested lists. */
public final class TreeJson {
  private final Output out;
  private final ArrayView view;
  private final IdentityHashMap<Node, String> ancestors = new IdentityHashMap<>();

  private TreeJson(Output out, ArrayView view) {
    this.out = out;
    this.view = view;
  }

  /** Writes one line. A cycle is cut by a {@code $ref} to where it began. */
  public static void print(Output out, Located root, ArrayView view) {
    root.checkExpansion();
    new TreeJson(out, view).write(root);
    out.line("");
  }

  private void write(Located at) {
    Node node = at.node();
    if (node.isArray()) {
      ArrayPrinter.json(out, view.of(at), at.place());
    } else if (at.isValue()) {
      out.print(Json.scalar(at.value()));
    } else if (ancestors.containsKey(node)) {
      Json.write(out, Json.object("$ref", "#" + ancestors.get(node)));
    } else {
      ancestors.put(node, at.pointer());
      writeCollection(at, node instanceof MappingNode);
      ancestors.remove(node);
    }
  }

  private void writeCollection(Located at, boolean mapping) {
    out.print(mapping ? "{" : "[");
    String separator = "";
    for (Map.Entry<String, Node> entry : Located.children(at.node())) {
      out.print(mapping ? separator + Text.quote(entry.getKey()) + ": " : separator);
      write(at.child(entry));
      separator = ", ";
    }
    out.print(mapping ? "}" : "]");
  }
}
