package io.github.asdf4j.convert.internal.image;

import io.github.asdf4j.MappingNode;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Moves a gwcs to a cutout's first pixel. It need not be one that can be evaluated here. */
final class ShiftedWcs {
  private static final String FIRST = "/steps/0/transform";
  private static final String BOX = "/bounding_box";
  private static final String TRANSFORMS = "tag:stsci.edu:asdf/transform/";
  private static final List<String> INPUTS = List.of("x0", "x1");

  /** A quantity under these keys says nothing of the pipeline's inputs. */
  private static final Set<String> NOT_ABOUT_INPUTS =
      Set.of("frame", "bounding_box", "inverse", "phi", "theta", "psi", "angles", "crval");

  private final Node wcs;
  private final Node first;
  private final long[] start;
  private final long[] size;

  /** The file's own tags by name, so that new nodes have versions that its readers know. */
  private final Map<String, String> tags = new HashMap<>();

  private ShiftedWcs(Node wcs, Node first, Region region) {
    this.wcs = wcs;
    this.first = first;
    start = new long[] {region.x(), region.y()};
    size = new long[] {region.width(), region.height()};
    first.walk(
        (path, node) -> {
          node.tag()
              .filter(tag -> tag.startsWith(TRANSFORMS) && tag.contains("-"))
              .ifPresent(
                  tag -> tags.put(tag.substring(TRANSFORMS.length(), tag.lastIndexOf('-')), tag));
          return !node.isArray();
        });
  }

  /** Empty unless the pipeline starts from two axes. */
  static Optional<Node> of(Node wcs, Region region) {
    Optional<Node> first = wcs.find(FIRST).filter(MappingNode.class::isInstance);
    int axes =
        wcs.find(FIRST + "/inputs")
            .or(() -> wcs.find("/steps/0/frame/axes_order"))
            .or(() -> wcs.find("/steps/0/frame/axes_names"))
            .map(names -> names.asList().size())
            .orElse(2);
    if (first.isEmpty() || axes != 2) {
      return Optional.empty();
    }
    Node shifted = wcs.with(FIRST, new ShiftedWcs(wcs, first.get(), region).transform());
    return Optional.of(
        wcs.find("/pixel_shape").isPresent()
            ? shifted.with("/pixel_shape", List.of(region.width(), region.height()))
            : shifted);
  }

  private Node transform() {
    Optional<Node> box = first.find(BOX).filter(node -> !node.isNull());
    String reference = first.find("/crpix/value").isPresent() ? "/crpix/value" : "/crpix";
    if (first.tag().orElse("").contains("/fitswcs_imaging-")
        && first.find("/inverse").isEmpty()
        && first.at(reference).isArray()) {
      double[] crpix = first.at(reference).asArray().readDoubles();
      double[] moved = {crpix[0] - (double) start[0], crpix[1] - (double) start[1]};
      Node direct = first.with(reference, NdArray.of(moved, 2));
      return box.map(old -> direct.with(BOX, box(old, axisNames(old)))).orElse(direct);
    }
    Node shifts = node("concatenate", "forward", List.of(shift(0), shift(1)));
    Node composed =
        node("compose", "forward", List.of(shifts, box.isPresent() ? first.without(BOX) : first))
            .with("/inputs", INPUTS);
    Node named = first.find("/outputs").map(o -> composed.with("/outputs", o)).orElse(composed);
    return box.map(old -> named.with(BOX, box(old, INPUTS))).orElse(named);
  }

  /** To a pipeline with quantities, gwcs gives pixels in the unit of its first frame. */
  private Node shift(int axis) {
    Node offset = Node.of((double) start[axis]);
    Optional<Node> unit = wcs.find("/steps/0/frame/unit/" + axis);
    Optional<String> quantity = quantityTag();
    if (unit.isPresent() && quantity.isPresent()) {
      offset = Node.of(Map.of("value", offset)).with("/unit", unit.get()).withTag(quantity.get());
    }
    return node("shift", "offset", offset);
  }

  private Optional<String> quantityTag() {
    List<String> found = new ArrayList<>();
    wcs.at("/steps")
        .walk(
            (path, node) -> {
              if (NOT_ABOUT_INPUTS.contains(path.substring(path.lastIndexOf('/') + 1))) {
                return false;
              }
              node.tag().filter(tag -> tag.contains("/unit/quantity-")).ifPresent(found::add);
              return !node.isArray();
            });
    return found.stream().findFirst();
  }

  private Node node(String name, String key, Object value) {
    return Node.of(Map.of(key, value))
        .withTag(tags.getOrDefault(name, TRANSFORMS + name + "-1.2.0"));
  }

  /** What the cutout has of a box, in the box's own form. A bare list has the rows first. */
  private Node box(Node old, List<String> names) {
    if (!(old instanceof MappingNode)) {
      return Node.of(List.of(interval(old.at("/0"), 1), interval(old.at("/1"), 0)));
    }
    Map<String, Node> intervals = old.at("/intervals").asMap();
    Map<String, Object> moved = new HashMap<>();
    List<String> oldNames = axisNames(old);
    for (int axis = 0; axis < Math.min(2, oldNames.size()); axis++) {
      Node interval = intervals.get(oldNames.get(axis));
      if (interval != null) {
        moved.put(names.get(axis), interval(interval, axis));
      }
    }
    return old.with("/intervals", moved);
  }

  private List<String> axisNames(Node box) {
    return first
        .find("/inputs")
        .map(inputs -> inputs.asList().stream().map(Node::asString).toList())
        .orElseGet(
            () ->
                box instanceof MappingNode
                    ? new ArrayList<>(box.at("/intervals").asMap().keySet())
                    : INPUTS);
  }

  private List<Node> interval(Node old, int axis) {
    List<Node> ends = new ArrayList<>();
    for (Node end : old.asList()) {
      boolean isQuantity = end instanceof MappingNode;
      double moved = (isQuantity ? end.at("/value") : end).asDouble() - (double) start[axis];
      double clipped = Math.max(-0.5, Math.min((double) size[axis] - 0.5, moved));
      ends.add(isQuantity ? end.with("/value", clipped) : Node.of(clipped));
    }
    return ends;
  }
}
