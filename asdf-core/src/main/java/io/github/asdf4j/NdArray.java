package io.github.asdf4j;

import io.github.asdf4j.internal.array.JavaArrays;
import io.github.asdf4j.internal.array.StridedArray;
import java.nio.ByteBuffer;
import java.util.Optional;

/**
 * An N-dimensional array, wherever it is stored. Immutable, and safe for many threads.
 *
 * <p>Views cost nothing. Methods named {@code read...} decode, in parallel, only the pieces that
 * they touch. They give elements flat and in C order, and either widen without loss or throw a
 * {@link MismatchException}: {@code uint8} reads as shorts, ints, longs, floats or doubles, but
 * {@code int64} only as longs. A read with a {@code start} fills the caller's array from that flat
 * index, and so works at any size; so does a {@link #cursor}.
 *
 * <p>An array that {@linkplain #hasMask has a mask} refuses to be read until the caller has chosen
 * {@link #filled} or {@link #unmasked}.
 */
public sealed interface NdArray permits StridedArray {
  /** Makes the elements of an array on demand. */
  interface Producer {
    /**
     * Fills a little-endian buffer with whole elements, from a flat index on. Calls come one at a
     * time, on any thread. Writing an array asks for its elements once, in order.
     */
    void fill(long start, ByteBuffer into);
  }

  /** Views Java values as {@code int8}, without a copy. With no shape there is one axis. */
  static NdArray of(byte[] values, long... shape) {
    return JavaArrays.of(
        Datatype.Kind.INT8, values.length, shape, (at, n, into) -> into.put(values, at, n));
  }

  /** Views Java values as {@code int16}, without a copy. With no shape there is one axis. */
  static NdArray of(short[] values, long... shape) {
    return JavaArrays.of(
        Datatype.Kind.INT16,
        values.length,
        shape,
        (at, n, into) -> into.asShortBuffer().put(values, at, n));
  }

  /** Views Java values as {@code int32}, without a copy. With no shape there is one axis. */
  static NdArray of(int[] values, long... shape) {
    return JavaArrays.of(
        Datatype.Kind.INT32,
        values.length,
        shape,
        (at, n, into) -> into.asIntBuffer().put(values, at, n));
  }

  /** Views Java values as {@code int64}, without a copy. With no shape there is one axis. */
  static NdArray of(long[] values, long... shape) {
    return JavaArrays.of(
        Datatype.Kind.INT64,
        values.length,
        shape,
        (at, n, into) -> into.asLongBuffer().put(values, at, n));
  }

  /** Views Java values as {@code float32}, without a copy. With no shape there is one axis. */
  static NdArray of(float[] values, long... shape) {
    return JavaArrays.of(
        Datatype.Kind.FLOAT32,
        values.length,
        shape,
        (at, n, into) -> into.asFloatBuffer().put(values, at, n));
  }

  /** Views Java values as {@code float64}, without a copy. With no shape there is one axis. */
  static NdArray of(double[] values, long... shape) {
    return JavaArrays.of(
        Datatype.Kind.FLOAT64,
        values.length,
        shape,
        (at, n, into) -> into.asDoubleBuffer().put(values, at, n));
  }

  /** Views Java values as {@code bool8}, without a copy. With no shape there is one axis. */
  static NdArray of(boolean[] values, long... shape) {
    return JavaArrays.ofBooleans(values, shape);
  }

  /** Copies strings into {@code ucs4} as wide as the longest. With no shape there is one axis. */
  static NdArray of(String[] values, long... shape) {
    return JavaArrays.ofStrings(values, shape);
  }

  /**
   * Views the remaining bytes of a buffer as any datatype, without a copy. They are little-endian
   * whatever the buffer's order says, with records packed. With no shape there is one element.
   */
  static NdArray of(Datatype datatype, ByteBuffer bytes, long... shape) {
    return JavaArrays.ofBuffer(datatype, bytes, shape);
  }

