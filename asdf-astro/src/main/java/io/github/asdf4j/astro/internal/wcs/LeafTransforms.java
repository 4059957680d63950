package io.github.asdf4j.astro.internal.wcs;

import static io.github.asdf4j.astro.internal.wcs.Parameters.Kind.DEGREES;
import static io.github.asdf4j.astro.internal.wcs.Parameters.Kind.PLAIN;
import static io.github.asdf4j.astro.internal.wcs.Parameters.bare;
import static io.github.asdf4j.astro.internal.wcs.Parameters.damaged;
import static io.github.asdf4j.astro.internal.wcs.Parameters.noInverse;
import static io.github.asdf4j.astro.internal.wcs.Parameters.number;
import static io.github.asdf4j.astro.internal.wcs.Parameters.optional;
import static io.github.asdf4j.astro.internal.wcs.Parameters.tag;
import static io.github.asdf4j.astro.internal.wcs.Parameters.unknown;
import static io.github.asdf4j.astro.internal.wcs.Parameters.unsupported;
import static io.github.asdf4j.astro.internal.wcs.Parameters.vector;

import io.github.asdf4j.Node;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The table of transforms that are not made of others, and the algebraic ones among them, with
 * their analytic inverses. {@link SkyTransforms} has those on the sphere.
 */
final class LeafTransforms {
  /** How to read a transform, and the properties that this takes into account. */
  private record Row(Function<Leaf, Measured> reader, List<String> keys) {}

  private static final Set<String> COMMON_KEYS =
      Set.of("name", "inputs", "outputs", "inverse", "bounding_box", "fixed", "bounds");
  private static final Map<String, Row> TABLE =
      Map.ofEntries(
          entry("identity", LeafTransforms::identity, "n_dims"),
          entry("shift", LeafTransforms::shift, "offset"),
          entry("scale", LeafTransforms::scale, "factor"),
          entry("multiplyscale", LeafTransforms::multiply, "factor"),
          entry("linear1d", LeafTransforms::line, "slope", "intercept"),
          entry("constant", LeafTransforms::constant, "value", "dimensions"),
          entry("remap_axes", LeafTransforms::remap, "mapping", "n_inputs"),
          entry(
              "affine",
              LeafTransforms::affine,
              "matrix",
              "translation",
              "input_units_equivalencies"),
          entry("rotate2d", LeafTransforms::rotate2d, "angle"),
          entry("polynomial", LeafTransforms::polynomial, "coefficients", "domain", "window"),
          entry(
              "ortho_polynomial",
              LeafTransforms::polynomial,
              "coefficients",
              "domain",
              "window",
              "polynomial_type"),
          entry(
              "tabular",
              Tabular::read,
              "points",
              "lookup_table",
              "method",
              "bounds_error",
              "fill_value"),
          entry("gnomonic", angular(SkyTransforms::projection), "direction"),
          entry("stereographic", angular(SkyTransforms::projection), "direction"),
          entry("slant_orthographic", angular(SkyTransforms::projection), "direction", "xi", "eta"),
          entry("zenithal_equidistant", angular(SkyTransforms::projection), "direction"),
          entry("zenithal_equal_area", angular(SkyTransforms::projection), "direction"),
          entry("plate_carree", angular(SkyTransforms::plateCarree), "direction"),
          entry("rotate3d", angular(SkyTransforms::rotate3d), "phi", "theta", "psi", "direction"),
          entry(
              "rotate_sequence_3d",
              angular(SkyTransforms::rotateSequence),
              "angles",
              "axes_order",
              "rotation_type"),
          entry(
              "gwcs/spherical_cartesian",
              angular(SkyTransforms::sphericalCartesian),
              "transform_type",
              "wrap_lon_at"),
          entry(
              "gwcs/fitswcs_imaging",
              SkyTransforms::fitsImaging,
              "projection",
              "crpix",
              "crval",
              "cdelt",
              "pc"),
          entry("jwst_pipeline/coords", plain(Spectrograph::coords), "model_type"),
          entry(
              "jwst_pipeline/rotation_sequence",
              plain(Spectrograph::rotation),
              "angles",
              "axes_order"),
          entry(
              "jwst_pipeline/grating_equation",
              Spectrograph::grating,
              "groove_density",
              "order",
              "output"),
          entry("jwst_pipeline/logical", Spectrograph::logical, "condition", "compareto", "value"));

  private LeafTransforms() {}

  private static Map.Entry<String, Row> entry(
      String name, Function<Leaf, Measured> reader, String... keys) {
    return Map.entry(name, new Row(reader, List.of(keys)));
  }

  private static Function<Leaf, Measured> plain(BiFunction<Node, Boolean, Transform> reader) {
    return leaf -> leaf.plain(reader.apply(leaf.node(), leaf.inverse()));
  }

