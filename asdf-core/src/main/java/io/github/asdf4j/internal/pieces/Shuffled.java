package io.github.asdf4j.internal.pieces;

/** Pieces that know the width that their data was shuffled by, which a new encoding inherits. */
public interface Shuffled {
  /** The width in bytes, or 0 if there is none. */
  int typeSize();
}
