package io.github.asdf4j.schema;

import io.github.asdf4j.MappingNode;
import io.github.asdf4j.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Why a node does not fit a schema. Most failures are alternatives that nobody will hear of, so
 * they are worded late.
 */
final class Failure {
  private static final int SHOWN_ALTERNATIVES = 8;

  final Node node;
  final List<Failure> parts;
  private final Supplier<String> text;

  /** Whether the node is another kind of thing altogether. The text then names the right kind. */
  private final boolean wrongKind;

  private Failure(Node node, Supplier<String> text, boolean wrongKind, List<Failure> parts) {
    this.node = node;
    this.text = text;
    this.wrongKind = wrongKind;
    this.parts = parts;
  }

  static Failure of(Node node, Supplier<String> message) {
    return new Failure(node, message, false, List.of());
  }

  static Failure expected(Node node, Supplier<String> kind) {
    return new Failure(node, kind, true, List.of());
  }

  /** All that is wrong with a node and below it. A wrong kind makes the rest beside the point. */
  static @Nullable Failure all(Node node, List<Failure> parts) {
    for (Failure part : parts) {
      if (part.wrongKind && part.node == node) {
        return part;
      }
    }
    if (parts.size() < 2) {
      return parts.isEmpty() ? null : parts.get(0);
    }
    return new Failure(node, () -> parts.get(0).message(), false, parts);
  }

  /** The failure of all alternatives, told by the one that the writer most likely meant. */
  static Failure closest(Node node, List<Failure> alternatives) {
    List<Failure> near = new ArrayList<>();
    for (Failure failure : alternatives) {
      if (failure.node != node) {
        return failure;
      } else if (!failure.wrongKind) {
        near.add(failure);
      }
    }
    if (near.isEmpty()) {
      return expected(node, () -> join(alternatives.stream().flatMap(Failure::kinds), " or "));
    }
    for (Failure failure : near) {
      if (near.size() == 1 || !failure.parts.isEmpty()) {
        return failure;
      }
    }
    return of(node, () -> join(near.stream().map(Failure::message), ", or "));
  }

  private Stream<String> kinds() {
    return Stream.of(text.get().split(" or ", -1));
  }

  private static String join(Stream<String> texts, String separator) {
    List<String> distinct = texts.distinct().limit(SHOWN_ALTERNATIVES + 1).toList();
    return distinct.size() > SHOWN_ALTERNATIVES
        ? String.join(separator, distinct.subList(0, SHOWN_ALTERNATIVES)) + separator + "..."
        : String.join(separator, distinct);
  }

  String message() {
    return wrongKind ? "expected " + text.get() + ", found " + found() : text.get();
  }

  private String found() {
    String tag = Values.ownTag(node);
    if (tag != null && node.isArray()) {
      return "an array tagged " + tag;
    }
    return Values.describe(node)
        + (tag == null || node instanceof MappingNode ? "" : " tagged " + tag);
  }
}
