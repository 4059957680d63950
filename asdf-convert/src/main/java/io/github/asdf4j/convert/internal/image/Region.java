package io.github.asdf4j.convert.internal.image;

import io.github.asdf4j.NdArray;

/** A rectangle of pixels: its first column and row, counted from 0, and its size. */
public record Region(long x, long y, long width, long height) {
  /** This part of the last two axes. */
  NdArray of(NdArray array) {
    return array.slice(slice());
  }

  /** The same in NumPy's notation. */
  String slice() {
    return "...," + y + ":" + (y + height) + "," + x + ":" + (x + width);
  }

  /** The column at a place from -1, the outer edge of the first, to 1, that of the last. */
  double column(double place) {
    return (double) x - 0.5 + (place + 1) * (double) width / 2;
  }

  /** As {@link #column}. */
  double row(double place) {
    return (double) y - 0.5 + (place + 1) * (double) height / 2;
  }
}
