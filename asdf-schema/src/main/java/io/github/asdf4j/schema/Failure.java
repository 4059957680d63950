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

  /** What would have done, or why each alternative failed. */
  private final Supplier<Stream<String>> wording;

  /** The first few of those, kept because many failures can share one alternative. */
  private @Nullable List<String> phrases;

  /** Whether the node is another kind of thing altogether. The text then names the right kind. */
  private final boolean wrongKind;

  private Failure(
      Node node, Supplier<Stream<String>> wording, boolean wrongKind, List<Failure> parts) {
    this.node = node;
    this.wording = wording;
    this.wrongKind = wrongKind;
    this.parts = parts;
  }

  static Failure of(Node node, Supplier<String> message) {
    return new Failure(node, () -> Stream.of(message.get()), false, List.of());
  }

  static Failure expected(Node node, Supplier<String> kind) {
    return new Failure(node, () -> Stream.of(kind.get().split(" or ", -1)), true, List.of());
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
    return new Failure(node, () -> parts.get(0).reasons(), false, parts);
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
      return new Failure(
          node,
          () -> alternatives.stream().flatMap(one -> one.phrases().stream()),
          true,
          List.of());
    }
    for (Failure failure : near) {
      if (near.size() == 1 || !failure.parts.isEmpty()) {
        return failure;
      }
    }
    return new Failure(node, () -> near.stream().flatMap(Failure::reasons), false, List.of());
  }

  private List<String> phrases() {
    if (phrases == null) {
      phrases = wording.get().distinct().limit(SHOWN_ALTERNATIVES + 1).toList();
    }
    return phrases;
  }

  private Stream<String> reasons() {
    return wrongKind ? Stream.of(message()) : phrases().stream();
  }

  private String join(String separator) {
    List<String> distinct = phrases();
    return distinct.size() > SHOWN_ALTERNATIVES
        ? String.join(separator, distinct.subList(0, SHOWN_ALTERNATIVES)) + separator + "..."
        : String.join(separator, distinct);
  }

  String message() {
    return wrongKind ? "expected " + join(" or ") + ", found " + found() : join(", or ");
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
