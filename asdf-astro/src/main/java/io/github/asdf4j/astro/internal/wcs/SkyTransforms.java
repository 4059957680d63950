package io.github.asdf4j.astro.internal.wcs;

import static io.github.asdf4j.astro.internal.wcs.Parameters.Kind.DEGREES;
import static io.github.asdf4j.astro.internal.wcs.Parameters.Kind.PIXELS;
import static io.github.asdf4j.astro.internal.wcs.Parameters.Kind.PLAIN;
import static io.github.asdf4j.astro.internal.wcs.Parameters.axesOrder;
import static io.github.asdf4j.astro.internal.wcs.Parameters.damaged;
import static io.github.asdf4j.astro.internal.wcs.Parameters.isFirst;
import static io.github.asdf4j.astro.internal.wcs.Parameters.number;
import static io.github.asdf4j.astro.internal.wcs.Parameters.optional;
import static io.github.asdf4j.astro.internal.wcs.Parameters.tag;
import static io.github.asdf4j.astro.internal.wcs.Parameters.unknown;
import static io.github.asdf4j.astro.internal.wcs.Parameters.unsupported;
import static io.github.asdf4j.astro.internal.wcs.Parameters.vector;

import io.github.asdf4j.Node;
import java.util.List;
import java.util.Map;

/** The transforms on the sphere: projections, rotations, and the imaging of FITS. */
final class SkyTransforms {
  private static final Map<String, Zenithal> ZENITHAL =
      Map.of(
          "stereographic",
          Zenithal.STG,
          "slant_orthographic",
          Zenithal.SIN,
          "zenithal_equidistant",
          Zenithal.ARC,
          "zenithal_equal_area",
          Zenithal.ZEA);

  private SkyTransforms() {}

  static Transform projection(Node node, boolean inverse) {
    boolean toSky = isFirst(node, "/direction", "pix2sky", "sky2pix") != inverse;
    for (String slant : List.of("/xi", "/eta")) {
      if (optional(node, slant).filter(value -> number(value, PLAIN) != 0).isPresent()) {
        throw unsupported(node, tag(node) + " with a slant, xi or eta, is not supported");
      }
    }
    Zenithal zenithal = ZENITHAL.get(TransformReader.name(node));
    if (zenithal != null) {
      return zenithal.transform(toSky);
    }
    return toSky
        ? Chain.of(Sphere.FROM_PLANE, Sphere.TO_SIGNED_ANGLES)
        : Chain.of(Sphere.FROM_ANGLES, Sphere.TO_PLANE);
  }

  /** A rotation gives longitudes up to 360, and the map has them from -180 to 180. */
  static Transform plateCarree(Node node, boolean inverse) {
    if (!isFirst(node, "/direction", "pix2sky", "sky2pix") || !inverse) {
      return Linear.shift(0, 0);
    }
    return new Pointwise(
        2,
        2,
        (sky, plane) -> {
          plane[0] = Math.IEEEremainder(sky[0], 360);
          plane[1] = sky[1];
        });
  }

  static Transform rotate3d(Node node, boolean inverse) {
    if (optional(node, "/direction").filter(word -> word.asString().length() == 3).isPresent()) {
      Linear euler =
          Linear.rotation(
              axesOrder(node, "/direction"),
              number(node.at("/phi"), DEGREES),
              number(node.at("/theta"), DEGREES),
              number(node.at("/psi"), DEGREES));
      return Chain.of(
          Sphere.FROM_ANGLES, inverse ? euler.transposed() : euler, Sphere.TO_SIGNED_ANGLES);
    }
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

  static Transform rotateSequence(Node node, boolean inverse) {
    String axes = axesOrder(node, "/axes_order");
    Linear forward = Linear.rotation(axes, vector(node.at("/angles"), DEGREES, axes.length()));
    Linear rotation = inverse ? forward.transposed() : forward;
    return isFirst(node, "/rotation_type", "cartesian", "spherical")
        ? rotation
        : Chain.of(Sphere.FROM_ANGLES, rotation, Sphere.TO_SIGNED_ANGLES);
  }

  static Transform sphericalCartesian(Node node, boolean inverse) {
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

  static Measured fitsImaging(Leaf leaf) {
    Transform imaging = imaging(leaf.node(), leaf.inverse());
    return leaf.inverse()
        ? new Measured(leaf.angular(imaging).transform(), Unit.NONE)
        : new Measured(
            leaf.taking(Unit.NONE, imaging),
            leaf.unit(0).equals(Unit.NONE) ? Unit.NONE : Unit.DEGREE);
  }

  private static Transform imaging(Node node, boolean inverse) {
    Node projection = node.at("/projection");
    String name = TransformReader.name(projection);
    if (!(name.equals("gnomonic") || ZENITHAL.containsKey(name))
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
        ? Chain.of(
            rotation,
            projection(projection, true),
            LeafTransforms.inverted(node, cd),
            Linear.shift(crpix))
        : Chain.of(
            Linear.shift(-crpix[0], -crpix[1]),
            new Linear(cd, new double[2]),
            projection(projection, false),
            rotation);
  }
}
