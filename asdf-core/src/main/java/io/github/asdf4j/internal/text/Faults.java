package io.github.asdf4j.internal.text;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.Remedy;
import java.io.Serializable;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Adds places and remedies to failures. Each method returns a failure of the same kind. */
public final class Faults {
  /** What a failure says. The text is its message without the remedy. */
  public record Parts(
      String text, String file, String pointer, String reason, @Nullable Remedy remedy)
      implements Serializable {}

  /** Set by {@link AsdfException}, which so needs no public method that changes its parts. */
  public static final AtomicReference<
          BiFunction<AsdfException, UnaryOperator<Parts>, AsdfException>>
      EDITOR = new AtomicReference<>();

  private Faults() {}

  /** Puts a place such as a block in front of the message. */
  public static AsdfException at(AsdfException failure, String place) {
    return edit(
        failure,
        old -> {
          String text = prefix(place) + old.text;
          return place.isEmpty() ? old : new Parts(text, old.file, old.pointer, text, old.remedy);
        });
  }

  /** Starts the message with a file and a pointer, once. Either may be empty. */
  public static AsdfException at(AsdfException failure, String file, String pointer) {
    return edit(
        failure,
        old -> {
          if ((file.isEmpty() || file.equals(old.file))
              && (pointer.isEmpty() || pointer.equals(old.pointer))) {
            return old;
          }
          String rest = without(prefix(pointer), without(prefix(file), old.text));
          return new Parts(prefix(file) + prefix(pointer) + rest, file, pointer, rest, old.remedy);
        });
  }

  public static AsdfException with(AsdfException failure, Remedy remedy) {
    return edit(failure, old -> new Parts(old.text, old.file, old.pointer, old.reason, remedy));
  }

  private static AsdfException edit(AsdfException failure, UnaryOperator<Parts> change) {
    return Objects.requireNonNull(EDITOR.get()).apply(failure, change);
  }

  private static String prefix(String place) {
    return place.isEmpty() ? "" : place + ": ";
  }

  private static String without(String prefix, String text) {
    return text.startsWith(prefix) ? text.substring(prefix.length()) : text;
  }
}