  private static Function<Leaf, Measured> angular(BiFunction<Node, Boolean, Transform> reader) {
    return leaf -> leaf.angular(reader.apply(leaf.node(), leaf.inverse()));
  }

  static Measured read(Leaf leaf) {
    Row entry = TABLE.get(TransformReader.name(leaf.node()));
    if (entry == null) {
      throw unknown(leaf.node());
    }
    checkKeys(leaf.node(), entry.keys);
    return entry.reader.apply(leaf);
  }

  static void checkKeys(Node node, List<String> known) {
    node.asMap()
        .forEach(
            (key, value) -> {
              if (!known.contains(key) && !COMMON_KEYS.contains(key) && !value.isNull()) {
                throw unsupported(
                    node, "the property '" + key + "' of " + tag(node) + " is not supported");
              }
            });
  }

  private static int axes(Node node, String key, int otherwise) {
    long count = optional(node, key).map(Node::asLong).orElse((long) otherwise);
    if (count < 1 || count > TransformReader.MAX_AXES) {
      throw unsupported(node, count + " axes; expected 1 to " + TransformReader.MAX_AXES);
    }
    return (int) count;
  }

  private static Measured identity(Leaf leaf) {
    int axes = axes(leaf.node(), "/n_dims", 1);
    return new Measured(
        Linear.shift(new double[axes]), IntStream.range(0, axes).mapToObj(leaf::unit).toList());
  }

  private static Measured shift(Leaf leaf) {
    Unit unit = leaf.unitAt("/offset");
    return new Measured(
        leaf.taking(unit, Linear.shift((leaf.inverse() ? -1 : 1) * leaf.value("/offset"))), unit);
  }

  /** The unit of the factor is that of the input and the output. */
  private static Measured scale(Leaf leaf) {
    Unit unit = leaf.unitAt("/factor");
    return unit.equals(Unit.NONE) || leaf.unit(0).equals(Unit.NONE)
        ? new Measured(factor(leaf, "/factor"), leaf.unit(0))
        : new Measured(leaf.taking(unit, factor(leaf, "/factor")), unit);
  }

  private static Measured multiply(Leaf leaf) {
    return new Measured(
        factor(leaf, "/factor"),
        leaf.unit(0).times(leaf.unitAt("/factor"), leaf.inverse() ? -1 : 1));
  }

  private static Transform factor(Leaf leaf, String key) {
    double factor = leaf.value(key);
    if (factor == 0) {
      leaf.refuseInverse();
    }
    return Linear.diagonal(leaf.inverse() ? 1 / factor : factor);
  }

  private static Measured line(Leaf leaf) {
    Unit out = leaf.unitAt("/intercept");
    Unit in = out.times(leaf.unitAt("/slope"), -1);
    Transform slope = factor(leaf, "/slope");
    double intercept = leaf.value("/intercept");
    return leaf.inverse()
        ? new Measured(leaf.taking(out, Chain.of(Linear.shift(-intercept), slope)), in)
        : new Measured(leaf.taking(in, Chain.of(slope, Linear.shift(intercept))), out);
  }

  private static Measured constant(Leaf leaf) {
    leaf.refuseInverse();
    double[][] zeros = new double[1][axes(leaf.node(), "/dimensions", 1)];
    return new Measured(
        new Linear(zeros, new double[] {leaf.value("/value")}), leaf.unitAt("/value"));
  }

  private static Measured rotate2d(Leaf leaf) {
    double angle = Math.toRadians(number(leaf.node().at("/angle"), DEGREES));
    double sin = Math.sin(leaf.inverse() ? -angle : angle);
    double[][] matrix = {{Math.cos(angle), -sin}, {sin, Math.cos(angle)}};
    return new Measured(leaf.taking(leaf.unit(0), new Linear(matrix, new double[2])), leaf.unit(0));
  }

  private static Measured remap(Leaf leaf) {
    Linear remap = mapping(leaf.node(), leaf.inverse());
    List<Unit> units = new ArrayList<>();
    for (double[] row : remap.matrix) {
      IntStream.range(0, row.length).filter(i -> row[i] != 0).forEach(i -> units.add(leaf.unit(i)));
    }
    return new Measured(remap, units);
  }

