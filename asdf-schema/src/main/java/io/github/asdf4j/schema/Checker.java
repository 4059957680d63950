package io.github.asdf4j.schema;

import io.github.asdf4j.MappingNode;
import io.github.asdf4j.Node;
import io.github.asdf4j.ScalarNode;
import io.github.asdf4j.SequenceNode;
import io.github.asdf4j.schema.Schema.Link;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Applies schemas to the nodes of one tree, and remembers the verdicts that took work. */
final class Checker {
  /** A verdict that took fewer steps is cheaper to reach again than to keep. */
  private static final int STEPS_WORTH_KEEPING = 48;

  private static final int CHARACTERS_PER_STEP = 8;

  private final Constraints constraints;
  private final Map<Pair, Verdict> verdicts = new HashMap<>();
  private final List<Pair> passed = new ArrayList<>();
  private final Map<String, Node> missing = new LinkedHashMap<>();
  private long steps;

  /** How often a missing schema was taken to pass. */
  private long guesses;

  private record Pair(Node node, Schema schema) {}

  private static final class Verdict {
    boolean pending = true;
    boolean assumed;
    boolean guessed;
    @Nullable Failure failure;
  }

  Checker(Defaults defaults) {
    constraints = new Constraints(defaults);
  }

  /** The URIs that name no loaded schema, each with the first node that needed it. */
  Map<String, Node> missing() {
    return missing;
  }

  @Nullable Failure check(Node node, Link link) {
    steps++;
    if (Values.isReference(node)) {
      return null;
    }
    Schema schema = link.target();
    if (schema == null) {
      missing.putIfAbsent(link.uri, node);
      guesses++;
      return null;
    }
    Failure failure = constraints.kind(node, schema);
    if (failure != null) {
      return failure;
    }
    int textSteps = node instanceof ScalarNode s ? s.text().length() / CHARACTERS_PER_STEP : 0;
    if (node instanceof ScalarNode && !schema.buildsOnOthers() && textSteps < STEPS_WORTH_KEEPING) {
      return apply(node, schema);
    }
    Pair pair = new Pair(node, schema);
    Verdict verdict = new Verdict();
    Verdict known = verdicts.putIfAbsent(pair, verdict);
    if (known != null) {
      // A cycle is taken to be valid where it closes.
      known.assumed |= known.pending;
      guesses += known.guessed ? 1 : 0;
      return known.failure;
    }
    long stepsBefore = steps;
    long guessesBefore = guesses;
    int passedBefore = passed.size();
    steps += node instanceof SequenceNode ? node.asList().size() : textSteps;
    verdict.failure = apply(node, schema);
    verdict.pending = false;
    verdict.guessed = guesses > guessesBefore;
    if (verdict.assumed && verdict.failure != null) {
      List<Pair> unfounded = passed.subList(passedBefore, passed.size());
      unfounded.forEach(verdicts::remove);
      unfounded.clear();
    } else if (steps - stepsBefore < STEPS_WORTH_KEEPING) {
      verdicts.remove(pair);
    } else if (verdict.failure == null) {
      passed.add(pair);
    }
    return verdict.failure;
  }

  private @Nullable Failure apply(Node node, Schema schema) {
    List<Failure> failures = new ArrayList<>(0);
    if (schema.reference != null) {
      add(failures, check(node, schema.reference));
    }
    constraints.check(node, schema, failures);
    if (node instanceof MappingNode mapping) {
      checkValues(mapping, schema, failures);
    } else if (node instanceof SequenceNode && schema.describesItems()) {
      List<Node> items = node.asList();
      for (int i = 0; i < items.size(); i++) {
        Link link = schema.ofItem(i);
        add(failures, link == null ? null : check(items.get(i), link));
      }
    }
    for (Link link : schema.allOf) {
      add(failures, check(node, link));
    }
    if (!schema.anyOf.isEmpty()) {
      add(failures, choose(node, schema.anyOf, false));
    }
    if (!schema.oneOf.isEmpty()) {
      add(failures, choose(node, schema.oneOf, true));
    }
    long guessesBefore = guesses;
    if (schema.not != null && check(node, schema.not) == null && guesses == guessesBefore) {
      failures.add(forbidden(node, schema.not));
    }
    return Failure.all(node, failures);
  }

  private static Failure forbidden(Node node, Link link) {
    List<String> keys = Objects.requireNonNull(link.target()).required;
    return Failure.of(
        node,
        () ->
            keys.isEmpty() || !(node instanceof MappingNode)
                ? "the schema rules out " + Values.describe(node)
                : "the schema rules out having '" + String.join("' with '", keys) + "'");
  }

  private void checkValues(MappingNode node, Schema schema, List<Failure> failures) {
    if (schema.describesValues()) {
      for (Map.Entry<ScalarNode, Node> entry : node.entries()) {
        steps++;
        String key = Values.spelling(entry.getKey());
        List<Link> links = schema.ofKey(key);
        if (links.isEmpty() && schema.closed) {
          failures.add(Failure.of(node, () -> "the key '" + key + "' is not allowed"));
        }
        for (Link link : links) {
          add(failures, check(entry.getValue(), link));
        }
      }
    }
    for (Map.Entry<String, Link> entry : schema.dependentSchemas.entrySet()) {
      if (Values.child(node, entry.getKey()) != null) {
        add(failures, check(node, entry.getValue()));
      }
    }
  }

  private @Nullable Failure choose(Node node, List<Link> alternatives, boolean onlyOne) {
    List<Failure> failures = new ArrayList<>(0);
    int certain = 0;
    for (Link link : alternatives) {
      long guessesBefore = guesses;
      Failure failure = check(node, link);
      if (failure != null) {
        failures.add(failure);
      } else if (!onlyOne) {
        return null;
      } else if (guesses == guessesBefore) {
        certain++;
      }
    }
    if (certain > 1) {
      return Failure.of(node, () -> "fits several alternatives, where the schema allows only one");
    }
    return failures.size() < alternatives.size() ? null : Failure.closest(node, failures);
  }

  private static void add(List<Failure> failures, @Nullable Failure failure) {
    if (failure != null) {
      failures.add(failure);
    }
  }
}
