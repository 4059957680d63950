package io.github.asdf4j.cli.image;

import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.astro.Wcs;
import io.github.asdf4j.cli.shell.Command;
import io.github.asdf4j.cli.shell.Commas;
import io.github.asdf4j.cli.shell.Console;
import io.github.asdf4j.cli.shell.Syntax.Argument;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.internal.text.Spelling;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Converts between pixels and the sky. */
public final class WcsCommand extends Command {
  private final Argument<String> name =
      syntax.parameter("FILE", "A file with a world coordinate system (WCS).");
  private final Argument<List<String>> points =
      syntax.parameters(
          "X,Y", false, "A pixel's column and row. 0,0 is the centre of the first pixel.");
  private final Argument<Boolean> inverse =
      syntax.flag("--inverse", "Take RA,DEC in degrees, and print 'x y'.");
  private final Argument<String> select =
      syntax.option(
          "--select", "POINTER", String.class, "Choose the WCS, if the file has several.");
  private final Argument<Boolean> unbounded =
      syntax.flag(
          "--unbounded",
          "Extrapolate beyond the bounding box, the area for which the WCS is valid.");
  private final Argument<Boolean> asStored =
      syntax.flag(
          "--native",
          "Take a number for each axis, as for a spectrum or a cube, and print values in the WCS's own frames and units.");
  private final Argument<Boolean> describe =
      syntax.flag("--describe", "Name the axes, their units and their frames.");

  public WcsCommand() {
    super("wcs", "Converts pixel positions to sky coordinates, or back.");
    syntax.describe(
        "It prints 'ra dec' in ICRS degrees for each pixel, or 'nan nan' outside the bounding box.");
    syntax.examples("wcs image.asdf 0,0 2043.5,2043.5", "wcs image.asdf --inverse 5.87,-71.99");
    syntax.allowNegativeParameters();
  }

  @Override
  protected void run(Console console) {
    refuseOption(name.get());
    List<double[]> pairs = points.get().stream().map(this::pair).toList();
    if (pairs.isEmpty() && !describe.get()) {
      throw new IllegalArgumentException("missing X,Y: give a point, or --describe");
    }
    Wcs wcs = read();
    if (describe.get()) {
      describe(console, "pixel", wcs.pixelAxes());
      describe(console, "world", wcs.worldAxes());
    }
    if (!pairs.isEmpty() && !asStored.get() && wcs.pixelAxes().size() != 2) {
      throw new IllegalArgumentException(
          "the WCS has " + wcs.pixelAxes().size() + " pixel axes, not 2; use --native");
    }
    Wcs free = wcs.unbounded();
    int outside = 0;
    for (double[] pair : pairs) {
      double[] result = apply(unbounded.get() ? free : wcs, pair);
      if (Double.isNaN(result[0])) {
        outside++;
        // Where a position lies beside the image is worth knowing.
        double[] beside = apply(free, pair);
        if (inverse.get()
            && !asStored.get()
            && isOutside(wcs, beside)
            && leadsBack(free, beside, pair)) {
          result = beside;
        }
      }
      console
          .out()
          .line(String.join(" ", Arrays.stream(result).mapToObj(Spelling::spell).toList()));
    }
    if (outside > 0) {
      console.out().flush();
      console.note(
          name.get() + ": outside the image: " + outside + " of " + pairs.size() + " points");
    }
  }

  private static void describe(Console console, String side, List<Wcs.Axis> axes) {
    for (int i = 0; i < axes.size(); i++) {
      Wcs.Axis axis = axes.get(i);
      String line =
          "%s %s: name '%s', unit '%s', type '%s', frame '%s'"
              .formatted(side, i, axis.name(), axis.unit(), axis.type(), axis.frame());
      console.out().line(line.replaceAll("\\p{Cc}", "?"));
    }
  }

  private double[] apply(Wcs wcs, double[] pair) {
    if (asStored.get()) {
      return inverse.get() ? wcs.fromWorld(pair) : wcs.toWorld(pair);
    }
    return inverse.get() ? wcs.toPixel(pair[0], pair[1]) : wcs.toSky(pair[0], pair[1]);
  }

  /** A fitted inverse fails away from its image, so its pixel must give the position again. */
  private static boolean leadsBack(Wcs wcs, double[] pixel, double[] position) {
    double[] back = wcs.toSky(pixel[0], pixel[1]);
    return distance(back, position) <= distance(back, wcs.toSky(pixel[0] + 0.1, pixel[1]));
  }

  /** In degrees, for positions that are near each other. */
  private static double distance(double[] a, double[] b) {
    return Math.hypot(
        Math.IEEEremainder(a[0] - b[0], 360) * Math.cos(Math.toRadians(a[1])), a[1] - b[1]);
  }

  private static boolean isOutside(Wcs wcs, double[] pixel) {
    return wcs.boundingBox()
        .filter(b -> pixel[0] < b[0] || pixel[0] > b[1] || pixel[1] < b[2] || pixel[1] > b[3])
        .isPresent();
  }

  private Wcs read() {
    try (AsdfFile file = open(name.get())) {
      Located at = locate(name.get(), file, select.orNull());
      Map<String, Wcs> found = Wcs.in(at.node());
      if (found.isEmpty()) {
        throw at.mismatch("there is no WCS here");
      }
      if (Set.copyOf(found.values()).size() > 1) {
        List<String> pointers = found.keySet().stream().map(p -> at.pointer() + p).toList();
        throw new IllegalArgumentException(
            "choose a WCS with --select: " + String.join(", ", pointers));
      }
      return found.values().iterator().next();
    }
  }

  private double[] pair(String text) {
    refuseOption(text);
    if (asStored.get()) {
      try {
        return Commas.items(List.of(text)).stream()
            .mapToDouble(item -> new BigDecimal(item).doubleValue())
            .toArray();
      } catch (NumberFormatException e) {
        throw new IllegalArgumentException(
            "expected numbers and commas, but found '" + text + "'", e);
      }
    }
    return inverse.get() ? Commas.skyPosition(text) : Commas.pixel(text);
  }

  private static void refuseOption(String word) {
    if (word.matches("-[-a-zA-Z].*")) {
      throw new IllegalArgumentException("there is no option '" + word + "'");
    }
  }
}
