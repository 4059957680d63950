package io.github.asdf4j.astro;

import io.github.asdf4j.MismatchException;
import io.github.asdf4j.Node;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.astro.internal.wcs.Box;
import io.github.asdf4j.astro.internal.wcs.Evaluator;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The world coordinates of an image, from a gwcs pipeline. Immutable, and usable after its file is
 * closed.
 *
 * <p>A pixel is (x, y), column and row, counted from 0 at the centre of the first pixel. The sky is
 * ICRS right ascension and declination in degrees. As in gwcs, both directions give NaN where the
 * pixel is outside the {@link #boundingBox}; {@link #unbounded} extrapolates instead.
 */
public final class Wcs {
  private final Supplier<Evaluator> evaluator;

  private Wcs(Supplier<Evaluator> evaluator) {
    this.evaluator = evaluator;
  }

  /**
   * Reads the WCS at a node.
   *
   * @throws MismatchException if the node is not a WCS
   * @throws UnsupportedFeatureException naming a transform, unit or frame that is not supported
   */
  public static Wcs of(Node node) {
    Evaluator evaluator = Evaluator.of(node);
    return new Wcs(() -> evaluator);
  }

  /** Each WCS in a tree, by pointer and in order. One that is not supported fails when used. */
  public static Map<String, Wcs> in(Node tree) {
    Map<String, Wcs> found = new LinkedHashMap<>();
    Map<Node, Wcs> read = new HashMap<>();
    tree.walk(
        (pointer, node) -> {
          if (!Evaluator.isWcs(node)) {
            return !node.isArray();
          }
          found.put(pointer, read.computeIfAbsent(node, Wcs::deferred));
          return false;
        });
    return Collections.unmodifiableMap(found);
  }

  /** Returns {@code {ra, dec}}. */
  public double[] toSky(double x, double y) {
    return only(toSky(new double[] {x}, new double[] {y}));
  }

  /** Returns {@code {ra[], dec[]}}, working on the threads that the file was opened with. */
  public double[][] toSky(double[] x, double[] y) {
    return evaluator.get().apply(true, x, y);
  }

  /**
   * Returns {@code {x, y}}. An inverse stored in the file is used as it is; it is often a fit, good
   * to a fraction of a pixel.
   *
   * @throws UnsupportedFeatureException if the pipeline has no inverse
   */
  public double[] toPixel(double ra, double dec) {
    return only(toPixel(new double[] {ra}, new double[] {dec}));
  }

  /** Returns {@code {x[], y[]}}, as {@link #toPixel(double, double)} would for each point. */
  public double[][] toPixel(double[] ra, double[] dec) {
    return evaluator.get().apply(false, ra, dec);
  }

  /** The pixels for which the WCS holds, edges included: {@code {minX, maxX, minY, maxY}}. */
  public Optional<double[]> boundingBox() {
    Box box = evaluator.get().box();
    return box.equals(Box.ALL)
        ? Optional.empty()
        : Optional.of(new double[] {box.minX(), box.maxX(), box.minY(), box.maxY()});
  }

  /** This WCS without its bounding box. Far from the image, a fitted inverse means nothing. */
  public Wcs unbounded() {
    Evaluator unbounded = evaluator.get().unbounded();
    return new Wcs(() -> unbounded);
  }

  private static Wcs deferred(Node node) {
    return new Wcs(Evaluator.deferRefusal(() -> Evaluator.of(node)));
  }

  private static double[] only(double[][] columns) {
    return new double[] {columns[0][0], columns[1][0]};
  }
}
