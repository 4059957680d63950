package io.github.asdf4j.astro.internal.wcs;

import io.github.asdf4j.Node;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.internal.concurrent.Workers;
import io.github.asdf4j.internal.tree.TreeNode;
import java.util.function.Supplier;

/** Runs a WCS in either direction over any number of points. Needs no open file. */
public final class Evaluator {
  // A run's intermediate columns stay in the processor's cache.
  private static final int RUN = 256;
  private static final int TASK = 64 * RUN;

  private final Transform forward;
  private final Supplier<Transform> backward;
  private final Box box;
  private final Neighbourhood neighbourhood;
  private final int threads;

  private Evaluator(Transform forward, Supplier<Transform> backward, Box box, int threads) {
    this.forward = forward;
    this.backward = backward;
    this.box = box;
    this.threads = threads;
    neighbourhood = box.equals(Box.ALL) ? Neighbourhood.WHOLE_SKY : Neighbourhood.of(forward, box);
  }

  /** Reads a WCS. One without a usable inverse fails only when that is asked for. */
  public static Evaluator of(Node wcs) {
    Steps steps = Steps.of(wcs);
    return new Evaluator(
        steps.transform(false),
        deferRefusal(() -> new Bounded(steps.skyBox(), steps.transform(true))),
        steps.box(),
        TreeNode.of(wcs).document().options().threads());
  }

  /** Makes a value now. If it is not supported, says so whenever the value is asked for. */
  public static <T> Supplier<T> deferRefusal(Supplier<T> maker) {
    try {
      T value = maker.get();
      return () -> value;
    } catch (UnsupportedFeatureException refusal) {
      String message = String.valueOf(refusal.getMessage());
      return () -> {
        throw new UnsupportedFeatureException(message);
      };
    }
  }

  public static boolean isWcs(Node node) {
    return node.tag().orElse("").startsWith("tag:stsci.edu:gwcs/wcs-");
  }

  public Box box() {
    return box;
  }

  public Evaluator unbounded() {
    return new Evaluator(forward, backward, Box.ALL, threads);
  }

  /** Gives a new column for each of the two results. */
  public double[][] apply(boolean toSky, double[] first, double[] second) {
    if (first.length != second.length) {
      throw new IllegalArgumentException(
          "the coordinates differ in length: " + first.length + " and " + second.length);
    }
    Transform transform = toSky ? forward : backward.get();
    double[][] in = {first, second};
    double[][] out = new double[2][first.length];
    Workers.forEach(
        threads,
        (first.length + (long) TASK - 1) / TASK,
        task -> {
          int start = (int) (task * TASK);
          int length = Math.min(TASK, first.length - start);
          Run run = new Run(Math.min(RUN, length));
          for (int done = 0; done < length; done += RUN) {
            run.start(Math.min(RUN, length - done));
            applyRun(transform, toSky, in, out, start + done, run);
          }
        });
    return out;
  }

  private void applyRun(
      Transform transform, boolean toSky, double[][] in, double[][] out, int start, Run run) {
    double[][] given = {run.column(), run.column()};
    System.arraycopy(in[0], start, given[0], 0, run.length());
    System.arraycopy(in[1], start, given[1], 0, run.length());
    double[][] result = transform.apply(given, run);
    double[][] pixel = toSky ? given : result;
    for (int i = 0; i < run.length(); i++) {
      boolean valid =
          box.contains(pixel[0][i], pixel[1][i])
              && (toSky || neighbourhood.contains(given[0][i], given[1][i]));
      out[0][start + i] = valid ? result[0][i] : Double.NaN;
      out[1][start + i] = valid ? result[1][i] : Double.NaN;
    }
  }
}
