package io.github.asdf4j.cli.diff;

import io.github.asdf4j.Complex;
import io.github.asdf4j.MappingNode;
import io.github.asdf4j.Node;
import io.github.asdf4j.ScalarNode;
import io.github.asdf4j.SequenceNode;
import io.github.asdf4j.convert.internal.edit.TreeEditor;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.convert.internal.values.Tolerance;
import io.github.asdf4j.internal.text.Spelling;
import io.github.asdf4j.internal.tree.Tags;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a node says, apart from how and by whom it was written. */
final class Meaning {
  private static final Pattern TAG_OF_FORM =
      Pattern.compile(
          "tag:yaml\\.org,2002:(str|int|float|bool|null|timestamp|binary|map|omap|seq)"
              + "|tag:stsci\\.edu:asdf/core/(asdf|integer|complex)-1\\.[0-9.]+");

  /** A key or index. The type keeps {@code 1} and {@code '1'} apart. */
  record Step(String spelling, String type) implements Comparable<Step> {
    /** A hash map needs an order to stay fast when a file's keys share one hash. */
    @Override
    public int compareTo(Step other) {
      int order = spelling.compareTo(other.spelling);
      return order != 0 ? order : type.compareTo(other.type);
    }

    static Step named(String name) {
      return new Step(name, "String");
    }
  }

  private Meaning() {}

  static String tag(Node node) {
    return node.tag()
        .filter(tag -> !node.isArray() && !TAG_OF_FORM.matcher(tag).matches())
        .orElse("none");
  }

  static boolean isValue(Node node) {
    return new Located("", "", node).isValue();
  }

  static @Nullable Object value(Node node) {
    return new Located("", "", node).value();
  }

  static String describe(Node node) {
    if (node.isArray()) {
      return "an array";
    } else if (isValue(node)) {
      return value(node) instanceof String text
          ? Spelling.quote(text)
          : Spelling.spell(value(node));
    }
    return node instanceof MappingNode ? "a mapping" : "a list";
  }

  /** Of an array, only the keys that a user added. */
  static Map<Step, Node> children(Node node) {
    Map<Step, Node> children = new LinkedHashMap<>();
    if (node.isArray() && (TreeEditor.isChunked(node) || node instanceof SequenceNode)) {
      return children;
    } else if (node instanceof MappingNode mapping) {
      for (Map.Entry<ScalarNode, Node> entry : mapping.entries()) {
        Object key = entry.getKey().value();
        children.put(
            key == null
                ? new Step("null", "")
                : new Step(Spelling.spell(key), key.getClass().getSimpleName()),
            entry.getValue());
      }
    } else {
      for (Node item : node.asList()) {
        children.put(new Step(Integer.toString(children.size()), "index"), item);
      }
    }
    if (node.isArray()) {
      TreeEditor.LAYOUT_KEYS.forEach(key -> children.remove(Step.named(key)));
      children.remove(Step.named("mask"));
    }
    return children;
  }

  /** The root's children without the writer's stamp, and with the history in its newer form. */
  static Map<Step, Node> childrenOfRoot(Node root) {
    Map<Step, Node> children = children(root);
    children.remove(Step.named("asdf_library"));
    Node history = children.getOrDefault(Step.named("history"), Node.of(Map.of()));
    if (history instanceof SequenceNode) {
      history = Node.of(Map.of("entries", history));
    }
    if (history instanceof MappingNode) {
      Map<Step, Node> parts = children(history);
      if (parts.containsKey(Step.named("extensions"))) {
        history = history.without("/extensions");
      }
      if (!parts.containsKey(Step.named("entries"))) {
        history = history.with("/entries", List.of());
      } else if (history.at("/entries") instanceof SequenceNode entries
          && entries.asList().stream().anyMatch(Meaning::isLossyNote)) {
        history =
            history.with(
                "/entries", entries.asList().stream().filter(e -> !isLossyNote(e)).toList());
      }
    }
    children.put(Step.named("history"), history);
    return children;
  }

  /** The loss itself shows in the values, within the tolerance or not. */
  private static boolean isLossyNote(Node entry) {
    return entry.find("/description").orElse(null) instanceof ScalarNode description
        && description.text().contains(Tags.LOSSY_NOTE);
  }

  static boolean sameValue(@Nullable Object first, @Nullable Object second, Tolerance tolerance) {
    if (first instanceof Number one && second instanceof Number other) {
      return (one instanceof Double) == (other instanceof Double)
          && tolerance.allows(Tolerance.error(one, other), other.doubleValue());
    } else if (first instanceof Complex one && second instanceof Complex other) {
      return tolerance.allows(
          Math.hypot(
              Tolerance.error(one.real(), other.real()),
              Tolerance.error(one.imaginary(), other.imaginary())),
          Math.hypot(other.real(), other.imaginary()));
    }
    return Objects.deepEquals(zoneless(first), zoneless(second));
  }

  private static @Nullable Object zoneless(@Nullable Object value) {
    return value instanceof OffsetDateTime time
        ? time.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime()
        : value;
  }
}
