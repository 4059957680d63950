package io.github.asdf4j.schema;

import io.github.asdf4j.Node;
import io.github.asdf4j.ScalarNode;
import io.github.asdf4j.SequenceNode;
import io.github.asdf4j.internal.tree.Tags;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** ASDF's keywords for arrays. As in Python, they judge only nodes with an ndarray tag. */
final class ArrayConstraints {
  private static final String NDARRAY = Tags.ASDF + "core/ndarray-";

  /** More than any array has; it stops a list that is its own first item. */
  private static final int MAX_AXES = 1000;

  private final IdentityHashMap<Node, ElementType> inferred = new IdentityHashMap<>();

  void check(Node node, Schema schema, List<Failure> failures) {
    if (!node.tag().orElse("").startsWith(NDARRAY)) {
      return;
    }
    if (schema.ndim != null || schema.maxNdim != null) {
      int axes = axes(node);
      if (axes < 0) {
        failures.add(Failure.expected(node, () -> "an array"));
      } else if (schema.ndim != null && axes != schema.ndim.longValue()) {
        failures.add(Failure.of(node, () -> "expected ndim " + schema.ndim + ", found " + axes));
      } else if (schema.maxNdim != null && axes > schema.maxNdim.longValue()) {
        failures.add(
            Failure.of(node, () -> "expected ndim " + schema.maxNdim + " or less, found " + axes));
      }
    }
    if (schema.datatype != null) {
      ElementType wanted = ElementType.of(schema.datatype);
      ElementType found = typeOf(node);
      if (found == null) {
        failures.add(Failure.expected(node, () -> "an array"));
      } else if (schema.exactDatatype ? !found.equals(wanted) : !found.castsTo(wanted)) {
        String kind = schema.exactDatatype ? "the datatype " : "a datatype that casts safely to ";
        failures.add(Failure.of(node, () -> "expected " + kind + wanted + ", found " + found));
      }
    }
  }

  private static @Nullable Node inlineData(Node node) {
    return node instanceof SequenceNode ? node : Values.child(node, "data");
  }

  private static int axes(Node node) {
    if (Values.child(node, "shape") instanceof SequenceNode shape) {
      return shape.asList().size();
    }
    Node level = inlineData(node);
    int axes = level == null ? -1 : 0;
    while (level instanceof SequenceNode && axes < MAX_AXES) {
      axes++;
      level = Values.child(level, "0");
    }
    return axes;
  }

  private @Nullable ElementType typeOf(Node node) {
    Node declared = Values.child(node, "datatype");
    Node data = inlineData(node);
    return declared != null ? ElementType.of(declared) : data == null ? null : infer(data);
  }

  private ElementType infer(Node data) {
    if (data instanceof ScalarNode scalar) {
      return ElementType.ofValue(scalar);
    }
    ElementType type = inferred.get(data);
    if (type == null) {
      List<Node> items = data instanceof SequenceNode ? data.asList() : List.of();
      type = ElementType.named(items.isEmpty() ? "float64" : "bool8");
      inferred.put(data, type);
      for (Node item : items) {
        type = type.widenedFor(infer(item));
      }
      inferred.put(data, type);
    }
    return type;
  }
}