  /** An array of any size, whose elements are made while it is read or written. */
  static NdArray produced(Datatype datatype, long[] shape, Producer producer) {
    return JavaArrays.produced(datatype, shape, producer);
  }

  /** The length of each axis; empty for a single value. */
  long[] shape();

  /** The number of elements. */
  long size();

  /** The type of the elements. */
  Datatype datatype();

  /** The block that holds the data, in this file or an external one; empty for other storage. */
  Optional<Block> block();

  /**
   * A view by NumPy's notation, such as {@code "10:20, ::-1, 3"} or {@code "..., 0"}.
   *
   * @throws IllegalArgumentException if the text is not a slice
   * @throws MismatchException if it names an index or axis that the array lacks
   */
  NdArray slice(String slices);

  /** A view with one choice for each leading axis. */
  NdArray slice(Slice... slices);

  /** A view of one field of a record array. The field's own shape adds axes at the end. */
  NdArray field(String name);

  /** A view of unsigned integers as signed ones with the same bits; other arrays are unchanged. */
  NdArray asSigned();

  /** A view of signed integers as unsigned ones with the same bits; other arrays are unchanged. */
  NdArray asUnsigned();

  /** A view with a boolean mask, true for missing, that has this shape or broadcasts to it. */
  NdArray withMask(NdArray mask);

  /** Whether the array has a mask of any form, even one that hides nothing. */
  boolean hasMask();

  /** A boolean array of the same shape, true where a value is missing. */
  NdArray mask();

  /** A view that gives the stored values, also those under the mask. */
  NdArray unmasked();

  /**
   * A view that gives {@code value} for each missing element. The type that is read must hold the
   * value, so NaN can fill integers that are read as doubles. Without a mask, this array.
   *
   * @param value a number, boolean, string or {@link Complex}
   */
  NdArray filled(Object value);

  /** Reads {@code int8} values. For {@code uint8}, use {@link #asSigned} or a wider read. */
  byte[] readBytes();

  /** Reads integers that fit in a short. */
  short[] readShorts();

  /** Reads integers that fit in an int. */
  int[] readInts();

  /** Reads integers that fit in a long. For {@code uint64}, use {@link #asSigned}. */
  long[] readLongs();

  /** Reads floats of up to 32 bits, or integers of up to 16. */
  float[] readFloats();

  /** Reads any floats, or integers of up to 32 bits. */
  double[] readDoubles();

  /** Reads complex numbers as pairs: each real part, then its imaginary part. */
  double[] readComplex();

  /** Reads booleans. */
  boolean[] readBooleans();

  /**
   * Reads strings without their padding. The bytes of {@code ascii} are read as UTF-8 or, if they
   * are not that, as Latin-1.
   */
  String[] readStrings();

  /** Fills {@code into} with the elements from flat index {@code start}. */
  void read(long start, byte[] into);

  /** Fills {@code into} with the elements from flat index {@code start}. */
  void read(long start, short[] into);

  /** Fills {@code into} with the elements from flat index {@code start}. */
  void read(long start, int[] into);

  /** Fills {@code into} with the elements from flat index {@code start}. */
  void read(long start, long[] into);

  /** Fills {@code into} with the elements from flat index {@code start}. */
  void read(long start, float[] into);

  /** Fills {@code into} with the elements from flat index {@code start}. */
  void read(long start, double[] into);

  /** Fills {@code into} with the elements from flat index {@code start}. */
  void read(long start, boolean[] into);

  /** Fills {@code into} with the elements from flat index {@code start}. */
  void read(long start, String[] into);

  /**
   * Fills the rest of {@code into}, which must be a whole number of elements of any datatype, with
   * their bytes: little-endian, records packed. Moves the buffer's position to its limit.
   */
  void read(long start, ByteBuffer into);

  /** Starts a pass over the elements in bounded memory. Close it when done. */
  ArrayCursor cursor();
}
