package io.github.asdf4j.convert.internal.image;

import io.github.asdf4j.AsdfException;
import java.util.List;
import java.util.Locale;

/**
 * The whole of a product, or a cutout of it.
 *
 * @param sky the coordinates of the whole image
 * @param region the pixels that are taken
 */
public record Cutout(Product product, Sky sky, Region region, boolean isCutout) {
  public static Cutout whole(Product product) {
    return whole(product, Sky.of(product));
  }

  public static Cutout whole(Product product, Sky sky) {
    Plane science = product.science();
    return new Cutout(product, sky, new Region(0, 0, science.width(), science.height()), false);
  }

  public Plane science() {
    return cut(product.science());
  }

  /** The science image first. A cutout has only the arrays that share its pixels. */
  public List<Plane> planes() {
    return isCutout
        ? product.planes().stream().filter(product::isAligned).map(this::cut).toList()
        : product.planes();
  }

  /** A square about a position that is counted from this patch's first pixel. */
  public Cutout aroundPixel(double x, double y, int size) {
    if (!Double.isFinite(x) || !Double.isFinite(y)) {
      throw new IllegalArgumentException("the pixel " + x + "," + y + " is not finite");
    }
    return around(x + (double) region.x(), y + (double) region.y(), size, "pixel", x, y);
  }

  public Cutout aroundSky(double ra, double dec, int size) {
    if (!Double.isFinite(ra) || !(Math.abs(dec) <= 90)) {
      throw new IllegalArgumentException(
          ra + "," + dec + " is not a right ascension and a declination from -90 to 90 degrees");
    } else if (!sky.isKnown()) {
      throw product.owner().mismatch("a sky position cannot be found: " + sky.whyUnknown());
    }
    double[] pixel = sky.locate(ra, dec);
    return around(pixel[0], pixel[1], size, "RA,Dec", ra, dec);
  }

  private Cutout around(double x, double y, int size, String kind, double first, double second) {
    if (size < 1) {
      throw new IllegalArgumentException("the size of a cutout must be 1 or more, not " + size);
    }
    int before = size / 2;
    double startX = Math.floor(x + 0.5) - before;
    double startY = Math.floor(y + 0.5) - before;
    double left = Math.max(startX, (double) region.x());
    double bottom = Math.max(startY, (double) region.y());
    double width = Math.min(startX + size, (double) (region.x() + region.width())) - left;
    double height = Math.min(startY + size, (double) (region.y() + region.height())) - bottom;
    if (!(width > 0 && height > 0)) {
      throw outside("a cutout of size " + size + " at " + kind + " " + first + "," + second);
    }
    return new Cutout(
        product, sky, new Region((long) left, (long) bottom, (long) width, (long) height), true);
  }

  private AsdfException outside(String cutout) {
    String pixels = String.format(Locale.ROOT, "%d x %d pixels", region.width(), region.height());
    String corners = sky.footprint(region).map(polygon -> ", " + polygon).orElse("");
    return product
        .owner()
        .mismatch(cutout + " lies outside the image, whose footprint is " + pixels + corners);
  }

  private Plane cut(Plane plane) {
    return isCutout ? plane.with(region.of(plane.array())) : plane;
  }
}
