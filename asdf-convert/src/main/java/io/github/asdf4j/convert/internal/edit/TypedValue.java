package io.github.asdf4j.convert.internal.edit;

import io.github.asdf4j.Complex;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.MappingNode;
import io.github.asdf4j.Node;
import io.github.asdf4j.ScalarNode;
import io.github.asdf4j.SequenceNode;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.internal.tree.Edits;
import io.github.asdf4j.internal.tree.Mapping;
import io.github.asdf4j.internal.tree.Pointers;
import io.github.asdf4j.internal.tree.Scalar;
import io.github.asdf4j.internal.tree.Scalars;
import io.github.asdf4j.internal.tree.Tags;
import io.github.asdf4j.internal.tree.TreeNode;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.temporal.Temporal;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a value that a user typed as one of the type that it replaces, or refuses it. */
final class TypedValue {
  private enum Type {
    TEXT("text"),
    INTEGER("an integer"),
    FLOAT("a float"),
    BOOLEAN("a boolean"),
    TIME("a timestamp"),
    LIST("a list"),
    MAPPING("a mapping"),
    /** A complex number or binary data, which its tag decides. */
    TAGGED("a tagged value"),
    /** Nothing to go by: no value, a null or a reference. */
    ANY("anything");

    final String description;

    Type(String description) {
      this.description = description;
    }
  }

  private static final String TYPED_TAG =
      ".*:(int|float|bool|null|timestamp|binary|asdf/core/complex-1.*)";
  private static final String EXPONENT = "[-+]?(\\d+\\.?\\d*|\\.\\d+)[eE][-+]?\\d{1,3}";

  private final String file;
  private final boolean exact;
  private final Set<Node> seen = Collections.newSetFromMap(new IdentityHashMap<>());

  /** If {@code exact}, YAML's own rules decide the type. */
  TypedValue(String file, boolean exact) {
    this.file = file;
    this.exact = exact;
  }

  /** The value for a pointer, where {@code old} is what it replaces or joins. */
  Node read(String pointer, String typed, @Nullable Node old) {
    String yaml = typed.strip();
    boolean text = !exact && typeOf(old) == Type.TEXT && !yaml.equals("null");
    if (text && !yaml.matches("(?s)!.*|'.*'|\".*\"|\\[.*]|\\{.*}")) {
      return tagged(pointer, Node.of(yaml), old);
    }
    Node value;
    try {
      value = Node.fromYaml(yaml);
    } catch (DamagedFileException e) {
      throw new IllegalArgumentException(
          "the value for " + pointer + " is wrong: " + e.getMessage(), e);
    }
    if (value instanceof ScalarNode scalar && hashes(yaml) > hashes(scalar.text())) {
      throw new IllegalArgumentException(
          "YAML would drop the value for " + pointer + " from its # on; put the value in quotes");
    }
    return conform(pointer, value, old);
  }

  private static int hashes(String text) {
    return text.length() - text.replace("#", "").length();
  }

  /** What an item that joins a list should be like: its ends, if those agree. */
  static @Nullable Node typicalItem(Node list) {
    List<Node> items = list.asList();
    return !items.isEmpty()
            && items.get(0) instanceof ScalarNode
            && typeOf(items.get(0)) == typeOf(items.get(items.size() - 1))
        ? items.get(0)
        : null;
  }

  private Node conform(String pointer, Node value, @Nullable Node old) {
    // A tag says which type is meant.
    Node model = value.tag().isPresent() ? null : old;
    Type wanted = exact ? Type.ANY : typeOf(model);
    if (value instanceof Scalar scalar) {
      Node same = value.tag().isPresent() ? scalar : scalar(scalar, wanted);
      if (same == null) {
        throw changesType(pointer, value, wanted);
      }
      return tagged(pointer, same, model);
    } else if (wanted != Type.ANY && typeOf(value) != Type.ANY && typeOf(value) != wanted) {
      throw changesType(pointer, value, wanted);
    } else if (!seen.add(value)) {
      return value;
    }
    checkKeys(pointer, value);
    Node like = wanted == typeOf(value) && wanted != Type.ANY ? model : null;
    Edits edits = new Edits(value);
    for (Map.Entry<String, Node> child : Located.children(value)) {
      String step = "/" + Pointers.escape(child.getKey());
      Node changed =
          conform(pointer + step, child.getValue(), modelOf(like, value, child.getKey()));
      if (!changed.equals(child.getValue())) {
        edits.set(step, changed);
      }
    }
    Node result = edits.result();
    return like == null ? result : like.tag().map(result::withTag).orElse(result);
  }

  private static @Nullable Node modelOf(@Nullable Node old, Node value, String step) {
    if (old instanceof SequenceNode && old.asList().size() != value.asList().size()) {
      return typicalItem(old);
    }
    TreeNode child = old == null ? null : TreeNode.of(old).child(step);
    return child == null ? null : child.node();
  }

  private void checkKeys(String pointer, Node value) {
    if (value instanceof Mapping mapping) {
      for (Map.Entry<ScalarNode, Node> entry : mapping.entries()) {
        if (entry.getKey() instanceof Scalar key && !key.isAllowedKey()) {
          throw new Located(file, pointer, value)
              .mismatch("a key must be a string, an integer or a boolean, not " + key.describe());
        }
      }
      if (!mapping.repeatedKeys().isEmpty()) {
        throw new Located(file, pointer, value)
            .mismatch("the key '" + mapping.repeatedKeys().get(0).text() + "' is repeated");
      }
    }
  }

