package io.github.asdf4j.convert.internal.fits;

import io.github.asdf4j.NdArray;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.convert.internal.format.Conversion;
import io.github.asdf4j.convert.internal.format.HoldsImage;
import io.github.asdf4j.convert.internal.format.HoldsTable;
import io.github.asdf4j.convert.internal.format.TableOutput;
import io.github.asdf4j.convert.internal.image.Cutout;
import io.github.asdf4j.convert.internal.image.Picture;
import io.github.asdf4j.convert.internal.image.Plane;
import io.github.asdf4j.convert.internal.image.Product;
import io.github.asdf4j.convert.internal.image.Sky;
import io.github.asdf4j.convert.internal.table.ExportSettings;
import io.github.asdf4j.convert.internal.table.TableFormat;
import io.github.asdf4j.convert.internal.tree.Located;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** FITS output: image extensions for an image product, and otherwise one table. */
public final class FitsOutput implements HoldsTable, HoldsImage {
  @Override
  public List<String> extensions() {
    return List.of(".fits");
  }

  @Override
  public List<String> write(Conversion conversion) {
    Optional<Product> product = images(conversion);
    if (product.isEmpty()) {
      refuseAmongImages(conversion);
      return TableOutput.export(conversion, table());
    }
    return writeImage(
        viewed(product.get(), conversion),
        conversion.target(),
        conversion.settings(),
        conversion.picture());
  }

  @Override
  public TableFormat table() {
    return new FitsTable();
  }

  @Override
  public List<String> writeImage(
      Cutout cutout, Path target, ExportSettings settings, Picture picture) {
    FitsImages.write(cutout, target, settings);
    Product product = cutout.product();
    List<String> written = new ArrayList<>();
    product
        .meta()
        .filter(
            meta ->
                !Located.children(meta).stream().allMatch(entry -> Product.isWcs(entry.getValue())))
        .ifPresent(meta -> written.add(product.owner().pointer() + "/meta"));
    product.root().node().find("/headers").ifPresent(headers -> written.add("/headers"));
    settings.losses().omit("all but the main keywords of", written);
    product.wcs().ifPresent(wcs -> written.add(wcs.pointer()));
    cutout.planes().forEach(plane -> written.add(product.pointerOf(plane)));
    return written;
  }

  /**
   * A table that is empty, or that belongs to a mission's product, does not stand for its images.
   */
  private static void refuseAmongImages(Conversion conversion) {
    Located at = conversion.selected().get(0);
    if (conversion.selected().size() > 1) {
      return;
    }
    Map<String, Table> tables = Table.in(at.node());
    List<String> images =
        Product.imagesBelow(at).stream()
            .filter(
                image ->
                    tables.keySet().stream()
                        .noneMatch(table -> (image + "/").startsWith(at.pointer() + table + "/")))
            .toList();
    if (images.size() > 1
        && !tables.isEmpty()
        && (conversion.input().root().node().find("/meta/telescope").isPresent()
            || tables.values().stream().allMatch(table -> table.rows() == 0))) {
      throw Conversion.ambiguous(at, "images", images);
    }
  }

  private static Optional<Product> images(Conversion conversion) {
    List<Product> products = new ArrayList<>();
    for (Located at : conversion.selected()) {
      Optional<Product> product = Product.find(conversion.input().root(), at.pointer());
      if (product.isEmpty()) {
        return product;
      }
      products.add(product.get());
    }
    Product first = products.get(0);
    boolean isMission =
        first.wcs().isPresent()
            || first.meta().flatMap(meta -> meta.find("/model_type")).isPresent()
            || first.owner().pointer().equals("/roman");
    if (products.size() == 1) {
      return isMission || !meansTable(first, conversion) ? Optional.of(first) : Optional.empty();
    }
    // Several arrays are the columns of a table, unless they are parts of one product.
    String owner = first.owner().pointer();
    return isMission && products.stream().allMatch(one -> one.owner().pointer().equals(owner))
        ? Optional.of(first.with(products.stream().flatMap(one -> one.planes().stream()).toList()))
        : Optional.empty();
  }

  /** Whether the selection holds a table, or its image is a column of one. */
  private static boolean meansTable(Product product, Conversion conversion) {
    String selected = conversion.selected().get(0).pointer() + "/";
    String image = product.science().pointer();
    return !conversion.isOfLoneImage()
        && Table.in(product.root().node()).keySet().stream()
            .anyMatch(
                table ->
                    (table + "/").startsWith(selected)
                        || (!table.isEmpty() && image.startsWith(table + "/")));
  }

  private static Cutout viewed(Product product, Conversion conversion) {
    String slice = conversion.view().slice();
    List<Plane> planes = new ArrayList<>();
    for (Plane plane : product.planes()) {
      if (slice == null
          || (product.isAligned(plane)
              && Arrays.equals(plane.array().shape(), product.science().array().shape()))) {
        Located at = product.root().at(plane.pointer());
        NdArray array = conversion.view().of(at);
        if (array.shape().length == 0) {
          throw at.mismatch("the slice leaves one value, and a FITS image needs an axis");
        }
        planes.add(plane.with(array));
      }
    }
    Product viewed = product.with(planes);
    return slice == null ? Cutout.whole(viewed) : Cutout.whole(viewed, Sky.of(product, slice));
  }
}
