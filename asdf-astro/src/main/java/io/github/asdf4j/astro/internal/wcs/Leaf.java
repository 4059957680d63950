package io.github.asdf4j.astro.internal.wcs;

import static io.github.asdf4j.astro.internal.wcs.Parameters.Kind.PLAIN;
import static io.github.asdf4j.astro.internal.wcs.Parameters.bare;
import static io.github.asdf4j.astro.internal.wcs.Parameters.noInverse;
import static io.github.asdf4j.astro.internal.wcs.Parameters.number;
import static io.github.asdf4j.astro.internal.wcs.Parameters.optional;
import static io.github.asdf4j.astro.internal.wcs.Parameters.unsupported;

import io.github.asdf4j.Node;
import java.util.Arrays;
import java.util.List;

/** A transform to read: its node, its direction, and the units of its inputs and any after them. */
record Leaf(Node node, boolean inverse, List<Unit> given) {
  Unit unit(int axis) {
    return axis < given.size() ? given.get(axis) : Unit.NONE;
  }

  /** The number at a key, whatever its unit. */
  double value(String key) {
    return number(bare(node.at(key)), PLAIN);
  }

  Unit unitAt(String key) {
    return optional(node, key).map(Unit::of).orElse(Unit.NONE);
  }

  /** Converts the inputs before the transform is applied. */
  Transform taking(Unit wanted, Transform transform) {
    double[] factors = new double[transform.inputs()];
    Arrays.setAll(factors, axis -> unit(axis).in(wanted, node));
    return Chain.of(Linear.scaling(factors), transform);
  }

  /** For models to which astropy gives a quantity's number unconverted, which is seldom meant. */
  void require(int axis, Unit wanted) {
    if (Math.abs(unit(axis).in(wanted, node) - 1) > 1e-14) {
      throw unsupported(
          node,
          "an input in '%s' is not supported, only in '%s'"
              .formatted(unit(axis).name(), wanted.name()));
    }
  }

  Measured plain(Transform transform) {
    return new Measured(taking(Unit.NONE, transform), Unit.NONE);
  }

  /** Two values are angles, in degrees if they are bare, and three are a vector. */
  Measured angular(Transform transform) {
    double[] factors = new double[transform.inputs()];
    boolean bare = true;
    for (int axis = 0; axis < factors.length; axis++) {
      boolean none = unit(axis).equals(Unit.NONE);
      factors[axis] = none ? 1 : unit(axis).in(factors.length == 2 ? Unit.DEGREE : unit(0), node);
      bare &= none;
    }
    Unit vector = factors.length == 3 ? unit(0) : Unit.parse("");
    return new Measured(
        Chain.of(Linear.scaling(factors), transform),
        bare ? Unit.NONE : transform.outputs() == 2 ? Unit.DEGREE : vector);
  }

  void refuseInverse() {
    if (inverse) {
      throw noInverse(node);
    }
  }
}
