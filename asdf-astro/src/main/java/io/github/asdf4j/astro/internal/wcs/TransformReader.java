package io.github.asdf4j.astro.internal.wcs;

import static io.github.asdf4j.astro.internal.wcs.Parameters.Kind.PLAIN;
import static io.github.asdf4j.astro.internal.wcs.Parameters.bare;
import static io.github.asdf4j.astro.internal.wcs.Parameters.damaged;
import static io.github.asdf4j.astro.internal.wcs.Parameters.number;
import static io.github.asdf4j.astro.internal.wcs.Parameters.optional;
import static io.github.asdf4j.astro.internal.wcs.Parameters.tooLarge;

import io.github.asdf4j.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleBinaryOperator;

/** Builds one direction of one pipeline, following stored inverses and bounding the work. */
final class TransformReader {
  static final int MAX_AXES = 16;

  // Aliases are counted at each use, as each use is evaluated.
  private static final int MAX_TRANSFORMS = 2000;
  private static final int MAX_DEPTH = 200;
  private static final String STANDARD = "tag:stsci.edu:asdf/transform/";
  private static final String STSCI = "tag:stsci.edu:";
  private static final Map<String, DoubleBinaryOperator> OPERATORS =
      Map.of(
          "add",
          (a, b) -> a + b,
          "subtract",
          (a, b) -> a - b,
          "multiply",
          (a, b) -> a * b,
          "divide",
          (a, b) -> a / b);

  private int count;

  private TransformReader() {}

  /** Reads the transforms that a pipeline's steps apply in turn, or their inverse. */
  static Measured read(Leaf owner, List<Node> steps) {
    return new TransformReader().chain(owner, steps, 0);
  }

  private Measured readOne(Node alias, boolean inverse, List<Unit> given, int depth) {
    Node node = alias.resolve();
    if (depth > MAX_DEPTH) {
      throw tooLarge(node, "transforms contain themselves, or nest over " + MAX_DEPTH + " deep");
    }
    if (++count > MAX_TRANSFORMS) {
      throw tooLarge(node, "the WCS applies more than " + MAX_TRANSFORMS + " transforms");
    }
    Optional<Node> stored = inverse ? optional(node, "/inverse") : Optional.empty();
    if (stored.isPresent()) {
      return readOne(stored.get(), false, given, depth + 1);
    }
    Leaf leaf = new Leaf(node, inverse, given);
    DoubleBinaryOperator operator = OPERATORS.get(name(node));
    Measured read =
        switch (name(node)) {
          case "compose" -> chain(leaf, parts(node), depth + 1);
          case "concatenate" -> sideBySide(leaf, depth + 1);
          case "fix_inputs" -> fixInputs(leaf, depth + 1);
          default ->
              operator == null ? LeafTransforms.read(leaf) : arithmetic(leaf, operator, depth + 1);
        };
    Transform transform = read.transform();
    if (Math.max(transform.inputs(), transform.outputs()) > MAX_AXES) {
      throw tooLarge(node, "the transform has more than " + MAX_AXES + " axes");
    }
    return read;
  }

  /** The tag without its version, as in {@code shift} and {@code gwcs/fitswcs_imaging}. */
  static String name(Node node) {
    String tag = node.tag().orElse("");
    String unversioned = tag.substring(0, Math.max(0, tag.lastIndexOf('-')));
    if (unversioned.startsWith(STANDARD)) {
      return unversioned.substring(STANDARD.length());
    }
    return unversioned.startsWith(STSCI) ? unversioned.substring(STSCI.length()) : "";
  }

  private static List<Node> parts(Node node) {
    LeafTransforms.checkKeys(node, List.of("forward"));
    List<Node> items = node.at("/forward").asList();
    if (items.isEmpty()) {
      throw damaged(node, "'forward' lists no transforms");
    }
    return items;
  }

