package io.github.asdf4j.convert.internal.image;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.NdArray;
import java.util.List;
import java.util.Locale;

/**
 * The whole of a product, or a cutout of it.
 *
 * @param sky the coordinates of the whole image
 * @param region the pixels that are taken, which reach past the image if they are padded
 * @param band the pixels that are in memory already
 */
public record Cutout(
    Product product, Sky sky, Region region, boolean isCutout, boolean isClipped, Band band) {
  private static final double MOST_PADDED_PIXELS = 1 << 30;
  private static final double FARTHEST = 1e15;

  public Cutout(Product product, Sky sky, Region region, boolean isCutout) {
    this(product, sky, region, isCutout, false, Band.NONE);
  }

  public static Cutout whole(Product product) {
    return whole(product, Sky.of(product));
  }

  public static Cutout whole(Product product, Sky sky) {
    Plane science = product.science();
    return new Cutout(product, sky, new Region(0, 0, science.width(), science.height()), false);
  }

  /** The same pixels of a product whose arrays are masked otherwise. */
  public Cutout with(Product masked) {
    return new Cutout(masked, sky, region, isCutout, isClipped, band);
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

  /** A rectangle about a position that is counted from this cutout's first pixel. */
  public Cutout aroundPixel(double x, double y, Extent size, boolean pad) {
    if (!Double.isFinite(x) || !Double.isFinite(y)) {
      throw new IllegalArgumentException("the pixel " + x + "," + y + " is not finite");
    }
    return around(x + (double) region.x(), y + (double) region.y(), size, pad, "pixel", x, y);
  }

  public Cutout aroundSky(double ra, double dec, Extent size, boolean pad) {
    if (!Double.isFinite(ra) || !(Math.abs(dec) <= 90)) {
      throw new IllegalArgumentException(
          ra + "," + dec + " is not a right ascension and a declination from -90 to 90 degrees");
    }
    requireSky();
    double[] pixel = sky.locate(ra, dec);
    return around(pixel[0], pixel[1], size, pad, "RA,Dec", ra, dec);
  }

  void requireSky() {
    if (!sky.isKnown()) {
      throw product.owner().mismatch("a sky position cannot be found: " + sky.whyUnknown());
    }
  }

  private Cutout around(
      double x, double y, Extent size, boolean pad, String kind, double first, double second) {
    if (size.onSky() && !sky.isKnown()) {
      throw product.owner().mismatch("a size on the sky cannot be used: " + sky.whyUnknown());
    }
    double[] scale = size.onSky() ? sky.scale(x, y) : new double[] {1, 1};
    double width = Math.min(FARTHEST, Math.max(1, Math.rint(size.width() / scale[0])));
    double height = Math.min(FARTHEST, Math.max(1, Math.rint(size.height() / scale[1])));
    Region wanted = new Region(start(x, width), start(y, height), (long) width, (long) height);
    Region inside = wanted.overlap(covered());
    if (!(Math.abs(x) + Math.abs(y) + width + height <= 4 * FARTHEST)
        || inside.width() < 1
        || inside.height() < 1) {
      throw outside("a cutout of size " + size + " at " + kind + " " + first + "," + second);
    } else if (pad && !inside.equals(wanted) && width * height > MOST_PADDED_PIXELS) {
      throw new IllegalArgumentException(
          "a padded cutout of size " + size + " has more than 2^30 pixels");
    }
    Region taken = pad ? wanted : wanted.overlap(region);
    return new Cutout(product, sky, taken, true, !taken.equals(wanted), Band.NONE);
  }

  private static long start(double centre, double side) {
    return (long) (Math.floor(centre + 0.5) - Math.floor(side / 2));
  }

  /** The region without its padding. */
  Region covered() {
    return region.overlap(new Region(0, 0, product.science().width(), product.science().height()));
  }

  Cutout from(Band held) {
    return new Cutout(product, sky, region, isCutout, isClipped, held);
  }

  private AsdfException outside(String cutout) {
    String pixels = String.format(Locale.ROOT, "%d x %d pixels", region.width(), region.height());
    String corners = sky.footprint(region).map(polygon -> ", " + polygon).orElse("");
    return product
        .owner()
        .mismatch(cutout + " lies outside the image, whose footprint is " + pixels + corners);
  }

  Plane cut(Plane plane) {
    if (!isCutout) {
      return plane;
    }
    Region covered = covered();
    NdArray pixels = band.cut(plane.array(), covered);
    return plane.with(
        covered.equals(region)
            ? pixels
            : new Padding(covered, region)
                .around(pixels, Flags.of(product.root(), plane.pointer(), pixels)));
  }
}
