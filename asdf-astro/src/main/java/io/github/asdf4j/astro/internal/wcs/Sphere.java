package io.github.asdf4j.astro.internal.wcs;

/** Conversions to and from a vector that points at the sky. Angles are in degrees. */
enum Sphere implements Transform {
  FROM_ANGLES(2, 3),
  /** Longitudes from -180 to 180. */
  TO_SIGNED_ANGLES(3, 2),
  /** Longitudes from 0 to 360. */
  TO_ANGLES(3, 2),
  /** From the gnomonic plane, which touches the pole. The vector is not of length 1. */
  FROM_PLANE(2, 3),
  TO_PLANE(3, 2),
  NORMALIZE(3, 3);

  private static final double RADIAN = 180 / Math.PI;

  private final int inputs;
  private final int outputs;

  Sphere(int inputs, int outputs) {
    this.inputs = inputs;
    this.outputs = outputs;
  }

  @Override
  public int inputs() {
    return inputs;
  }

  @Override
  public int outputs() {
    return outputs;
  }

  @Override
  public double[][] apply(double[][] in, Run run) {
    double[][] out = new double[outputs][];
    for (int i = 0; i < outputs; i++) {
      out[i] = run.column();
    }
    int length = run.length();
    switch (this) {
      case FROM_ANGLES -> fromAngles(in[0], in[1], out, length);
      case TO_SIGNED_ANGLES -> toAngles(in, out[0], out[1], 0, length);
      case TO_ANGLES -> toAngles(in, out[0], out[1], 360, length);
      case FROM_PLANE -> fromPlane(in[0], in[1], out, length);
      case TO_PLANE -> toPlane(in, out[0], out[1], length);
      case NORMALIZE -> normalize(in, out, length);
    }
    return out;
  }

  private static void fromAngles(double[] lon, double[] lat, double[][] vector, int length) {
    for (int i = 0; i < length; i++) {
      double longitude = Math.toRadians(lon[i]);
      double latitude = Math.toRadians(lat[i]);
      double cos = Math.cos(latitude);
      vector[0][i] = cos * Math.cos(longitude);
      vector[1][i] = cos * Math.sin(longitude);
      vector[2][i] = Math.sin(latitude);
    }
  }

  private static void toAngles(
      double[][] vector, double[] lon, double[] lat, double wrap, int length) {
    for (int i = 0; i < length; i++) {
      double x = vector[0][i];
      double y = vector[1][i];
      double across = Math.sqrt(x * x + y * y);
      double longitude = across == 0 ? 0 : Arctangent.of(y, x) * RADIAN;
      lon[i] = longitude < 0 ? longitude + wrap : longitude;
      lat[i] = Arctangent.of(vector[2][i], across) * RADIAN;
    }
  }

  private static void fromPlane(double[] x, double[] y, double[][] vector, int length) {
    for (int i = 0; i < length; i++) {
      vector[0][i] = -y[i];
      vector[1][i] = x[i];
      vector[2][i] = RADIAN;
    }
  }

  private static void toPlane(double[][] vector, double[] x, double[] y, int length) {
    for (int i = 0; i < length; i++) {
      // The far half of the sky would otherwise land on top of the near half.
      double scale = vector[2][i] > 0 ? RADIAN / vector[2][i] : Double.NaN;
      x[i] = vector[1][i] * scale;
      y[i] = -vector[0][i] * scale;
    }
  }

  private static void normalize(double[][] in, double[][] out, int length) {
    for (int i = 0; i < length; i++) {
      double scale = 1 / Math.sqrt(in[0][i] * in[0][i] + in[1][i] * in[1][i] + in[2][i] * in[2][i]);
      out[0][i] = in[0][i] * scale;
      out[1][i] = in[1][i] * scale;
      out[2][i] = in[2][i] * scale;
    }
  }
}