  private Measured chain(Leaf owner, List<Node> nodes, int depth) {
    List<Transform> parts = new ArrayList<>();
    List<Unit> units = owner.given();
    for (int i = 0; i < nodes.size(); i++) {
      Node node = nodes.get(owner.inverse() ? nodes.size() - 1 - i : i);
      Measured next = readOne(node, owner.inverse(), units, depth);
      int taken = next.transform().inputs();
      if (i > 0 && units.size() != taken) {
        throw damaged(
            owner.node(),
            "a transform gives " + units.size() + " values and the next takes " + taken);
      }
      parts.add(next.transform());
      units = next.units();
    }
    return new Measured(Chain.of(parts), units);
  }

  private Measured sideBySide(Leaf owner, int depth) {
    List<Transform> parts = new ArrayList<>();
    List<Unit> units = new ArrayList<>();
    List<Unit> left = owner.given();
    for (Node node : parts(owner.node())) {
      Measured next = readOne(node, owner.inverse(), left, depth);
      left = left.subList(Math.min(left.size(), next.transform().inputs()), left.size());
      parts.add(next.transform());
      units.addAll(next.units());
    }
    return new Measured(SideBySide.of(parts), units);
  }

  /** A transform, some of whose inputs, named or counted from 0, are constants. */
  private Measured fixInputs(Leaf owner, int depth) {
    owner.refuseInverse();
    Node node = owner.node();
    Node model = parts(node).get(0);
    List<String> names =
        optional(model, "/inputs").map(Node::asList).orElse(List.of()).stream()
            .map(Node::asString)
            .toList();
    List<Node> keys = node.at("/forward/1/keys").asList();
    Map<Long, Node> fixed = new HashMap<>();
    for (int i = 0; i < keys.size(); i++) {
      Node key = keys.get(i);
      fixed.put(
          key.toJava() instanceof String ? names.indexOf(key.asString()) : key.asLong(),
          node.at("/forward/1/values/" + i));
    }
    List<Unit> given = new ArrayList<>();
    int free = 0;
    for (long axis = 0; axis < MAX_AXES; axis++) {
      Node value = fixed.get(axis);
      given.add(value == null ? owner.unit(free++) : Unit.of(value));
    }
    Measured inside = readOne(model, false, given, depth);
    int inputs = inside.transform().inputs();
    if (fixed.size() >= inputs
        || fixed.keySet().stream().anyMatch(key -> key < 0 || key >= inputs)) {
      throw damaged(node, "the keys do not name some of the transform's " + inputs + " inputs");
    }
    Linear spread = new Linear(new double[inputs][inputs - fixed.size()], new double[inputs]);
    int column = 0;
    for (int axis = 0; axis < inputs; axis++) {
      Node value = fixed.get((long) axis);
      if (value == null) {
        spread.matrix[axis][column++] = 1;
      } else {
        spread.offset[axis] = number(bare(value), PLAIN);
      }
    }
    return new Measured(Chain.of(spread, inside.transform()), inside.units());
  }

  private Measured arithmetic(Leaf owner, DoubleBinaryOperator operator, int depth) {
    owner.refuseInverse();
    Node node = owner.node();
    List<Node> parts = parts(node);
    int power = Map.of("multiply", 1, "divide", -1).getOrDefault(name(node), 0);
    Measured first = readOne(parts.get(0), false, owner.given(), depth);
    Transform result = first.transform();
    List<Unit> units = new ArrayList<>(first.units());
    for (Node part : parts.subList(1, parts.size())) {
      Measured next = readOne(part, false, owner.given(), depth);
      if (next.transform().inputs() != result.inputs() || next.units().size() != units.size()) {
        throw damaged(node, "the operands differ in their numbers of inputs or outputs");
      }
      double[] factors = new double[units.size()];
      for (int i = 0; i < factors.length; i++) {
        Unit unit = next.units().get(i);
        factors[i] = power == 0 ? unit.in(units.get(i), node) : 1;
        units.set(i, power == 0 ? units.get(i) : units.get(i).times(unit, power));
      }
      result =
          new Arithmetic(result, operator, Chain.of(next.transform(), Linear.scaling(factors)));
    }
    return new Measured(result, units);
  }
}
