package io.github.asdf4j.schema;

import io.github.asdf4j.MappingNode;
import io.github.asdf4j.Node;
import io.github.asdf4j.ScalarNode;
import io.github.asdf4j.SequenceNode;
import io.github.asdf4j.internal.tree.Scalar;
import io.github.asdf4j.internal.tree.Tags;
import io.github.asdf4j.internal.tree.TreeNode;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Nodes as schemas see them: as written, with no reference followed. */
final class Values {
  private Values() {}

  static @Nullable Node child(Node node, String step) {
    TreeNode child = TreeNode.of(node).child(step);
    return child == null ? null : child.node();
  }

  static List<Node> oneOrMany(@Nullable Node node) {
    return node == null ? List.of() : node instanceof SequenceNode ? node.asList() : List.of(node);
  }

  static String spelling(ScalarNode key) {
    return ((Scalar) key).spelling();
  }

  static String describe(Node node) {
    return TreeNode.of(node).describe();
  }

  static boolean isReference(Node node) {
    return node instanceof MappingNode && child(node, "$ref") != null;
  }

  /** The tag, unless it only chooses one of YAML's own types. */
  static @Nullable String ownTag(Node node) {
    String tag = node.tag().orElse(null);
    return tag == null || tag.equals(Tags.BARE) || tag.startsWith(Tags.YAML) ? null : tag;
  }

  /** A scalar's value. One with a tag of its own, such as a complex number, is its text. */
  static @Nullable Object value(ScalarNode scalar) {
    return ownTag(scalar) == null ? scalar.value() : scalar.text();
  }

  static @Nullable String string(@Nullable Node node) {
    return node instanceof ScalarNode scalar && value(scalar) instanceof String text ? text : null;
  }

  /** The name of a node's type in JSON Schema, or in YAML if JSON has none. */
  static String type(Node node) {
    if (!(node instanceof ScalarNode scalar)) {
      return node instanceof MappingNode ? "object" : "array";
    }
    Object value = value(scalar);
    if (value == null) {
      return "null";
    } else if (value instanceof String) {
      return "string";
    } else if (value instanceof Number) {
      return value instanceof Double ? "number" : "integer";
    }
    return value instanceof Boolean ? "boolean" : value instanceof byte[] ? "binary" : "timestamp";
  }

  static String tag(Node node) {
    String own = ownTag(node);
    if (own != null) {
      return own;
    }
    String type = type(node);
    return Tags.YAML
        + switch (type) {
          case "object" -> "map";
          case "array" -> "seq";
          case "string" -> "str";
          case "integer" -> "int";
          case "number" -> "float";
          case "boolean" -> "bool";
          default -> type;
        };
  }

  static BigDecimal exact(Number finite) {
    return finite instanceof Double
        ? new BigDecimal(finite.doubleValue())
        : new BigDecimal(finite.toString());
  }

  static boolean isFinite(Number number) {
    return !(number instanceof Double) || Double.isFinite(number.doubleValue());
  }

  /** Whether one number is below another, or equal if that counts. Nothing is true of NaN. */
  static boolean isBelow(Number a, Number b, boolean orEqual) {
    if (a instanceof Long && b instanceof Long) {
      return orEqual ? a.longValue() <= b.longValue() : a.longValue() < b.longValue();
    } else if (a.doubleValue() != b.doubleValue() || !isFinite(a) || !isFinite(b)) {
      return orEqual ? a.doubleValue() <= b.doubleValue() : a.doubleValue() < b.doubleValue();
    }
    return exact(a).compareTo(exact(b)) < (orEqual ? 1 : 0);
  }
}
