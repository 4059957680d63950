package io.github.asdf4j.convert.internal.image;

import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ScalarNode;
import io.github.asdf4j.Slice;
import io.github.asdf4j.convert.internal.loss.Losses;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.internal.tree.Edits;
import io.github.asdf4j.internal.tree.Pointers;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The tree of a cutout: the product as it was, with its arrays cut and its coordinates moved. */
public final class CutoutTree {
  private CutoutTree() {}

  public static Node of(Patch patch, Losses losses) {
    Product product = patch.product();
    if (!patch.isCutout() && isWholeFile(product)) {
      return product.root().node();
    }
    Node model = product.isModel() ? cutModel(patch) : loneImage(patch);
    Optional<Located> wcs = product.wcs();
    if (wcs.isPresent()) {
      String place = product.isModel() ? below(product, wcs.get().pointer()) : "/wcs";
      Optional<Node> shifted = ShiftedWcs.of(wcs.get().node(), patch.region());
      if (shifted.isPresent()) {
        model = model.with(place, shifted.get());
      } else {
        model = product.isModel() ? model.without(place) : model;
        losses.omit("the cutout has no world coordinates: they do not start from two pixel axes");
      }
    }
    Node tree = withSummary(model, patch);
    if (product.isModel() && !product.owner().pointer().isEmpty()) {
      Node rest = isWholeFile(product) ? product.root().node() : Node.of(Map.of());
      tree = rest.with(product.owner().pointer(), tree);
    }
    return tree.with("/cutout_origin", List.of(patch.region().x(), patch.region().y()));
  }

  private static boolean isWholeFile(Product product) {
    return product.isModel() && List.of("", "/roman").contains(product.owner().pointer());
  }

  private static Node cutModel(Patch patch) {
    Product product = patch.product();
    Edits model = new Edits(product.owner().node());
    for (Plane plane : product.planes()) {
      if (product.isAligned(plane)) {
        model.set(below(product, plane.pointer()), patch.region().of(plane.array()));
      } else if (patch.isCutout() && Product.isReferencePixels(plane)) {
        // The mission's schema requires these keys, and their pixels lie outside any cutout.
        model.set(below(product, plane.pointer()), emptied(plane.array()));
      }
    }
    return model.result();
  }

  private static Node loneImage(Patch patch) {
    Plane image = patch.science();
    Product product = patch.product();
    String key = "/" + Pointers.escape(image.name());
    String pointer = below(product, image.pointer());
    Node tree = Node.of(Map.of());
    return pointer.equals(key + "/value")
        ? tree.with("/data", product.owner().node().at(key).with("/value", image.array()))
        : tree.with("/data", image.array());
  }

  private static NdArray emptied(NdArray array) {
    Slice[] slices = new Slice[array.shape().length];
    Arrays.fill(slices, Slice.range(0, 0));
    return array.slice(slices);
  }

  /** The missions repeat some of the coordinates in {@code wcsinfo}. */
  private static Node withSummary(Node given, Patch patch) {
    Region region = patch.region();
    Node model = given;
    for (String key : List.of("x_ref", "crpix1", "y_ref", "crpix2")) {
      String pointer = "/meta/wcsinfo/" + key;
      if (model.find(pointer).orElse(null) instanceof ScalarNode scalar
          && scalar.value() instanceof Number number
          && !MetaCards.isUnknown(number)) {
        long start = key.equals("x_ref") || key.equals("crpix1") ? region.x() : region.y();
        model = model.with(pointer, number.doubleValue() - (double) start);
      }
    }
    if (model.find("/meta/wcsinfo/image_shape").isPresent()) {
      model = model.with("/meta/wcsinfo/image_shape", List.of(region.height(), region.width()));
    }
    if (model.find("/meta/wcsinfo/s_region").isPresent()) {
      model = model.with("/meta/wcsinfo/s_region", patch.sky().footprint(region).orElse("?"));
    }
    return model;
  }

  private static String below(Product product, String pointer) {
    return pointer.substring(product.owner().pointer().length());
  }
}
