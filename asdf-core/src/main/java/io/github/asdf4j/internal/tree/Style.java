package io.github.asdf4j.internal.tree;

/** How a scalar is written. */
enum Style {
  PLAIN,
  SINGLE_QUOTED,
  DOUBLE_QUOTED,
  /** Literal or folded. */
  BLOCK
}
