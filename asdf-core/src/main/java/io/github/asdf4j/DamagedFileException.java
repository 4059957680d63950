package io.github.asdf4j;

import org.jspecify.annotations.Nullable;

/** The input is not what its format says: cut short, corrupt, or another kind of file. */
public final class DamagedFileException extends AsdfException {
  private static final long serialVersionUID = 1L;

  /** Reports damage. */
  public DamagedFileException(String message) {
    this(message, null);
  }

  /** Reports damage that another library found. */
  public DamagedFileException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  @Override
  AsdfException withMessage(String message) {
    return new DamagedFileException(message, getCause());
  }
}
