package io.github.asdf4j;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The storage failed, whatever the file holds. The cause is the {@link IOException}. */
public final class AsdfIoException extends AsdfException {
  private static final long serialVersionUID = 1L;

  /** Reports a failure at a place, which is usually the name of a file. */
  public AsdfIoException(String place, IOException cause) {
    super(place + ": " + reason(cause), cause);
  }

  private AsdfIoException(@Nullable Throwable cause, String message) {
    super(message, cause);
  }

  private static String reason(IOException cause) {
    if (cause instanceof FileSystemException failure && failure.getReason() != null) {
      return failure.getReason();
    } else if (cause instanceof NoSuchFileException) {
      return "no such file or folder";
    } else if (cause instanceof AccessDeniedException) {
      return "permission denied";
    } else if (cause instanceof java.nio.file.FileAlreadyExistsException) {
      return "it already exists";
    }
    return Objects.requireNonNullElse(cause.getMessage(), "input or output failed");
  }

  @Override
  AsdfException withMessage(String message) {
    return new AsdfIoException(getCause(), message);
  }
}
