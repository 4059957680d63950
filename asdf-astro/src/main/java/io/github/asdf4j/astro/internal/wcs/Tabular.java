package io.github.asdf4j.astro.internal.wcs;

import static io.github.asdf4j.astro.internal.wcs.Parameters.Kind.PLAIN;
import static io.github.asdf4j.astro.internal.wcs.Parameters.bare;
import static io.github.asdf4j.astro.internal.wcs.Parameters.damaged;
import static io.github.asdf4j.astro.internal.wcs.Parameters.isFirst;
import static io.github.asdf4j.astro.internal.wcs.Parameters.noInverse;
import static io.github.asdf4j.astro.internal.wcs.Parameters.number;
import static io.github.asdf4j.astro.internal.wcs.Parameters.optional;
import static io.github.asdf4j.astro.internal.wcs.Parameters.tooLarge;
import static io.github.asdf4j.astro.internal.wcs.Parameters.unsupported;

import io.github.asdf4j.Node;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Looks values up on a grid of one or two axes, as SciPy's {@code interpn} does. */
final class Tabular implements Pointwise.Formula {
  private static final int MAX_VALUES = 1 << 24;

  private final double[][] points;
  private final double[] table;
  private final boolean nearest;

  /** The value outside the grid; null to extrapolate. */
  private final @Nullable Double fill;

  private Tabular(double[][] points, double[] table, boolean nearest, @Nullable Double fill) {
    this.points = points;
    this.table = table;
    this.nearest = nearest;
    this.fill = fill;
  }

  static Measured read(Leaf leaf) {
    Node node = leaf.node();
    double[][] points = points(node);
    double[] table = values(node.at("/lookup_table"));
    boolean nearest = !isFirst(node, "/method", "linear", "nearest");
    Double fill =
        optional(node, "/fill_value").map(value -> number(bare(value), PLAIN)).orElse(null);
    if (optional(node, "/bounds_error").map(Node::asBoolean).orElse(true)) {
      fill = Double.NaN;
    }
    Unit unit = leaf.unitAt("/lookup_table");
    if (!leaf.inverse()) {
      for (int axis = 0; axis < points.length; axis++) {
        leaf.require(axis, leaf.unitAt("/points/" + axis));
      }
      return new Measured(
          new Pointwise(points.length, 1, new Tabular(points, table, nearest, fill)), unit);
    }
    if (points.length > 1 || !isMonotonic(table)) {
      throw noInverse(node);
    }
    Tabular back =
        new Tabular(
            new double[][] {table},
            points[0],
            nearest,
            fill == null ? null : Double.valueOf(Double.NaN));
    Transform lookup = new Pointwise(1, 1, back);
    return new Measured(
        leaf.unit(0).equals(Unit.NONE) ? lookup : leaf.taking(unit, lookup),
        leaf.unitAt("/points/0"));
  }

  /** A table's bounding box, unless it is given another. */
  static Box range(Node node) {
    return new Box(
        Arrays.stream(points(node))
            .flatMapToDouble(
                axis -> Arrays.stream(new double[] {axis[0], axis[axis.length - 1]}).sorted())
            .toArray());
  }

  private static double[][] points(Node node) {
    long[] shape = bare(node.at("/lookup_table")).asArray().shape();
    if (shape.length < 1 || shape.length > 2) {
      throw unsupported(node, "a table of " + shape.length + " dimensions is not supported");
    }
    double[][] points = new double[shape.length][];
    for (int axis = 0; axis < shape.length; axis++) {
      points[axis] = values(node.at("/points/" + axis));
      if (points[axis].length != shape[axis] || !isMonotonic(points[axis])) {
        throw damaged(node, "expected " + shape[axis] + " points that only rise or only fall");
      }
    }
    return points;
  }

  private static double[] values(Node parameter) {
    Node node = bare(parameter);
    if (!node.isArray()) {
      return node.asList().stream().mapToDouble(Node::asDouble).toArray();
    }
    if (node.asArray().size() > MAX_VALUES) {
      throw tooLarge(node, "a table of more than " + MAX_VALUES + " values");
    }
    return node.asArray().readDoubles();
  }

  private static boolean isMonotonic(double[] values) {
    return values.length > 0
        && (IntStream.range(1, values.length).allMatch(i -> values[i] > values[i - 1])
            || IntStream.range(1, values.length).allMatch(i -> values[i] < values[i - 1]));
  }

  @Override
  public void apply(double[] in, double[] out) {
    for (int axis = 0; axis < in.length; axis++) {
      double first = points[axis][0];
      double last = points[axis][points[axis].length - 1];
      if (Double.isNaN(in[axis])) {
        out[0] = Double.NaN;
        return;
      }
      if (fill != null && (in[axis] < Math.min(first, last) || in[axis] > Math.max(first, last))) {
        out[0] = fill;
        return;
      }
    }
    out[0] = interpolate(in, 0, 0);
  }

  private double interpolate(double[] in, int axis, int cell) {
    if (axis == points.length) {
      return table[cell];
    }
    double[] grid = points[axis];
    boolean rising = grid[0] < grid[grid.length - 1];
    int below = rising ? 0 : grid.length - 1;
    int above = grid.length - 1 - below;
    while (Math.abs(above - below) > 1) {
      int middle = (above + below) >>> 1;
      if (grid[middle] <= in[axis]) {
        below = middle;
      } else {
        above = middle;
      }
    }
    double weight = above == below ? 0 : (in[axis] - grid[below]) / (grid[above] - grid[below]);
    double low = interpolate(in, axis + 1, cell * grid.length + below);
    double high = interpolate(in, axis + 1, cell * grid.length + above);
    return nearest ? (weight <= 0.5 ? low : high) : low * (1 - weight) + high * weight;
  }
}
