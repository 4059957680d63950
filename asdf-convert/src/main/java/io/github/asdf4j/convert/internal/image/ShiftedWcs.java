package io.github.asdf4j.convert.internal.image;

import io.github.asdf4j.MappingNode;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.internal.array.AxisRange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Moves a gwcs to the pixels of a slice or cutout. It need not be one that can be evaluated here.
 */
final class ShiftedWcs {
  private static final String FIRST = "/steps/0/transform";
  private static final String BOX = "/bounding_box";
  private static final String TRANSFORMS = "tag:stsci.edu:asdf/transform/";

  /** A quantity under these keys says nothing of the pipeline's inputs. */
  private static final Set<String> NOT_ABOUT_INPUTS =
      Set.of("frame", "bounding_box", "inverse", "phi", "theta", "psi", "angles", "crval");

  private final Node wcs;
  private final Node first;
  private final List<AxisRange> axes;
  private final List<String> inputs;

  /** The file's own tags by name, so that new nodes have versions that its readers know. */
  private final Map<String, String> tags = new HashMap<>();

  private ShiftedWcs(Node wcs, Node first, List<AxisRange> axes) {
    this.wcs = wcs;
    this.first = first;
    this.axes = axes;
    inputs = IntStream.range(0, axes.size()).mapToObj(axis -> "x" + axis).toList();
    first.walk(
        (path, node) -> {
          node.tag()
              .filter(tag -> tag.startsWith(TRANSFORMS) && tag.contains("-"))
              .ifPresent(
                  tag -> tags.put(tag.substring(TRANSFORMS.length(), tag.lastIndexOf('-')), tag));
          return !node.isArray();
        });
  }

  /** The number of pixel axes that a WCS starts from. */
  static int axes(Node wcs) {
    return wcs.find(FIRST + "/inputs")
        .or(() -> wcs.find("/steps/0/frame/axes_order"))
        .or(() -> wcs.find("/steps/0/frame/axes_names"))
        .map(names -> names.asList().size())
        .orElse(2);
  }

  /** Takes a range for each of its axes. Empty if one is dropped, or the form is not known. */
  static Optional<Node> of(Node wcs, List<AxisRange> axes) {
    Optional<Node> first = wcs.find(FIRST).filter(MappingNode.class::isInstance);
    if (first.isEmpty()
        || axes.isEmpty()
        || axes.stream().anyMatch(AxisRange::dropped)
        || (wcs.find(FIRST + BOX).orElse(null) instanceof MappingNode box
            && box.find("/intervals").isEmpty())) {
      return Optional.empty();
    }
    Node shifted = wcs.with(FIRST, new ShiftedWcs(wcs, first.get(), axes).transform());
    return Optional.of(
        wcs.find("/pixel_shape").isPresent()
            ? shifted.with("/pixel_shape", axes.stream().map(AxisRange::count).toList())
            : shifted);
  }

  private Node transform() {
    Optional<Node> box = first.find(BOX).filter(node -> !node.isNull());
    String reference = first.find("/crpix/value").isPresent() ? "/crpix/value" : "/crpix";
    if (first.tag().orElse("").contains("/fitswcs_imaging-")
        && axes.stream().allMatch(axis -> axis.step() == 1)
        && first.find("/inverse").isEmpty()
        && first.at(reference).isArray()) {
      double[] crpix = first.at(reference).asArray().readDoubles();
      double[] moved = {axes.get(0).moved(crpix[0]), axes.get(1).moved(crpix[1])};
      Node direct = first.with(reference, NdArray.of(moved, 2));
      return box.map(old -> direct.with(BOX, box(old, axisNames(old)))).orElse(direct);
    }
    Node shifts =
        IntStream.range(0, axes.size())
            .mapToObj(this::toSource)
            .reduce((left, right) -> node("concatenate", "forward", List.of(left, right)))
            .orElseThrow();
    Node composed =
        node("compose", "forward", List.of(shifts, box.isPresent() ? first.without(BOX) : first))
            .with("/inputs", inputs);
    Node named = first.find("/outputs").map(o -> composed.with("/outputs", o)).orElse(composed);
    return box.map(old -> named.with(BOX, box(old, inputs))).orElse(named);
  }

  private Node toSource(int axis) {
    double step = (double) axes.get(axis).step();
    return step == 1
        ? shift(axis)
        : node("compose", "forward", List.of(node("scale", "factor", step), shift(axis)));
  }

  /** To a pipeline with quantities, gwcs gives pixels in the unit of its first frame. */
  private Node shift(int axis) {
    Node offset = Node.of((double) axes.get(axis).start());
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
      int last = axes.size() - 1;
      return Node.of(
          last == 0
              ? interval(old, 0)
              : IntStream.rangeClosed(0, last)
                  .mapToObj(i -> interval(old.at("/" + i), last - i))
                  .toList());
    }
    Map<String, Node> intervals = old.at("/intervals").asMap();
    Map<String, Object> moved = new HashMap<>();
    List<String> oldNames = axisNames(old);
    for (int axis = 0; axis < Math.min(axes.size(), oldNames.size()); axis++) {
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
                    : inputs);
  }

  private List<Node> interval(Node old, int axis) {
    List<Node> ends = new ArrayList<>();
    for (Node end : old.asList()) {
      boolean isQuantity = end instanceof MappingNode;
      double moved = axes.get(axis).moved((isQuantity ? end.at("/value") : end).asDouble());
      double clipped = Math.max(-0.5, Math.min((double) axes.get(axis).count() - 0.5, moved));
      ends.add(
          axes.get(axis).step() < 0 ? 0 : ends.size(),
          isQuantity ? end.with("/value", clipped) : Node.of(clipped));
    }
    return ends;
  }
}
