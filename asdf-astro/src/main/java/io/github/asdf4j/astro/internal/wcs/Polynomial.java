package io.github.asdf4j.astro.internal.wcs;

import java.util.Arrays;

/** The sum of {@code coefficients[i][j] * x^i * y^j}. With one input, each row has one entry. */
final class Polynomial implements Transform {
  private final int inputs;
  private final double[][] rows;

  Polynomial(int inputs, double[][] coefficients) {
    this.inputs = inputs;
    rows = new double[coefficients.length][];
    for (int i = 0; i < rows.length; i++) {
      int length = coefficients[i].length;
      while (length > 1 && coefficients[i][length - 1] == 0) {
        length--;
      }
      rows[i] = Arrays.copyOf(coefficients[i], length);
    }
  }

  @Override
  public int inputs() {
    return inputs;
  }

  @Override
  public int outputs() {
    return 1;
  }

  @Override
  public double[][] apply(double[][] in, Run run) {
    double[] sum = run.column();
    double[] term = run.column();
    int length = run.length();
    evaluate(rows[rows.length - 1], in[inputs - 1], sum, length);
    for (int row = rows.length - 2; row >= 0; row--) {
      evaluate(rows[row], in[inputs - 1], term, length);
      multiplyAdd(sum, in[0], term, length);
    }
    return new double[][] {sum};
  }

  private static void evaluate(double[] coefficients, double[] y, double[] into, int length) {
    Arrays.fill(into, 0, length, coefficients[coefficients.length - 1]);
    for (int power = coefficients.length - 2; power >= 0; power--) {
      multiplyAdd(into, y, coefficients[power], length);
    }
  }

  private static void multiplyAdd(double[] sum, double[] factor, double term, int length) {
    for (int i = 0; i < length; i++) {
      sum[i] = sum[i] * factor[i] + term;
    }
  }

  private static void multiplyAdd(double[] sum, double[] factor, double[] term, int length) {
    for (int i = 0; i < length; i++) {
      sum[i] = sum[i] * factor[i] + term[i];
    }
  }
}
