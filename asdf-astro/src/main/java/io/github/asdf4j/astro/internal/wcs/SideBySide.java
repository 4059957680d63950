package io.github.asdf4j.astro.internal.wcs;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Transforms that share out the inputs in order, and whose outputs are joined. */
record SideBySide(List<Transform> parts, int inputs, int outputs) implements Transform {
  static Transform of(List<Transform> parts) {
    int inputs = 0;
    int outputs = 0;
    List<Linear> linear = new ArrayList<>();
    for (Transform part : parts) {
      inputs += part.inputs();
      outputs += part.outputs();
      if (part instanceof Linear matrix) {
        linear.add(matrix);
      }
    }
    return linear.size() == parts.size() && Math.max(inputs, outputs) <= TransformReader.MAX_AXES
        ? Linear.sideBySide(linear, inputs, outputs)
        : new SideBySide(parts, inputs, outputs);
  }

  @Override
  public double[][] apply(double[][] in, Run run) {
    double[][] out = new double[outputs][];
    int taken = 0;
    int given = 0;
    for (Transform part : parts) {
      double[][] result = part.apply(Arrays.copyOfRange(in, taken, taken + part.inputs()), run);
      System.arraycopy(result, 0, out, given, result.length);
      taken += part.inputs();
      given += result.length;
    }
    return out;
  }
}
