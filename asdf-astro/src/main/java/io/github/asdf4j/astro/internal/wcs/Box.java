package io.github.asdf4j.astro.internal.wcs;

/** A range of x and y that includes its edges. */
public record Box(double minX, double maxX, double minY, double maxY) {
  /** Holds every finite point. */
  public static final Box ALL =
      new Box(-Double.MAX_VALUE, Double.MAX_VALUE, -Double.MAX_VALUE, Double.MAX_VALUE);

  boolean contains(double x, double y) {
    return x >= minX && x <= maxX && y >= minY && y <= maxY;
  }
}
