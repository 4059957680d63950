package io.github.asdf4j.internal.pieces;

import io.github.asdf4j.spi.Pieces;

/** A checksum of a storage that is still to pass. */
public interface Check {
  /**
   * The storage's pieces, through which a read does its share of the check.
   *
   * @param onePass whether the reads before {@link #finish} are likely to take all the bytes
   */
  Pieces pieces(boolean onePass);

  /** Reads what no read has, and throws if the checksum is wrong. Any later call is cheap. */
  void finish();

  boolean hasPassed();
}
