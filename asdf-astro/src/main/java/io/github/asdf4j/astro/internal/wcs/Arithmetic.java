package io.github.asdf4j.astro.internal.wcs;

import java.util.function.DoubleBinaryOperator;

/** Gives two transforms the same inputs, and combines their outputs pairwise. */
record Arithmetic(Transform left, DoubleBinaryOperator operator, Transform right)
    implements Transform {
  @Override
  public int inputs() {
    return left.inputs();
  }

  @Override
  public int outputs() {
    return left.outputs();
  }

  @Override
  public double[][] apply(double[][] in, Run run) {
    double[][] first = left.apply(in, run);
    double[][] second = right.apply(in, run);
    double[][] out = new double[first.length][];
    for (int axis = 0; axis < out.length; axis++) {
      out[axis] = run.column();
      for (int i = 0; i < run.length(); i++) {
        out[axis][i] = operator.applyAsDouble(first[axis][i], second[axis][i]);
      }
    }
    return out;
  }
}
