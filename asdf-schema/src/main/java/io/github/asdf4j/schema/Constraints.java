package io.github.asdf4j.schema;

import io.github.asdf4j.MappingNode;
import io.github.asdf4j.Node;
import io.github.asdf4j.ScalarNode;
import io.github.asdf4j.schema.Schema.Range;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The keywords that judge a node without the help of another schema. */
final class Constraints {
  private static final int SHOWN_CHOICES = 12;

  private final Equality equality = new Equality();
  private final ArrayConstraints arrays = new ArrayConstraints();
  private final Defaults defaults;

  Constraints(Defaults defaults) {
    this.defaults = defaults;
  }

  /** Checks {@code type}, {@code tag} and {@code enum}. */
  @Nullable Failure kind(Node node, Schema schema) {
    Regex tag = schema.tag;
    List<Node> choices = schema.choices;
    if (tag != null && !tag.isFoundIn(Values.tag(node))) {
      return Failure.expected(node, () -> "the tag " + tag);
    } else if (!schema.types.isEmpty() && !hasType(node, schema)) {
      return Failure.expected(
          node, () -> String.join(" or ", schema.types.stream().map(Constraints::noun).toList()));
    } else if (choices != null && !equality.contains(choices, node)) {
      return Failure.expected(node, () -> list(choices));
    }
    return null;
  }

  private static boolean hasType(Node node, Schema schema) {
    String type = Values.type(node);
    if (type.equals("timestamp")) {
      return schema.dateTime
          && schema.types.contains("string")
          && !(((ScalarNode) node).value() instanceof LocalDate);
    }
    return schema.types.contains(type)
        || (type.equals("integer") && schema.types.contains("number"));
  }

  private static String noun(String type) {
    return switch (type) {
      case "object" -> "a mapping";
      case "array" -> "a sequence";
      case "integer" -> "an integer";
      case "null" -> "null";
      default -> "a " + type;
    };
  }

  private static String list(List<Node> choices) {
    List<String> shown = new ArrayList<>();
    for (Node choice : choices.subList(0, Math.min(choices.size(), SHOWN_CHOICES))) {
      String text = Values.string(choice);
      shown.add(text == null ? Values.describe(choice) : "'" + text + "'");
    }
    return (choices.size() == 1 ? "" : "one of ")
        + String.join(", ", shown)
        + (choices.size() > SHOWN_CHOICES ? ", ..." : "");
  }

  void check(Node node, Schema schema, List<Failure> failures) {
    if (node instanceof ScalarNode scalar) {
      Object value = Values.value(scalar);
      if (value instanceof Number number) {
        checkNumber(node, number, schema, failures);
      } else if (value instanceof String text) {
        checkString(node, text, schema, failures);
      }
    } else if (node instanceof MappingNode mapping) {
      checkKeys(mapping, schema, failures);
    } else {
      checkItems(node, schema, failures);
    }
    arrays.check(node, schema, failures);
  }

  private static void checkNumber(Node node, Number value, Schema schema, List<Failure> failures) {
    if (schema.minimum != null && Values.isBelow(value, schema.minimum, schema.exclusiveMinimum)) {
      String bound = schema.exclusiveMinimum ? "more than " : "at least ";
      failures.add(outside(node, bound + schema.minimum));
    }
    if (schema.maximum != null && Values.isBelow(schema.maximum, value, schema.exclusiveMaximum)) {
      String bound = schema.exclusiveMaximum ? "less than " : "at most ";
      failures.add(outside(node, bound + schema.maximum));
    }
    if (schema.multipleOf != null && !isMultiple(value, schema.multipleOf)) {
      failures.add(outside(node, "a multiple of " + schema.multipleOf));
    }
  }

  private static boolean isMultiple(Number value, Number step) {
    if (!Values.isFinite(value) || step.doubleValue() == 0) {
      return false;
    }
    double quotient = value.doubleValue() / step.doubleValue();
    return (step instanceof Double && Double.isFinite(quotient))
        ? quotient == Math.rint(quotient)
        : Values.isFinite(step) && Values.exact(value).remainder(Values.exact(step)).signum() == 0;
  }

  private static Failure outside(Node node, String expected) {
    return Failure.of(node, () -> "expected " + expected + ", found " + Values.describe(node));
  }

  private static void checkString(Node node, String text, Schema schema, List<Failure> failures) {
    checkCount(node, text.codePointCount(0, text.length()), "character", schema.length, failures);
    if (schema.pattern != null && !schema.pattern.isFoundIn(text)) {
      failures.add(outside(node, "a match of " + schema.pattern));
    }
  }

  private void checkKeys(MappingNode node, Schema schema, List<Failure> failures) {
    if (schema.keyCount.least() > 0 || schema.keyCount.most() < Long.MAX_VALUE) {
      checkCount(node, node.entries().size(), "key", schema.keyCount, failures);
    }
    for (String key : schema.required) {
      if (Values.child(node, key) == null && !defaults.supplies(node, key)) {
        failures.add(Failure.of(node, () -> "the key '" + key + "' is missing"));
      }
    }
    for (Map.Entry<String, List<String>> entry : schema.dependentKeys.entrySet()) {
      for (String key : entry.getValue()) {
        if (Values.child(node, entry.getKey()) != null && Values.child(node, key) == null) {
          failures.add(
              Failure.of(
                  node, () -> "the key '" + key + "' must go with '" + entry.getKey() + "'"));
        }
      }
    }
  }

  private void checkItems(Node node, Schema schema, List<Failure> failures) {
    List<Node> items = node.asList();
    checkCount(node, items.size(), "item", schema.itemCount, failures);
    checkCount(node, items.size(), "item", new Range(0, schema.allowedItems), failures);
    if (schema.uniqueItems) {
      Map<Integer, Integer> places = new HashMap<>();
      for (int i = 0; i < items.size(); i++) {
        Integer first = places.putIfAbsent(equality.numberOf(items.get(i)), i);
        if (first != null) {
          String message = "the items must differ, but " + first + " and " + i + " are equal";
          failures.add(Failure.of(node, () -> message));
          return;
        }
      }
    }
  }

  private static void checkCount(
      Node node, int count, String noun, Range range, List<Failure> failures) {
    if (count < range.least() || count > range.most()) {
      long bound = count < range.least() ? range.least() : range.most();
      String side = range.least() == range.most() ? "" : count < bound ? "at least " : "at most ";
      failures.add(
          Failure.of(
              node,
              () ->
                  "expected "
                      + side
                      + bound
                      + " "
                      + noun
                      + (bound == 1 ? "" : "s")
                      + ", found "
                      + count));
    }
  }
}
