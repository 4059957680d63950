package io.github.asdf4j.astro.internal.rows;

/** A source of a scan whose types may come from its values, as in CSV. */
public interface Inferring {
  /** Whether they do. A column may then have integers in one source and floats in another. */
  boolean infersTypes();
}
