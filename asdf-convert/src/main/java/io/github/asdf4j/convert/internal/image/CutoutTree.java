package io.github.asdf4j.convert.internal.image;

import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.Slice;
import io.github.asdf4j.convert.internal.loss.Losses;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.internal.array.AxisRange;
import io.github.asdf4j.internal.tree.Edits;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tree of a cutout: the product as it was, with its arrays cut and its coordinates moved. */
public final class CutoutTree {
  private CutoutTree() {}

  public static Node of(Cutout cutout, Losses losses) {
    Product product = cutout.product();
    if (!cutout.isCutout() && isWholeFile(product) && !product.science().array().hasMask()) {
      return product.root().node();
    }
    Node tree = product.isModel() ? cutModel(cutout, losses) : loneImage(cutout, losses);
    if (product.isModel() && !product.owner().pointer().isEmpty()) {
      Node rest = isWholeFile(product) ? product.root().node() : Node.of(Map.of());
      tree = rest.with(product.owner().pointer(), tree);
    }
    return tree.with("/cutout_origin", List.of(cutout.region().x(), cutout.region().y()));
  }

  /** The pointers of what the tree holds of its source. */
  public static List<String> sources(Product product) {
    if (product.isModel()) {
      return List.of(isWholeFile(product) ? "" : product.owner().pointer());
    }
    return Stream.concat(
            Stream.of(product.pointerOf(product.science())),
            product.wcs().map(Located::pointer).stream())
        .toList();
  }

  private static Node moved(Node tree, Set<String> cut, Cutout cutout, Losses losses) {
    return MovedCoordinates.ofRanges(
        new Located(cutout.product().root().file(), "", tree),
        array -> {
          long[] shape = array.node().asArray().shape();
          return cut.contains(array.pointer())
              ? cutout.region().axes(shape)
              : AxisRange.lastFirst("", shape);
        },
        losses);
  }

  private static boolean isWholeFile(Product product) {
    return product.isModel() && List.of("", "/roman").contains(product.owner().pointer());
  }

  private static Node cutModel(Cutout cutout, Losses losses) {
    Product product = cutout.product();
    Set<String> cut =
        product.planes().stream()
            .filter(product::isAligned)
            .map(plane -> below(product, plane.pointer()))
            .collect(Collectors.toSet());
    Edits model = new Edits(moved(product.owner().node(), cut, cutout, losses));
    for (Plane plane : product.planes()) {
      if (product.isAligned(plane)) {
        model.set(below(product, plane.pointer()), cutout.cut(plane).array());
      } else if (cutout.isCutout() && Product.isReferencePixels(plane)) {
        // The mission's schema requires these keys, and their pixels lie outside any cutout.
        model.set(below(product, plane.pointer()), emptied(plane.array()));
        losses.omit("left out the reference pixels, which lie outside any cutout");
      }
    }
    return model.result();
  }

  private static Node loneImage(Cutout cutout, Losses losses) {
    Product product = cutout.product();
    Plane image = product.science();
    String holder = product.pointerOf(image);
    String values = "/data" + image.pointer().substring(holder.length());
    Node bare = Node.of(Map.of("data", product.root().node().at(holder)));
    Node tree = product.wcs().map(wcs -> bare.with("/wcs", wcs.node())).orElse(bare);
    return moved(tree, Set.of(values), cutout, losses).with(values, cutout.science().array());
  }

  private static NdArray emptied(NdArray array) {
    Slice[] slices = new Slice[array.shape().length];
    Arrays.fill(slices, Slice.range(0, 0));
    return array.slice(slices);
  }

  private static String below(Product product, String pointer) {
    return pointer.substring(product.owner().pointer().length());
  }
}
