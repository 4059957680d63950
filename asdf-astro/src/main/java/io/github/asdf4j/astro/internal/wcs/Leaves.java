package io.github.asdf4j.astro.internal.wcs;

import static io.github.asdf4j.astro.internal.wcs.Parameters.Kind.DEGREES;
import static io.github.asdf4j.astro.internal.wcs.Parameters.Kind.PIXELS;
import static io.github.asdf4j.astro.internal.wcs.Parameters.Kind.PLAIN;
import static io.github.asdf4j.astro.internal.wcs.Parameters.damaged;
import static io.github.asdf4j.astro.internal.wcs.Parameters.number;
import static io.github.asdf4j.astro.internal.wcs.Parameters.optional;
import static io.github.asdf4j.astro.internal.wcs.Parameters.unsupported;
import static io.github.asdf4j.astro.internal.wcs.Parameters.vector;

import io.github.asdf4j.Node;
import io.github.asdf4j.UnsupportedFeatureException;
import java.util.Arrays;
import java.util.List;

/** The transforms that are not made of others, and their analytic inverses. */
final class Leaves {
  private Leaves() {}

  static Transform read(Node node, boolean inverse) {
    return switch (TransformReader.name(node)) {
      case "identity" -> Linear.shift(new double[axes(node, "/n_dims", 1)]);
      case "shift" -> Linear.shift((inverse ? -1 : 1) * number(node.at("/offset"), PLAIN));
      case "scale" -> scale(node, number(node.at("/factor"), PLAIN), inverse);
      case "constant" -> constant(node, inverse);
      case "remap_axes" -> remap(node, inverse);
      case "affine" -> affine(node, inverse);
      case "polynomial" -> polynomial(node, inverse);
      case "gnomonic" -> gnomonic(isFirst(node, "/direction", "pix2sky", "sky2pix") != inverse);
      case "rotate3d" -> rotate3d(node, inverse);
      case "rotate_sequence_3d" -> rotateSequence(node, inverse);
      case "gwcs/spherical_cartesian" -> sphericalCartesian(node, inverse);
      case "gwcs/fitswcs_imaging" -> fitsImaging(node, inverse);
      default -> throw unknown(node);
    };
  }

  static UnsupportedFeatureException noInverse(Node node) {
    return unsupported(node, "the transform " + tag(node) + " has no inverse");
  }

  private static UnsupportedFeatureException unknown(Node node) {
    return unsupported(node, "the transform " + tag(node) + " is not supported");
  }

  private static String tag(Node node) {
    return node.tag().orElse("without a tag");
  }

  private static int axes(Node node, String key, int otherwise) {
    long count = optional(node, key).map(Node::asLong).orElse((long) otherwise);
    if (count < 1 || count > TransformReader.MAX_AXES) {
      throw unsupported(node, count + " axes; expected 1 to " + TransformReader.MAX_AXES);
    }
    return (int) count;
  }

  /** Tells which of two words is at a key. The first is the default. */
  private static boolean isFirst(Node node, String key, String first, String second) {
    String word = optional(node, key).map(Node::asString).orElse(first);
    if (!word.equals(first) && !word.equals(second)) {
      throw unsupported(
          node,
          "%s with '%s' is not supported, only %s and %s"
              .formatted(tag(node), word, first, second));
    }
    return word.equals(first);
  }

  private static Transform scale(Node node, double factor, boolean inverse) {
    if (inverse && factor == 0) {
      throw noInverse(node);
    }
    return Linear.diagonal(inverse ? 1 / factor : factor);
  }

  private static Transform constant(Node node, boolean inverse) {
    if (inverse) {
      throw noInverse(node);
    }
    double[] value = {number(node.at("/value"), PLAIN)};
    return new Linear(new double[1][axes(node, "/dimensions", 1)], value);
  }

