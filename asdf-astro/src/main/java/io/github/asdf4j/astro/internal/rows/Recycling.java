package io.github.asdf4j.astro.internal.rows;

/** The iterator of a scan, for a caller that keeps no batch. */
public interface Recycling {
  /** Lets later batches overwrite the one that was returned last. */
  void recycle();
}
