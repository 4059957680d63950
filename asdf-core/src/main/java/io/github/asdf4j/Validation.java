package io.github.asdf4j;

import java.util.List;

/**
 * What was found in one file or tree, by {@link Asdf#validate} or against schemas.
 *
 * @param problems what makes the file unsound, or kept a part of it from being checked
 * @param warnings what harms no value, such as a stale block index or an unknown tag
 * @param unchecked the warnings that name what no schema has checked: an unknown tag, a schema that
 *     is not loaded, or a JWST model. If there are any, {@link #isValid} speaks only of the rest.
 */
public record Validation(List<Finding> problems, List<Finding> warnings, List<Finding> unchecked) {
  /**
   * One problem or warning.
   *
   * @param pointer the node that it concerns; empty for the root, or the file as a whole
   * @param message the place and the cause, without the file's name. It may quote the file.
   */
  public record Finding(String pointer, String message) {}

  /** Copies the lists. */
  public Validation {
    problems = List.copyOf(problems);
    warnings = List.copyOf(warnings);
    unchecked = List.copyOf(unchecked);
  }

  /** Whether there is no problem. A part may have gone {@link #unchecked}. */
  public boolean isValid() {
    return problems.isEmpty();
  }
}
