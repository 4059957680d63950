package io.github.asdf4j.internal.tree;

import io.github.asdf4j.Node;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells world coordinates and transforms, whose arrays are parameters and not data. */
public final class WcsParts {
  private static final Pattern TAGS =
      Pattern.compile(
          "[:/](gwcs|wcs|fitswcs|transforms?|jwst_pipeline)/|/dkist/.*_(transform|model)");

  private WcsParts() {}

  public static boolean isPart(Node node) {
    return node.tag().filter(tag -> TAGS.matcher(tag).find()).isPresent();
  }

  /** The arrays of all the parts at or below a node. */
  public static Set<TreeNode> arraysIn(TreeNode root) {
    Set<TreeNode> inside = Collections.newSetFromMap(new IdentityHashMap<>());
    DistinctNodes.visit(
        root,
        (node, place) -> {
          if (isPart(node.node()) && !inside.contains(node)) {
            DistinctNodes.visit(
                node,
                (below, unused) -> {
                  inside.add(below);
                  return below;
                });
          }
          return node;
        });
    inside.removeIf(node -> !node.isArray());
    return inside;
  }
}
