package io.github.asdf4j.internal.pieces;

import io.github.asdf4j.spi.Pieces;

/** Where an array's bytes are. */
public interface Storage {
  /** The bytes as pieces. The first call may read headers; later ones are cheap. */
  Pieces pieces();

  default long decodedSize() {
    return pieces().grid().size();
  }

  /** Checks the checksums that there are. */
  default void verify() {}
}
