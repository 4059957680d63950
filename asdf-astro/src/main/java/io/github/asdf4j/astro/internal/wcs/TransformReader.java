package io.github.asdf4j.astro.internal.wcs;

import static io.github.asdf4j.astro.internal.wcs.Parameters.damaged;
import static io.github.asdf4j.astro.internal.wcs.Parameters.optional;
import static io.github.asdf4j.astro.internal.wcs.Parameters.tooLarge;

import io.github.asdf4j.Node;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleBinaryOperator;

/** Builds one direction of one pipeline, following stored inverses and bounding the work. */
final class TransformReader {
  static final int MAX_AXES = 16;

  // Aliases are counted at each use, as each use is evaluated.
  private static final int MAX_TRANSFORMS = 2000;
  private static final int MAX_DEPTH = 200;
  private static final String STANDARD = "tag:stsci.edu:asdf/transform/";
  private static final String GWCS = "tag:stsci.edu:gwcs/";

  private int count;

  private TransformReader() {}

  /** Reads the transforms that a pipeline's steps apply in turn, or their inverse. */
  static Transform read(Node owner, List<Node> steps, boolean inverse) {
    return chain(owner, new TransformReader().readAll(steps, inverse, 0), inverse);
  }

  private List<Transform> readAll(List<Node> nodes, boolean inverse, int depth) {
    List<Transform> parts = new ArrayList<>();
    for (Node node : nodes) {
      parts.add(readOne(node.resolve(), inverse, depth + 1));
    }
    return parts;
  }

  private Transform readOne(Node node, boolean inverse, int depth) {
    if (depth > MAX_DEPTH) {
      throw tooLarge(node, "transforms contain themselves, or nest over " + MAX_DEPTH + " deep");
    }
    if (++count > MAX_TRANSFORMS) {
      throw tooLarge(node, "the WCS applies more than " + MAX_TRANSFORMS + " transforms");
    }
    Optional<Node> stored = inverse ? optional(node, "/inverse") : Optional.empty();
    if (stored.isPresent()) {
      return readOne(stored.get(), false, depth + 1);
    }
    Transform transform =
        switch (name(node)) {
          case "compose" -> chain(node, parts(node, inverse, depth), inverse);
          case "concatenate" -> SideBySide.of(parts(node, inverse, depth));
          case "add" -> arithmetic(node, inverse, depth, (a, b) -> a + b);
          case "subtract" -> arithmetic(node, inverse, depth, (a, b) -> a - b);
          case "multiply" -> arithmetic(node, inverse, depth, (a, b) -> a * b);
          case "divide" -> arithmetic(node, inverse, depth, (a, b) -> a / b);
          default -> Leaves.read(node, inverse);
        };
    if (Math.max(transform.inputs(), transform.outputs()) > MAX_AXES) {
      throw tooLarge(node, "the transform has more than " + MAX_AXES + " axes");
    }
    return transform;
  }

  /** The tag without its version, as in {@code shift} and {@code gwcs/fitswcs_imaging}. */
  static String name(Node node) {
    String tag = node.tag().orElse("");
    String unversioned = tag.substring(0, Math.max(0, tag.lastIndexOf('-')));
    if (unversioned.startsWith(STANDARD)) {
      return unversioned.substring(STANDARD.length());
    }
    return unversioned.startsWith(GWCS) ? "gwcs/" + unversioned.substring(GWCS.length()) : "";
  }

  private List<Transform> parts(Node node, boolean inverse, int depth) {
    List<Node> items = node.at("/forward").asList();
    if (items.isEmpty()) {
      throw damaged(node, "'forward' lists no transforms");
    }
    return readAll(items, inverse, depth);
  }

  private static Transform chain(Node node, List<Transform> parts, boolean reversed) {
    if (reversed) {
      Collections.reverse(parts);
    }
    for (int i = 1; i < parts.size(); i++) {
      int given = parts.get(i - 1).outputs();
      int taken = parts.get(i).inputs();
      if (given != taken) {
        throw damaged(node, "a transform gives " + given + " values and the next takes " + taken);
      }
    }
    return Chain.of(parts);
  }

  private Transform arithmetic(
      Node node, boolean inverse, int depth, DoubleBinaryOperator operator) {
    if (inverse) {
      throw Leaves.noInverse(node);
    }
    List<Transform> parts = parts(node, false, depth);
    Transform result = parts.get(0);
    for (Transform next : parts.subList(1, parts.size())) {
      if (next.inputs() != result.inputs() || next.outputs() != result.outputs()) {
        throw damaged(node, "the operands differ in their numbers of inputs or outputs");
      }
      result = new Arithmetic(result, operator, next);
    }
    return result;
  }
}
