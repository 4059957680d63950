package io.github.asdf4j.schema;

import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.Node;
import io.github.asdf4j.ScalarNode;
import io.github.asdf4j.SequenceNode;
import io.github.asdf4j.internal.tree.Tags;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A datatype as a tree or a schema spells it, which may be one that does not exist.
 *
 * @param length the characters of a string
 */
record ElementType(String name, long length, List<Field> fields) {
  private static final String RECORD = "record";
  private static final int MAX_FIELDS = 1_000_000;
  private static final List<String> INFERRED =
      List.of("bool8", "int64", "uint64", "float64", "complex128", "ucs4");
  private static final Pattern NUMBER = Pattern.compile("(bool|int|uint|float|complex)(\\d{1,3})");

  record Field(@Nullable String name, ElementType type, List<String> shape) {}

  static ElementType named(String name) {
    return new ElementType(name, 0, List.of());
  }

  static ElementType of(Node datatype) {
    return of(datatype, new int[] {MAX_FIELDS});
  }

  private static ElementType of(Node datatype, int[] fieldsLeft) {
    if (!(datatype instanceof SequenceNode)) {
      return named(Objects.requireNonNullElse(Values.string(datatype), Values.describe(datatype)));
    }
    List<Node> items = datatype.asList();
    String first = items.size() == 2 ? Values.string(items.get(0)) : null;
    if (first != null && items.get(1) instanceof ScalarNode n && n.value() instanceof Long length) {
      return new ElementType(first, length, List.of());
    }
    List<Field> fields = new ArrayList<>();
    for (Node item : items) {
      if (--fieldsLeft[0] < 0) {
        throw new LimitExceededException("a datatype has more than " + MAX_FIELDS + " fields");
      }
      Node type = Objects.requireNonNullElse(Values.child(item, "datatype"), item);
      List<String> shape =
          Values.oneOrMany(Values.child(item, "shape")).stream().map(Values::describe).toList();
      fields.add(new Field(Values.string(Values.child(item, "name")), of(type, fieldsLeft), shape));
    }
    return new ElementType(RECORD, 0, fields);
  }

  /** The type that inline data takes from one of its values. */
  static ElementType ofValue(ScalarNode scalar) {
    Object value = Values.value(scalar);
    if (Tags.COMPLEX.equals(Values.ownTag(scalar))) {
      return named("complex128");
    } else if (value instanceof String text) {
      return new ElementType("ucs4", Math.max(1, text.codePointCount(0, text.length())), List.of());
    } else if (value instanceof Number) {
      return named(
          value instanceof Double ? "float64" : value instanceof Long ? "int64" : "uint64");
    }
    return named("bool8");
  }

  ElementType widenedFor(ElementType other) {
    return INFERRED.indexOf(other.name) > INFERRED.indexOf(name) || other.length > length
        ? other
        : this;
  }

  /** Whether numpy calls the cast safe. */
  boolean castsTo(ElementType target) {
    if (name.equals(RECORD) || target.name.equals(RECORD)) {
      boolean casts = name.equals(target.name) && fields.size() == target.fields.size();
      for (int i = 0; casts && i < fields.size(); i++) {
        Field from = fields.get(i);
        Field to = target.fields.get(i);
        casts = from.type.castsTo(to.type) && (from.shape.isEmpty() || from.shape.equals(to.shape));
      }
      return casts;
    } else if (name.equals(target.name) || (name.equals("ascii") && target.name.equals("ucs4"))) {
      return length <= target.length;
    }
    Matcher from = NUMBER.matcher(name);
    Matcher to = NUMBER.matcher(target.name);
    if (!from.matches() || !to.matches()) {
      return false;
    }
    int bits = Integer.parseInt(from.group(2));
    int targetBits = Integer.parseInt(to.group(2));
    String kind = to.group(1);
    int floatBits = kind.equals("float") ? targetBits : kind.equals("complex") ? targetBits / 2 : 0;
    boolean wider = targetBits > bits;
    return switch (from.group(1)) {
      case "bool" -> true;
      case "int" -> (kind.equals("int") && wider) || floatBits >= Math.min(2 * bits, 64);
      case "uint" -> (kind.endsWith("int") && wider) || floatBits >= Math.min(2 * bits, 64);
      case "float" -> floatBits >= bits;
      default -> kind.equals("complex") && wider;
    };
  }

  @Override
  public String toString() {
    if (name.equals(RECORD)) {
      List<String> shown =
          fields.stream()
              .limit(12)
              .map(
                  f ->
                      (f.name == null ? "" : f.name + ": ")
                          + f.type
                          + (f.shape.isEmpty() ? "" : f.shape))
              .toList();
      return "{" + String.join(", ", shown) + (fields.size() > shown.size() ? ", ...}" : "}");
    }
    return name.equals("ascii") || name.equals("ucs4") ? name + "[" + length + "]" : name;
  }
}