  private static Linear mapping(Node node, boolean inverse) {
    double[] mapping = vector(node.at("/mapping"), PLAIN);
    int inputs = axes(node, "/n_inputs", (int) (Arrays.stream(mapping).max().orElse(0) + 1));
    double[][] matrix = new double[mapping.length][inputs];
    for (int i = 0; i < mapping.length; i++) {
      if (mapping[i] < 0 || mapping[i] >= inputs || mapping[i] != Math.rint(mapping[i])) {
        throw damaged(node, "the mapping names axis " + mapping[i] + " of " + inputs);
      }
      matrix[i][(int) mapping[i]] = 1;
    }
    Linear remap = new Linear(matrix, new double[mapping.length]);
    if (inverse && Arrays.stream(mapping).distinct().count() != inputs) {
      throw noInverse(node);
    }
    if (!inverse) {
      return remap;
    }
    // An input that was copied comes back from its first copy.
    Linear back = remap.transposed();
    for (double[] row : back.matrix) {
      int first = 0;
      while (row[first] == 0) {
        first++;
      }
      Arrays.fill(row, first + 1, row.length, 0);
    }
    return back;
  }

  private static Measured affine(Leaf leaf) {
    Node node = leaf.node();
    Unit unit = leaf.unitAt("/matrix");
    double[] translation =
        optional(node, "/translation").map(t -> vector(bare(t), PLAIN, 2)).orElse(new double[2]);
    if (optional(node, "/translation").isPresent()) {
      new Leaf(node, false, List.of(leaf.unitAt("/translation"))).require(0, unit);
    }
    double[][] matrix = Parameters.twoByTwo(bare(node.at("/matrix")));
    Optional<Node> equivalencies = optional(node, "/input_units_equivalencies");
    if (leaf.inverse()) {
      if (equivalencies.isPresent()) {
        throw noInverse(node);
      }
      Transform back =
          Chain.of(Linear.shift(-translation[0], -translation[1]), inverted(node, matrix));
      return new Measured(leaf.taking(unit, back), unit);
    }
    double[] factors = {1, 1};
    for (int axis = 0; axis < 2; axis++) {
      if (equivalencies.isEmpty()) {
        leaf.require(axis, unit);
      } else {
        String input =
            optional(node, "/inputs/" + axis).map(Node::asString).orElse(axis == 0 ? "x" : "y");
        factors[axis] = pixelScale(equivalencies.get().at("/" + input), leaf.unit(axis), unit);
      }
    }
    return new Measured(Chain.of(Linear.scaling(factors), new Linear(matrix, translation)), unit);
  }

  /** The factor between two units, by way of a pixel's size if they differ in kind. */
  private static double pixelScale(Node equivalency, Unit from, Unit to) {
    String name = equivalency.at("/0/name").asString();
    if (equivalency.asList().size() != 1 || !name.equals("pixel_scale")) {
      throw unsupported(equivalency, "the equivalency '" + name + "' is not supported");
    }
    Node size = equivalency.at("/0/kwargs_values/0");
    for (int power : new int[] {1, -1}) {
      Unit converted = from.times(Unit.of(size), power);
      if (converted.powers().equals(to.powers())) {
        return converted.in(to, size) * Math.pow(number(bare(size), PLAIN), power);
      }
    }
    return from.in(to, equivalency);
  }

  static Linear inverted(Node node, double[][] matrix) {
    double[][] inverse = Linear.inverse(matrix);
    if (inverse == null) {
      throw noInverse(node);
    }
    return new Linear(inverse, new double[2]);
  }

  private static Measured polynomial(Leaf leaf) {
    leaf.refuseInverse();
    Node node = leaf.node();
    Node coefficients = node.at("/coefficients");
    int inputs = Parameters.isMatrix(coefficients) ? 2 : 1;
    double[][] rows =
        inputs == 2
            ? Parameters.matrix(coefficients)
            : Arrays.stream(vector(coefficients, PLAIN))
                .mapToObj(coefficient -> new double[] {coefficient})
                .toArray(double[][]::new);
    Transform window =
        inputs == 2
            ? SideBySide.of(List.of(window(node, "/0"), window(node, "/1")))
            : window(node, "");
    Transform series =
        optional(node, "/polynomial_type")
            .map(type -> Orthogonal.named(type).series(inputs, rows))
            .orElseGet(() -> new Polynomial(inputs, rows));
    return leaf.plain(Chain.of(window, series));
  }

  private static Transform window(Node node, String axis) {
    // Only a power series has a domain by default.
    if (node.find("/polynomial_type").isPresent() && optional(node, "/domain" + axis).isEmpty()) {
      return Linear.shift(0);
    }
    double[] domain = interval(node, "/domain", axis);
    double[] window = interval(node, "/window", axis);
    double width = domain[1] - domain[0];
    if (width == 0) {
      throw damaged(node, "the polynomial's domain is empty");
    }
    return new Linear(
        new double[][] {{(window[1] - window[0]) / width}},
        new double[] {(window[0] * domain[1] - window[1] * domain[0]) / width});
  }

  private static double[] interval(Node node, String key, String axis) {
    return optional(node, key)
        .map(intervals -> intervals.at(axis))
        .filter(ends -> !ends.isNull())
        .map(ends -> vector(ends, PLAIN, 2))
        .orElse(new double[] {-1, 1});
  }
}
