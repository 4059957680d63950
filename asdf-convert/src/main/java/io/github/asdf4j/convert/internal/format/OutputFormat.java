package io.github.asdf4j.convert.internal.format;

import java.util.List;
import java.util.Set;

/** A kind of file that a tree can be converted to. */
public interface OutputFormat extends Format {
  /** The options of {@code convert} that mean something here, besides those that always do. */
  default Set<String> options() {
    return Set.of();
  }

  /**
   * Writes the target, whole or not at all, and tells the conversion's losses what it cannot keep.
   *
   * @return the pointers of the input's nodes that it dealt with; the rest is named as left out
   */
  List<String> write(Conversion conversion);
}
