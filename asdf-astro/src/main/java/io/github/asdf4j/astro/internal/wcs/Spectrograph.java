package io.github.asdf4j.astro.internal.wcs;

import static io.github.asdf4j.astro.internal.wcs.Parameters.Kind.DEGREES;
import static io.github.asdf4j.astro.internal.wcs.Parameters.Kind.PLAIN;
import static io.github.asdf4j.astro.internal.wcs.Parameters.axesOrder;
import static io.github.asdf4j.astro.internal.wcs.Parameters.isFirst;
import static io.github.asdf4j.astro.internal.wcs.Parameters.number;
import static io.github.asdf4j.astro.internal.wcs.Parameters.unsupported;
import static io.github.asdf4j.astro.internal.wcs.Parameters.vector;

import io.github.asdf4j.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/** JWST's own transforms, which follow a ray through NIRSpec by its direction cosines. */
final class Spectrograph {
  private Spectrograph() {}

  static Transform coords(Node node, boolean inverse) {
    boolean toCosines =
        node.at("/model_type").asString().endsWith("_dircos")
            ? isFirst(node, "/model_type", "to_dircos", "from_dircos")
            : isFirst(node, "/model_type", "unitless2directional", "directional2unitless");
    if (toCosines != inverse) {
      Linear lift = new Linear(new double[][] {{1, 0}, {0, 1}, {0, 0}}, new double[] {0, 0, 1});
      return Chain.of(lift, Sphere.NORMALIZE);
    }
    return new Pointwise(
        3,
        2,
        (in, out) -> {
          out[0] = in[0] / in[2];
          out[1] = in[1] / in[2];
        });
  }

  /** After each turn the ray is taken to point forward, which a plain rotation does not do. */
  static Transform rotation(Node node, boolean inverse) {
    String axes = axesOrder(node, "/axes_order");
    double[] angles = vector(node.at("/angles"), DEGREES, axes.length());
    Transform forward = new Pointwise(3, 3, (in, out) -> ray(in[0], in[1], out));
    List<Transform> turns = new ArrayList<>();
    for (int i = 0; i < angles.length; i++) {
      int turn = inverse ? angles.length - 1 - i : i;
      turns.add(
          Linear.rotation(axes.substring(turn, turn + 1), inverse ? -angles[turn] : angles[turn]));
      turns.add(forward);
    }
    return Chain.of(turns);
  }

  static Measured grating(Leaf leaf) {
    leaf.refuseInverse();
    Node node = leaf.node();
    double lines = number(node.at("/groove_density"), PLAIN) * number(node.at("/order"), PLAIN);
    return leaf.plain(
        isFirst(node, "/output", "wavelength", "angle")
            ? new Pointwise(3, 1, (in, out) -> out[0] = -(in[0] + in[2]) / lines)
            : new Pointwise(4, 3, (in, out) -> ray(-in[1] - lines * in[0], -in[2], out)));
  }

  /** Replaces the values that meet a condition. */
  static Measured logical(Leaf leaf) {
    leaf.refuseInverse();
    Node node = leaf.node();
    double limit = number(node.at("/compareto"), PLAIN);
    double value = number(node.at("/value"), PLAIN);
    String condition = node.at("/condition").asString();
    DoubleUnaryOperator replace =
        switch (condition) {
          case "GT" -> x -> x > limit ? value : x;
          case "LT" -> x -> x < limit ? value : x;
          case "EQ" -> x -> x == limit ? value : x;
          case "NE" -> x -> x != limit && !Double.isNaN(x) ? value : x;
          default -> throw unsupported(node, "the condition '" + condition + "' is not supported");
        };
    return leaf.plain(new Pointwise(1, 1, (in, out) -> out[0] = replace.applyAsDouble(in[0])));
  }

  private static void ray(double x, double y, double[] out) {
    out[0] = x;
    out[1] = y;
    out[2] = Math.sqrt(1 - x * x - y * y);
  }
}
