package io.github.asdf4j.convert.internal.asdf;

import io.github.asdf4j.MappingNode;
import io.github.asdf4j.Node;
import io.github.asdf4j.ScalarNode;
import io.github.asdf4j.SequenceNode;
import io.github.asdf4j.convert.internal.format.Conversion;
import io.github.asdf4j.convert.internal.tree.Located;
import java.util.List;
import java.util.Map;

/** Moves what another format keeps under a key that ASDF reserves for itself. */
final class ReservedKeys {
  private ReservedKeys() {}

  /** The tree with an underscore after each such key, unless its value is what ASDF expects. */
  static Located avoided(Located root, Conversion conversion) {
    if (conversion.input().file() != null && !conversion.input().isText()) {
      return root;
    }
    Node tree = root.node();
    for (String pointer : List.of("/history", "/asdf_library")) {
      Node value = tree.find(pointer).orElse(null);
      if (value != null && !(pointer.equals("/history") ? isHistory(value) : isSoftware(value))) {
        String free = pointer;
        while (tree.find(free).isPresent()) {
          free += "_";
        }
        tree = tree.with(free, value).without(pointer);
        conversion.losses().remark("ASDF reserves " + pointer + ", so it is written as " + free);
      }
    }
    return new Located(root.file(), root.pointer(), tree);
  }

  private static boolean isSoftware(Node node) {
    return hasText(node, "/name") && hasText(node, "/version");
  }

  private static boolean isHistory(Node node) {
    return node instanceof MappingNode
        ? Located.children(node).stream().allMatch(ReservedKeys::isPartOfHistory)
        : allHave(node, "/description");
  }

  private static boolean isPartOfHistory(Map.Entry<String, Node> part) {
    return part.getKey().equals("entries")
        ? allHave(part.getValue(), "/description")
        : part.getKey().equals("extensions") && allHave(part.getValue(), "/extension_class");
  }

  private static boolean allHave(Node list, String pointer) {
    return list instanceof SequenceNode
        && list.asList().stream().allMatch(item -> hasText(item, pointer));
  }

  private static boolean hasText(Node node, String pointer) {
    return node.find(pointer).orElse(null) instanceof ScalarNode text
        && text.value() instanceof String;
  }
}
