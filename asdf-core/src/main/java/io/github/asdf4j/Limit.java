package io.github.asdf4j;

/**
 * The bounds on what a file can make a reader do. See {@link ReadOptions#withLimit}. The heap is
 * {@link Runtime#maxMemory}.
 */
public enum Limit {
  /**
   * Bytes of YAML in the tree. Default: 1/64 of the heap, as nodes can take that many times their
   * text, up to 256 MiB.
   */
  TREE_BYTES(shareOfHeap(64, 256L << 20)),
  /** Levels of nesting in the tree, also through aliases. Default: 500. */
  NESTING(500),
  /** Nodes that aliases and merge keys may add to one walk of the tree. Default: 10 million. */
  ALIAS_EXPANSION(10_000_000),
  /** Decoded bytes of a file's inline arrays. Default: 1/4 of the heap, up to 256 MiB. */
  INLINE_BYTES(shareOfHeap(4, 256L << 20)),
  /**
   * Bytes of one piece that a codec must hold in memory at once. Default: half the heap, up to 1
   * GiB.
   */
  PIECE_BYTES(shareOfHeap(2, 1L << 30)),
  /** References followed to reach one node. Default: 100. */
  REFERENCE_CHAIN(100);

  final long defaultValue;

  Limit(long defaultValue) {
    this.defaultValue = defaultValue;
  }

  private static long shareOfHeap(int parts, long most) {
    return Math.min(most, Runtime.getRuntime().maxMemory() / parts);
  }
}
