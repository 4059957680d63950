package io.github.asdf4j.internal.pieces;

import io.github.asdf4j.spi.Pieces;
import org.jspecify.annotations.Nullable;

/** Where an array's bytes are. */
public interface Storage {
  /** The bytes as pieces, unchecked. The first call may read headers; later ones are cheap. */
  Pieces pieces();

  default long decodedSize() {
    return pieces().grid().size();
  }

  /** Pieces of this storage as small reads should see them, which may keep what they decode. */
  default Pieces forSlices(Pieces read) {
    return read;
  }

  /** The check that must pass before a value is seen; null if there is none left. */
  default @Nullable Check check() {
    return null;
  }

  /** Finishes the checks now. */
  default void verify() {
    Check check = check();
    if (check != null) {
      check.finish();
    }
  }
}
