package io.github.asdf4j.internal.plugin;

import io.github.asdf4j.Datatype;

/** A codec with its settings, ready to write any number of blocks. */
public interface BlockEncoder {
  /** The label of the blocks; empty for no compression. */
  String label();

  /** Whether values may change. Such an encoder gets blocks as if it {@link #needsShape}. */
  default boolean isLossy() {
    return false;
  }

  /**
   * Whether each block must be exactly one array, in C order and little-endian. Views are then
   * written out separately.
   */
  default boolean needsShape() {
    return false;
  }

  /** Whether this suits an array that it was not chosen for by the array's own pointer. */
  default boolean suits(Datatype datatype, long[] shape) {
    return !isLossy() || datatype.kind().isFloat();
  }

  /** Writes the payload of one block, which is not empty. The bytes must not depend on threads. */
  void write(BlockWriter block);
}
