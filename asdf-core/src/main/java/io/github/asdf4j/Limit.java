package io.github.asdf4j;

/** The bounds on what a file can make a reader do. See {@link ReadOptions#withLimit}. */
public enum Limit {
  /** Bytes of YAML in the tree. Default: 256 MiB. */
  TREE_BYTES(256L << 20),
  /** Levels of nesting in the tree, also through aliases. Default: 500. */
  NESTING(500),
  /** Nodes that aliases and merge keys may add to one walk of the tree. Default: 10 million. */
  ALIAS_EXPANSION(10_000_000),
  /** Decoded bytes of one inline array. Default: 256 MiB. */
  INLINE_BYTES(256L << 20),
  /** Bytes of one piece that a codec must hold in memory at once. Default: 1 GiB. */
  PIECE_BYTES(1L << 30),
  /** References followed to reach one node. Default: 100. */
  REFERENCE_CHAIN(100);

  final long defaultValue;

  Limit(long defaultValue) {
    this.defaultValue = defaultValue;
  }
}
