package io.github.asdf4j.internal.io;

import io.github.asdf4j.LimitExceededException;
import java.util.function.IntFunction;

/** Allocations whose size comes from a file. */
public final class Memory {
  /** The longest array that every JVM allows. */
  public static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 8;

  private Memory() {}

  /** Allocates an array or buffer, or reports in our own terms why it cannot be had. */
  public static <T> T allocate(long length, IntFunction<T> maker) {
    if (length > MAX_ARRAY_LENGTH) {
      throw new LimitExceededException(
          length + " values are more than a Java array holds; use a slice or a cursor");
    }
    try {
      return maker.apply((int) length);
    } catch (OutOfMemoryError e) {
      throw new LimitExceededException(
          "there is not enough memory for " + length + " values at once; raise Java's -Xmx");
    }
  }
}
