package io.github.asdf4j.astro.internal.wcs;

/** A function of some coordinates, applied to a run of points at a time. Immutable. */
interface Transform {
  int inputs();

  int outputs();

  /** Takes and gives one column for each coordinate. Never writes to an input; may return one. */
  double[][] apply(double[][] in, Run run);
}
