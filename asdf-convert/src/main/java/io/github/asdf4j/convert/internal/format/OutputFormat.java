package io.github.asdf4j.convert.internal.format;

import java.util.Optional;
import java.util.Set;

/** A kind of file that a tree can be converted to. {@link Formats} lists them. */
public interface OutputFormat extends Format {
  /** The options of {@code convert} that mean something here, besides those that always do. */
  Set<String> options();

  /** Writes the target, whole or not at all, and returns what the user should know about it. */
  Optional<String> write(Conversion conversion);
}
