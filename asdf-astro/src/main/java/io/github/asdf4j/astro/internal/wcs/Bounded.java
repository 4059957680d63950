package io.github.asdf4j.astro.internal.wcs;

/** A transform of two coordinates that gives NaN for inputs outside a box. */
record Bounded(Box box, Transform inside) implements Transform {
  @Override
  public int inputs() {
    return 2;
  }

  @Override
  public int outputs() {
    return 2;
  }

  @Override
  public double[][] apply(double[][] in, Run run) {
    double[][] kept = {run.column(), run.column()};
    for (int i = 0; i < run.length(); i++) {
      boolean holds = box.contains(in[0][i], in[1][i]);
      kept[0][i] = holds ? in[0][i] : Double.NaN;
      kept[1][i] = holds ? in[1][i] : Double.NaN;
    }
    return inside.apply(kept, run);
  }
}
