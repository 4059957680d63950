package io.github.asdf4j;

import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Any failure of a read or a write. The message is one line: file, place, cause, remedy. */
public abstract sealed class AsdfException extends RuntimeException
    permits DamagedFileException,
        UnsupportedFeatureException,
        LimitExceededException,
        MismatchException,
        AsdfIoException,
        CancelledException {
  private static final long serialVersionUID = 1L;

  private String file = "";
  private String pointer = "";
  private String reason;
  private @Nullable Remedy remedy;
  private String advice = "";

  AsdfException(String message, @Nullable Throwable cause) {
    super(message, cause);
    reason = message;
  }

  /** The name of the file at fault, if that is known. */
  public final Optional<String> file() {
    return Optional.of(file).filter(name -> !name.isEmpty());
  }

  /** The node at fault, if that is known and is not the root. */
  public final Optional<String> pointer() {
    return Optional.of(pointer).filter(path -> !path.isEmpty());
  }

  /** The message without the file and pointer at its start, and without the remedy. */
  public final String reason() {
    return reason;
  }

  /** The setting that gets round this failure, if there is one. */
  public final Optional<Remedy> remedy() {
    return Optional.ofNullable(remedy);
  }

  @Override
  public final String getMessage() {
    return advice.isEmpty() ? text() : text() + "; " + advice;
  }

  /** Returns the same failure, with the caller's own words for its remedy, if it has one. */
  public final AsdfException reworded(Function<Remedy, String> words) {
    return remedy == null ? this : with(remedy, words.apply(remedy));
  }

  /** Returns the same kind of failure, with a place such as a block in front of its message. */
  public final AsdfException at(String place) {
    return place.isEmpty() ? this : copy(prefix(place) + text());
  }

  /**
   * Returns the same kind of failure, at a file and a pointer, either of which may be empty. They
   * start its message, and are not repeated.
   */
  public final AsdfException at(String file, String pointer) {
    if ((file.isEmpty() || file.equals(this.file))
        && (pointer.isEmpty() || pointer.equals(this.pointer))) {
      return this;
    }
    String rest = without(prefix(pointer), without(prefix(file), text()));
    AsdfException placed = copy(prefix(file) + prefix(pointer) + rest);
    placed.file = file;
    placed.pointer = pointer;
    placed.reason = rest;
    return placed;
  }

  /** Returns the same failure, with a remedy. */
  public final AsdfException with(Remedy remedy) {
    return with(remedy, remedy.advice());
  }

  private AsdfException with(Remedy remedy, String advice) {
    AsdfException helped = copy(text());
    helped.reason = reason;
    helped.remedy = remedy;
    helped.advice = advice;
    return helped;
  }

  private String text() {
    return String.valueOf(super.getMessage());
  }

  private static String prefix(String place) {
    return place.isEmpty() ? "" : place + ": ";
  }

  private static String without(String prefix, String text) {
    return text.startsWith(prefix) ? text.substring(prefix.length()) : text;
  }

  private AsdfException copy(String message) {
    AsdfException copy = withMessage(message);
    copy.setStackTrace(getStackTrace());
    copy.file = file;
    copy.pointer = pointer;
    copy.remedy = remedy;
    copy.advice = advice;
    return copy;
  }

  abstract AsdfException withMessage(String message);
}
