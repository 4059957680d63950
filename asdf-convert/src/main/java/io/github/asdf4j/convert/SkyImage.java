package io.github.asdf4j.convert;

import io.github.asdf4j.MismatchException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.convert.internal.format.HoldsImage;
import io.github.asdf4j.convert.internal.image.Angles;
import io.github.asdf4j.convert.internal.image.Cutout;
import io.github.asdf4j.convert.internal.image.Extent;
import io.github.asdf4j.convert.internal.image.FlagMask;
import io.github.asdf4j.convert.internal.image.Picture;
import io.github.asdf4j.convert.internal.image.Product;
import io.github.asdf4j.convert.internal.registry.Formats;
import io.github.asdf4j.convert.internal.table.ExportSettings;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.internal.tree.TreeNode;
import java.nio.file.Path;
import java.util.List;

/**
 * A science image with its sibling arrays, metadata and world coordinates, or a cutout of one.
 *
 * <p>It is immutable and serves many threads while its file is open. Nothing is decoded until it is
 * read or {@linkplain Export#write(SkyImage, java.nio.file.Path) written}, and then only the pieces
 * that a cutout touches.
 */
public final class SkyImage {
  private final Cutout cutout;

  private final Located selected;

  private final boolean pad;

  private SkyImage(Cutout cutout, Located selected, boolean pad) {
    this.pad = pad;
    this.selected = selected;
    this.cutout = cutout;
  }

  /**
   * The Roman or JWST product in a tree, or else its only image.
   *
   * @throws MismatchException if there is no image, or no telling which is meant
   */
  public static SkyImage of(Node tree) {
    return of(tree, "");
  }

  /** The image or product at a JSON Pointer, with the world coordinates that lie beside it. */
  public static SkyImage of(Node tree, String pointer) {
    Located root = new Located(TreeNode.of(tree).document().name(), "", tree);
    return new SkyImage(Cutout.whole(Product.of(root, pointer)), root.at(pointer), false);
  }

  /**
   * This image, whose cutouts keep their size at the edges. Their padding is NaN, the flag {@code
   * DO_NOT_USE} in a quality array, and masked in other integers.
   */
  public SkyImage padded() {
    return new SkyImage(cutout, selected, true);
  }

  /**
   * A square that starts {@code size / 2} pixels before a column and row of this image, counted
   * from 0. It is clipped at the edges.
   *
   * @throws MismatchException if it lies wholly outside; the message gives the footprint
   */
  public SkyImage aroundPixel(long x, long y, int size) {
    return aroundPixel(x, y, Integer.toString(size));
  }

  /** The same with a size such as {@code 64x32}, {@code 10arcsec} or {@code 2x1arcmin}. */
  public SkyImage aroundPixel(long x, long y, String size) {
    return with(cutout.aroundPixel((double) x, (double) y, Extent.parse(size), pad));
  }

  /** As {@link #aroundPixel}, about the pixel nearest to a position in ICRS degrees. */
  public SkyImage aroundSky(double ra, double dec, int size) {
    return aroundSky(ra, dec, Integer.toString(size));
  }

  /** The same with a size such as {@code 64x32}, {@code 10arcsec} or {@code 2x1arcmin}. */
  public SkyImage aroundSky(double ra, double dec, String size) {
    return with(cutout.aroundSky(ra, dec, Extent.parse(size), pad));
  }

  /** The same about a position such as {@code 270,66} or {@code 18:00:00 +66:00:00}. */
  public SkyImage aroundSky(String position, String size) {
    double[] at = Angles.position(position);
    return aroundSky(at[0], at[1], size);
  }

  /**
   * This image with the pixels that have any of some quality flags, such as {@code SATURATED},
   * masked in its science array, errors and variances. Names are in any letter case.
   *
   * @throws IllegalArgumentException if a name is unknown; the message lists the known ones
   * @throws MismatchException if there is no quality array, or no telling what its bits mean
   */
  public SkyImage maskFlags(String... names) {
    return with(cutout.with(FlagMask.apply(cutout.product(), List.of(names))));
  }

  /** The science array, whose last two axes are rows and columns. */
  public NdArray pixels() {
    return cutout.science().array();
  }

  /** The column of the file's image at which this one starts. */
  public long firstColumn() {
    return cutout.region().x();
  }

  /** The row of the file's image at which this one starts. */
  public long firstRow() {
    return cutout.region().y();
  }

  SkyImage with(Cutout other) {
    return new SkyImage(other, selected, pad);
  }

  boolean isPadded() {
    return pad;
  }

  Cutout cutout() {
    return cutout;
  }

  void write(Path target, ExportSettings settings, Picture picture) {
    Formats.of(HoldsImage.class, target).export(cutout, selected, target, settings, picture);
  }
}