  /** An untagged scalar as a value of a type, or null if it is none. */
  private @Nullable Node scalar(Scalar typed, Type wanted) {
    String text = typed.text();
    if (wanted == Type.TEXT) {
      // Only the user knows whether a bare null is a word.
      return !typed.isPlain() ? typed : text.equals("null") ? null : Node.of(text);
    } else if (wanted == Type.ANY || (typed.isPlain() && text.equals("null"))) {
      return untyped(typed);
    } else if (wanted == Type.TAGGED) {
      return text.isEmpty() ? null : typed;
    } else if (!typed.isPlain()) {
      return null;
    }
    return switch (wanted) {
      case INTEGER -> integer(typed);
      case FLOAT -> real(typed);
      case BOOLEAN -> truth(typed);
      case TIME -> typed.value() instanceof Temporal ? typed : null;
      default -> null;
    };
  }

  /** Nobody means 12:30:45 as a number, or 1e-5 as text. */
  private Node untyped(Scalar typed) {
    Object value = typed.value();
    if (value == null) {
      return Node.of(null);
    } else if (!exact && value instanceof Number && typed.text().contains(":")) {
      return Node.of(typed.text());
    } else if (!exact && typed.isPlain() && typed.text().matches(EXPONENT)) {
      Node real = real(typed);
      return real == null ? Node.of(typed.text()) : real;
    }
    return withinStandard(typed);
  }

  /** The standard allows a literal only within int64. */
  private static Node withinStandard(Scalar typed) {
    Object value = typed.value();
    Node made = value instanceof BigInteger || value instanceof Long ? Node.of(value) : typed;
    return made instanceof MappingNode ? made : typed;
  }

  private static @Nullable Node integer(Scalar typed) {
    String text = typed.text();
    boolean isInteger = typeOf(typed) == Type.INTEGER && !text.contains(":");
    if (!text.matches("[-+]?\\d+\\.?\\d*|" + EXPONENT)) {
      return isInteger ? withinStandard(typed) : null;
    }
    BigDecimal decimal = new BigDecimal(text);
    if (decimal.stripTrailingZeros().scale() > 0) {
      return null;
    }
    // YAML reads 017 as 15.
    BigInteger whole = decimal.toBigInteger();
    return isInteger && !whole.equals(typed.asBigInteger()) ? null : Node.of(whole);
  }

  private static @Nullable Node real(Scalar typed) {
    String text = typed.text();
    Double value = text.contains(":") ? null : Scalars.anyFloat(text);
    if (value == null || (value.isInfinite() && text.matches(".*\\d.*"))) {
      return null;
    }
    return typed.value() instanceof Double ? typed : Node.of(value);
  }

  private static @Nullable Node truth(Scalar typed) {
    return switch (typed.text().toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on" -> Node.of(true);
      case "false", "no", "off" -> Node.of(false);
      default -> null;
    };
  }

  /** A scalar takes the tag of the one that it replaces. */
  private Node tagged(String pointer, Node given, @Nullable Node old) {
    String oldTag = old instanceof ScalarNode ? old.tag().orElse(null) : null;
    boolean takesTag =
        oldTag != null
            && given instanceof ScalarNode
            && !given.isNull()
            && !(exact && oldTag.startsWith(Tags.YAML));
    Node value = oldTag != null && takesTag ? given.withTag(oldTag) : given;
    if (value instanceof ScalarNode scalar
        && scalar.tag().orElse("").matches(TYPED_TAG)
        && scalar.value() instanceof String) {
      throw new Located(file, pointer, value)
          .mismatch("'" + scalar.text() + "' does not suit the tag " + scalar.tag().orElseThrow());
    }
    return value;
  }

  private RuntimeException changesType(String pointer, Node value, Type wanted) {
    String found =
        value instanceof Scalar scalar
            ? scalar.isPlain() ? "'" + scalar.text() + "'" : "a value in quotes"
            : typeOf(value).description;
    return new Located(file, pointer, value)
        .mismatch(
            "this is "
                + wanted.description
                + ", and "
                + found
                + " is not plainly that; "
                + (wanted == Type.TEXT ? "put the value in quotes, or " : "")
                + "add --exact to take it as YAML reads it");
  }

  private static Type typeOf(@Nullable Node node) {
    if (node == null || node.isNull() || TreeNode.of(node).reference() != null) {
      return Type.ANY;
    } else if (node instanceof ScalarNode scalar) {
      Object value = scalar.value();
      if (value instanceof Complex || value instanceof byte[]) {
        return Type.TAGGED;
      } else if (value instanceof Number) {
        return value instanceof Double ? Type.FLOAT : Type.INTEGER;
      }
      return value instanceof String
          ? Type.TEXT
          : value instanceof Boolean ? Type.BOOLEAN : Type.TIME;
    } else if (Tags.isInteger(node.tag().orElse(null))) {
      return Type.INTEGER;
    }
    return node instanceof SequenceNode ? Type.LIST : Type.MAPPING;
  }
}
