package io.github.asdf4j.internal.tree;

import java.util.IdentityHashMap;

/** Counts the decoded bytes of all the inline arrays of one file. */
public final class InlineBudget {
  private final IdentityHashMap<TreeNode, Double> counted = new IdentityHashMap<>(2);
  private double used;

  /** Counts an array, once however often it is asked for, unless the sum would pass a limit. */
  public synchronized boolean admit(TreeNode array, double bytes, long limit) {
    double more = bytes - counted.getOrDefault(array, 0.0);
    if (more <= 0) {
      return true;
    } else if (used + more > (double) limit) {
      return false;
    }
    used += more;
    counted.put(array, bytes);
    return true;
  }
}