  private static Transform remap(Node node, boolean inverse) {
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

  private static Transform affine(Node node, boolean inverse) {
    double[] translation =
        optional(node, "/translation").map(t -> vector(t, PLAIN, 2)).orElse(new double[2]);
    double[][] matrix = Parameters.twoByTwo(node.at("/matrix"));
    return inverse
        ? Chain.of(Linear.shift(-translation[0], -translation[1]), inverted(node, matrix))
        : new Linear(matrix, translation);
  }

  private static Linear inverted(Node node, double[][] matrix) {
    double[][] inverse = Linear.inverse(matrix);
    if (inverse == null) {
      throw noInverse(node);
    }
    return new Linear(inverse, new double[2]);
  }

  private static Transform polynomial(Node node, boolean inverse) {
    if (inverse) {
      throw noInverse(node);
    }
    Node coefficients = node.at("/coefficients");
    if (Parameters.isMatrix(coefficients)) {
      return Chain.of(
          SideBySide.of(List.of(window(node, "/0"), window(node, "/1"))),
          new Polynomial(2, Parameters.matrix(coefficients)));
    }
    double[][] rows =
        Arrays.stream(vector(coefficients, PLAIN))
            .mapToObj(coefficient -> new double[] {coefficient})
            .toArray(double[][]::new);
    return Chain.of(window(node, ""), new Polynomial(1, rows));
  }

  private static Transform window(Node node, String axis) {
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

  private static Transform gnomonic(boolean toSky) {
    return toSky
        ? Chain.of(Sphere.FROM_PLANE, Sphere.TO_SIGNED_ANGLES)
        : Chain.of(Sphere.FROM_ANGLES, Sphere.TO_PLANE);
  }

  private static Transform rotate3d(Node node, boolean inverse) {
    boolean toSky = isFirst(node, "/direction", "native2celestial", "celestial2native") != inverse;
    return skyRotation(
        new Linear.Pole(
            number(node.at("/phi"), DEGREES),
            number(node.at("/theta"), DEGREES),
            number(node.at("/psi"), DEGREES)),
        toSky);
  }

  private static Transform skyRotation(Linear.Pole pole, boolean toSky) {
    Linear rotation = Linear.rotation(pole);
    return Chain.of(Sphere.FROM_ANGLES, toSky ? rotation : rotation.transposed(), Sphere.TO_ANGLES);
  }

  private static Transform rotateSequence(Node node, boolean inverse) {
    String axes = node.at("/axes_order").asString();
    if (!axes.chars().allMatch(axis -> axis >= 'x' && axis <= 'z')) {
      throw damaged(node, "axes_order is '" + axes + "', expected only x, y and z");
    }
    Linear forward = Linear.rotation(axes, vector(node.at("/angles"), DEGREES, axes.length()));
    Linear rotation = inverse ? forward.transposed() : forward;
    return isFirst(node, "/rotation_type", "cartesian", "spherical")
        ? rotation
        : Chain.of(Sphere.FROM_ANGLES, rotation, Sphere.TO_SIGNED_ANGLES);
  }

  private static Transform sphericalCartesian(Node node, boolean inverse) {
    if (isFirst(node, "/transform_type", "spherical_to_cartesian", "cartesian_to_spherical")
        != inverse) {
      return Sphere.FROM_ANGLES;
    }
    double wrap = optional(node, "/wrap_lon_at").map(at -> number(at, DEGREES)).orElse(360.0);
    if (wrap != 180 && wrap != 360) {
      throw damaged(node, "wrap_lon_at is " + wrap + ", expected 180 or 360");
    }
    return wrap == 180 ? Sphere.TO_SIGNED_ANGLES : Sphere.TO_ANGLES;
  }

  private static Transform fitsImaging(Node node, boolean inverse) {
    Node projection = node.at("/projection");
    if (!TransformReader.name(projection).equals("gnomonic")
        || !isFirst(projection, "/direction", "pix2sky", "sky2pix")) {
      throw unknown(projection);
    }
    double[] crpix = vector(node.at("/crpix"), PIXELS, 2);
    double[] crval = vector(node.at("/crval"), DEGREES, 2);
    double[] cdelt = vector(node.at("/cdelt"), PLAIN, 2);
    double[][] cd = Parameters.twoByTwo(node.at("/pc"));
    for (int row = 0; row < 2; row++) {
      cd[row][0] *= cdelt[row];
      cd[row][1] *= cdelt[row];
    }
    Transform rotation = skyRotation(new Linear.Pole(crval[0], crval[1], 180), !inverse);
    return inverse
        ? Chain.of(rotation, gnomonic(false), inverted(node, cd), Linear.shift(crpix))
        : Chain.of(
            Linear.shift(-crpix[0], -crpix[1]),
            new Linear(cd, new double[2]),
            gnomonic(true),
            rotation);
  }
}
