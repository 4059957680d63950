package io.github.asdf4j.compression.zfp;

import io.github.asdf4j.LimitExceededException;

/** Allocates the arrays whose size a stream decides. */
final class Heap {
  private static final int LARGEST_ARRAY = Integer.MAX_VALUE - 8;

  private Heap() {}

  static byte[] bytes(long count) {
    if (count > LARGEST_ARRAY) {
      throw new LimitExceededException("zfp needs " + count + " bytes, more than an array holds");
    }
    try {
      return new byte[(int) count];
    } catch (OutOfMemoryError e) {
      throw new LimitExceededException("zfp needs " + count + " bytes, more than the heap has");
    }
  }
}
