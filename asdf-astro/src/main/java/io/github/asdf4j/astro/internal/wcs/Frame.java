package io.github.asdf4j.astro.internal.wcs;

import static io.github.asdf4j.astro.internal.wcs.Parameters.optional;
import static io.github.asdf4j.astro.internal.wcs.Parameters.unsupported;

import io.github.asdf4j.MappingNode;
import io.github.asdf4j.Node;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** The axes of a gwcs frame, in the order of a transform's values. */
public final class Frame {
  /** A text is empty where the file does not say. */
  public record Axis(String name, String unit, String type, String frame) {}

  private final Map<Long, Axis> axes = new TreeMap<>();
  private final List<Node> celestial = new ArrayList<>();

  Frame(Optional<Node> frame) {
    frame
        .filter(MappingNode.class::isInstance)
        .ifPresent(
            node ->
                optional(node, "/frames")
                    .map(Node::asList)
                    .orElse(List.of(node))
                    .forEach(part -> add(part.resolve())));
  }

  private void add(Node part) {
    String kind = TransformReader.name(part);
    if (!Set.of(
            "gwcs/frame",
            "gwcs/frame2d",
            "gwcs/celestial_frame",
            "gwcs/spectral_frame",
            "gwcs/temporal_frame")
        .contains(kind)) {
      throw unsupported(
          part, "the frame " + part.tag().orElse("without a tag") + " is not supported");
    }
    boolean sky = kind.equals("gwcs/celestial_frame");
    String system = sky ? system(part) : text(part, "/name");
    if (sky && system.startsWith("fk4")) {
      throw unsupported(part, "the sky frame '" + system + "' is not supported");
    }
    int count =
        optional(part, "/axes_order")
            .or(() -> optional(part, "/unit"))
            .map(list -> list.asList().size())
            .orElse(sky || kind.equals("gwcs/frame2d") ? 2 : 1);
    // gwcs writes a frame's lists in the order of the values, yet reads them longitude first.
    boolean swapped =
        sky
            && order(part, 0) > order(part, 1)
            && text(part, "/axis_physical_types/0").matches(".*[.](dec|lat)");
    if (swapped && !text(part, "/unit/0").equals(text(part, "/unit/1"))) {
      throw unsupported(
          part, "a sky frame with its latitude first, in two units, is not supported");
    }
    for (int i = 0; i < count; i++) {
      int label = swapped && i < 2 ? 1 - i : i;
      String unit = text(part, "/unit/" + i);
      Axis axis =
          new Axis(
              text(part, "/axes_names/" + label),
              sky && unit.isEmpty() ? "deg" : unit,
              text(part, "/axis_physical_types/" + label),
              system);
      if (axes.put(order(part, i), axis) != null) {
        throw unsupported(part, "two axes in the place " + order(part, i) + " are not supported");
      }
    }
    if (sky && count >= 2) {
      celestial.add(part);
    }
  }

  private static long order(Node part, int axis) {
    return optional(part, "/axes_order/" + axis).map(Node::asLong).orElse((long) axis);
  }

  private static String text(Node node, String key) {
    return optional(node, key).map(Node::asString).orElse("");
  }

  private static String system(Node part) {
    return optional(part, "/reference_frame")
        .map(reference -> reference.tag().orElseGet(() -> text(reference, "/type")))
        .orElse("")
        .replaceAll(".*/|-[0-9.]+$", "")
        .toLowerCase(Locale.ROOT);
  }

  List<Unit> units() {
    return axes.values().stream()
        .map(axis -> axis.unit.isEmpty() ? Unit.NONE : Unit.parse(axis.unit))
        .toList();
  }

  /** The axes of so many values. A frame that is only a name says nothing about them. */
  List<Axis> axes(int count) {
    return axes.size() == count
        ? List.copyOf(axes.values())
        : Collections.nCopies(count, new Axis("", "", "", ""));
  }

  /** From all values to the longitude and latitude in degrees, if the frame has one such pair. */
  Optional<Linear> angles(int count) {
    if (celestial.size() != 1 || axes.size() != count) {
      return Optional.empty();
    }
    Linear pick = new Linear(new double[2][count], new double[2]);
    for (int i = 0; i < 2; i++) {
      int axis = List.copyOf(axes.keySet()).indexOf(order(celestial.get(0), i));
      pick.matrix[i][axis] = units().get(axis).in(Unit.DEGREE, celestial.get(0));
    }
    return Optional.of(pick);
  }

  /** From this frame's values to ICRS degrees, or back if there are only two. */
  Transform icrs(Node wcs, int count, boolean back) {
    Linear pick =
        angles(count)
            .orElseThrow(() -> unsupported(wcs, "the WCS does not end in a celestial frame"));
    Transform angles = pick;
    if (count == 2 && pick.matrix[0][0] == 1 && pick.matrix[1][1] == 1) {
      angles = Chain.EMPTY;
    } else if (back) {
      angles = LeafTransforms.inverted(wcs, pick.matrix);
    }
    Node part = celestial.get(0);
    if (system(part).equals("icrs")) {
      return angles;
    }
    Linear rotation = SkySystems.fromIcrs(system(part), part);
    Transform turn =
        Chain.of(Sphere.FROM_ANGLES, back ? rotation : rotation.transposed(), Sphere.TO_ANGLES);
    return back ? Chain.of(turn, angles) : Chain.of(angles, turn);
  }
}
