package io.github.asdf4j.convert.internal.values;

import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.internal.array.StridedArray;

/** Checks blocks that are only copied, and so would not be checked by reading. */
public final class Checksums {
  private Checksums() {}

  /** Checks the blocks of the arrays at and below a node. */
  public static void verify(Located root) {
    for (Located at : root.arrays()) {
      ((StridedArray) at.node().asArray()).verify();
    }
  }
}
