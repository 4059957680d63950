package io.github.asdf4j;

import io.github.asdf4j.internal.text.Faults;
import io.github.asdf4j.internal.text.Faults.Parts;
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

  static {
    Faults.EDITOR.set((failure, change) -> failure.with(change.apply(failure.parts)));
  }

  private Parts parts;
  private String advice = "";

  AsdfException(String message, @Nullable Throwable cause) {
    super(message, cause);
    parts = new Parts(message, "", "", message, null);
  }

  /** The name of the file at fault, if that is known. */
  public final Optional<String> file() {
    return Optional.of(parts.file()).filter(name -> !name.isEmpty());
  }

  /** The node at fault, if that is known and is not the root. */
  public final Optional<String> pointer() {
    return Optional.of(parts.pointer()).filter(path -> !path.isEmpty());
  }

  /** The message without the file and pointer at its start, and without the remedy. */
  public final String reason() {
    return parts.reason();
  }

  /** The setting that gets round this failure, if there is one. */
  public final Optional<Remedy> remedy() {
    return Optional.ofNullable(parts.remedy());
  }

  @Override
  public final String getMessage() {
    return parts.text() + (advice.isEmpty() ? "" : "; " + advice);
  }

  /** Returns the same failure, with the caller's own words for its remedy, if it has one. */
  public final AsdfException reworded(Function<Remedy, String> words) {
    return parts.remedy() == null ? this : copy(parts, words.apply(parts.remedy()));
  }

  /** Returns the same failure with a file's name in front, unless it names a file already. */
  public final AsdfException inFile(String name) {
    return file().isPresent() ? this : Faults.at(this, name, "");
  }

  private AsdfException with(Parts changed) {
    Remedy remedy = changed.remedy();
    return changed.equals(parts)
        ? this
        : copy(changed, remedy == null || remedy == parts.remedy() ? advice : remedy.advice());
  }

  private AsdfException copy(Parts parts, String advice) {
    AsdfException copy = withMessage(parts.text());
    copy.setStackTrace(getStackTrace());
    copy.parts = parts;
    copy.advice = advice;
    return copy;
  }

  abstract AsdfException withMessage(String message);
}
