package io.github.asdf4j.compression.spi;

import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a chunk is between two codecs: a C-order array, or after a compressor, a run whose length
 * has only an upper bound. Immutable.
 */
public final class ChunkFormat {
  private static final Pattern DTYPE =
      Pattern.compile("[<>|]([biufcmMSUV])([1-9][0-9]{0,9})(?:\\[[0-9A-Za-z]{1,16}])?");

  private final String dtype;
  private final int itemSize;
  private final int typeSize;
  private final long[] shape;
  private final boolean exact;
  private final long size;

  private ChunkFormat(String dtype, int itemSize, int typeSize, long[] shape, boolean exact) {
    this.dtype = dtype;
    this.itemSize = itemSize;
    this.typeSize = typeSize;
    this.shape = shape.clone();
    this.exact = exact;
    long bytes = itemSize;
    for (long length : shape) {
      if (length < 0 || (length > 0 && bytes > Long.MAX_VALUE / 2 / length)) {
        throw new IllegalArgumentException("no array has the shape " + Arrays.toString(shape));
      }
      bytes *= length;
    }
    this.size = bytes;
  }

  /**
   * An array.
   *
   * @param dtype a Zarr 2 type string, such as {@code <f4} or {@code |V12}
   * @throws IllegalArgumentException if there is no such type or shape
   */
  public static ChunkFormat of(String dtype, long... shape) {
    Matcher parts = DTYPE.matcher(dtype);
    long itemSize =
        parts.matches() ? Long.parseLong(parts.group(2)) * (parts.group(1).equals("U") ? 4 : 1) : 0;
    if (itemSize == 0 || itemSize > Integer.MAX_VALUE) {
      throw new IllegalArgumentException("'" + dtype + "' is not a type string such as <f4");
    }
    return new ChunkFormat(dtype, (int) itemSize, (int) itemSize, shape, true);
  }

  /** The same elements in another shape. */
  public ChunkFormat withShape(long... lengths) {
    return new ChunkFormat(dtype, itemSize, typeSize, lengths, exact);
  }

  /** The same chunk with another {@link #typeSize}. */
  public ChunkFormat withTypeSize(int width) {
    return new ChunkFormat(dtype, itemSize, width, shape, exact);
  }

  /** What a filter makes of this: a run of elements, whose count is exact if this size is. */
  public ChunkFormat flattened(ChunkFormat element, long count) {
    return new ChunkFormat(
        element.dtype, element.itemSize, element.itemSize, new long[] {count}, exact);
  }

  /** What a compressor makes of this: bytes, with room for a sixth more and 4 KiB. */
  public ChunkFormat compressed() {
    return atMost(size + size / 6 + 4096);
  }

  /** Bytes whose number has only a bound. */
  public static ChunkFormat atMost(long size) {
    return new ChunkFormat("|u1", 1, 1, new long[] {size}, false);
  }

  /** The element type as a Zarr 2 type string. */
  public String dtype() {
    return dtype;
  }

  /** The bytes in one element. */
  public int itemSize() {
    return itemSize;
  }

  /** The width to shuffle by: the item size, unless the data's source knew better. */
  public int typeSize() {
    return typeSize;
  }

  /** The shape, or its bound. */
  public long[] shape() {
    return shape.clone();
  }

  /** The number of bytes, or its bound. */
  public long size() {
    return size;
  }

  /** Whether the shape and size are exact, and not bounds. */
  public boolean isExact() {
    return exact;
  }
}
