package io.github.asdf4j.compression.spi;

import io.github.asdf4j.compression.internal.common.Elements;

/**
 * What a chunk is between two codecs: a C-order array, or after a compressor, a run whose length
 * has only an upper bound. Immutable.
 */
public sealed interface ChunkFormat permits Elements {
  /**
   * An array.
   *
   * @param dtype a Zarr 2 type string, such as {@code <f4} or {@code |V12}
   * @throws IllegalArgumentException if there is no such type or shape
   */
  static ChunkFormat of(String dtype, long... shape) {
    return Elements.parse(dtype, shape);
  }

  /** Bytes whose number has only a bound. */
  static ChunkFormat atMost(long size) {
    return new Elements("|u1", 1, 1, new long[] {size}, false);
  }

  /** The same elements in another shape. */
  ChunkFormat withShape(long... lengths);

  /** What a filter makes of this: a run of elements, whose count is exact if this size is. */
  default ChunkFormat flattened(ChunkFormat element, long count) {
    int width = element.itemSize();
    return new Elements(element.dtype(), width, width, new long[] {count}, isExact());
  }

  /** What a compressor makes of this: bytes, with room for a sixth more and 4 KiB. */
  default ChunkFormat compressed() {
    return atMost(size() + size() / 6 + 4096);
  }

  /** The element type as a Zarr 2 type string. */
  String dtype();

  /** The bytes in one element. */
  int itemSize();

  /** The shape, or its bound. */
  long[] shape();

  /** The number of bytes, or its bound. */
  long size();

  /** Whether the shape and size are exact, and not bounds. */
  boolean isExact();
}
