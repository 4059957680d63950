package io.github.asdf4j.astro.internal.wcs;

import static io.github.asdf4j.astro.internal.wcs.Parameters.damaged;
import static io.github.asdf4j.astro.internal.wcs.Parameters.optional;
import static io.github.asdf4j.astro.internal.wcs.Parameters.unsupported;

import io.github.asdf4j.MismatchException;
import io.github.asdf4j.Node;
import io.github.asdf4j.SequenceNode;
import io.github.asdf4j.internal.tree.TreeNode;
import java.util.List;
import java.util.Optional;

/** The steps of a gwcs node: their transforms, the bounding box and the frame they end in. */
record Steps(Node wcs, List<Node> transforms, Node lastFrame) {
  static Steps of(Node node) {
    Node wcs = node.resolve();
    if (!Evaluator.isWcs(wcs)) {
      TreeNode found = TreeNode.of(wcs);
      throw new MismatchException(found.place() + ": expected a WCS, found " + found.describe());
    }
    List<Node> steps = wcs.at("/steps").asList();
    if (steps.size() < 2) {
      throw unsupported(wcs, "the WCS has no transform");
    }
    int last = steps.size() - 1;
    List<Node> transforms = steps.subList(0, last).stream().map(s -> s.at("/transform")).toList();
    return new Steps(wcs, transforms, steps.get(last).at("/frame"));
  }

  Transform transform(boolean inverse) {
    Transform transform = TransformReader.read(wcs, transforms, inverse);
    if (transform.inputs() != 2 || transform.outputs() != 2) {
      throw unsupported(
          wcs,
          "the WCS maps %s axes to %s; only images, with 2 and 2, are supported"
              .formatted(transform.inputs(), transform.outputs()));
    }
    checkLastFrame();
    return transform;
  }

  /** Anything else would be passed off as right ascension and declination in degrees. */
  private void checkLastFrame() {
    if (!TransformReader.name(lastFrame).equals("gwcs/celestial_frame")) {
      throw unsupported(lastFrame, "the WCS does not end in a celestial frame");
    }
    Node reference = lastFrame.at("/reference_frame");
    String system =
        reference.tag().or(() -> optional(reference, "/type").map(Node::asString)).orElse("");
    if (!system.contains("/frames/icrs-") && !system.equals("ICRS")) {
      throw unsupported(reference, "the sky frame '" + system + "' is not supported, only ICRS");
    }
    for (Node unit : optional(lastFrame, "/unit").map(Node::asList).orElse(List.of())) {
      if (!unit.asString().equals("deg")) {
        throw unsupported(lastFrame, "the sky unit '" + unit.asString() + "' is not supported");
      }
    }
    if (optional(lastFrame, "/axes_order/0").map(Node::asLong).orElse(0L) != 0) {
      throw unsupported(lastFrame, "a sky frame with its latitude first is not supported");
    }
  }

  Box box() {
    return box(transforms.get(0), Parameters.Kind.PIXELS);
  }

  /**
   * The sky for which a stored inverse holds. As in gwcs, it counts if it is the whole way back.
   */
  Box skyBox() {
    return optional(transforms.get(0), "/inverse")
        .filter(inverse -> transforms.size() == 1)
        .map(inverse -> box(inverse, Parameters.Kind.DEGREES))
        .orElse(Box.ALL);
  }

  private static Box box(Node first, Parameters.Kind kind) {
    Node box = optional(first, "/bounding_box").orElse(null);
    if (box == null) {
      return Box.ALL;
    }
    if (box instanceof SequenceNode) {
      return box(box.find("/1"), box.find("/0"), kind);
    }
    if (!TransformReader.name(box).equals("property/bounding_box")) {
      throw unsupported(box, "the bounding box " + box.tag().orElse("") + " is not supported");
    }
    var intervals = box.at("/intervals").asMap();
    List<String> names =
        List.of(first.at("/inputs/0").asString(), first.at("/inputs/1").asString());
    if (!names.containsAll(intervals.keySet())) {
      throw damaged(box, "intervals for " + intervals.keySet() + ", expected " + names);
    }
    return box(
        Optional.ofNullable(intervals.get(names.get(0))),
        Optional.ofNullable(intervals.get(names.get(1))),
        kind);
  }

  private static Box box(Optional<Node> x, Optional<Node> y, Parameters.Kind kind) {
    double[] across = ends(x, kind);
    double[] up = ends(y, kind);
    return new Box(across[0], across[1], up[0], up[1]);
  }

  private static double[] ends(Optional<Node> interval, Parameters.Kind kind) {
    return interval
        .map(ends -> Parameters.vector(ends.resolve(), kind, 2))
        .orElse(new double[] {Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY});
  }
}
