package io.github.asdf4j;

import org.jspecify.annotations.Nullable;

/** Any failure of a read or a write. The message is one line: file, place, cause. */
public abstract sealed class AsdfException extends RuntimeException
    permits DamagedFileException,
        UnsupportedFeatureException,
        LimitExceededException,
        MismatchException,
        AsdfIoException,
        CancelledException {
  private static final long serialVersionUID = 1L;

  AsdfException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  /** Returns the same kind of failure, with a place put in front of its message. */
  public final AsdfException at(String place) {
    AsdfException placed = withMessage(place + ": " + getMessage());
    placed.setStackTrace(getStackTrace());
    return placed;
  }

  abstract AsdfException withMessage(String message);
}
