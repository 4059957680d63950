package io.github.asdf4j;

/** Where a written array keeps its values. */
public enum ArrayStorage {
  /** In a block of the file. */
  INTERNAL,
  /** As lists in the tree. An array without axes stays in a block, unless it is a record. */
  INLINE,
  /** In files beside the main one: {@code name0000.asdf}, {@code name0001.asdf} and so on. */
  EXTERNAL,
  /** In an uncompressed last block that can grow by rows; see {@link Asdf#append}. One per file. */
  STREAMED,
  /**
   * As an asdf-zarr array, with one block for each chunk. An array that Zarr cannot hold, such as
   * one with a mask, is stored as {@link #INTERNAL}.
   */
  ZARR
}
