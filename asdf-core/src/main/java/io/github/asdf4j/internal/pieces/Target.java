package io.github.asdf4j.internal.pieces;

import java.nio.ByteBuffer;

/** The destination of a read. Many threads fill it at once, each its own elements. */
public interface Target {
  /**
   * Stores {@code count} elements. They lie in the buffer from {@code position}, {@code stride}
   * bytes apart, and go to {@code index}, {@code index + step} and so on.
   */
  void put(ByteBuffer bytes, int position, int stride, int count, int index, int step);
}
