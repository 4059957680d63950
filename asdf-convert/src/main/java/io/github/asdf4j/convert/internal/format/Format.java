package io.github.asdf4j.convert.internal.format;

import java.util.List;

/** A kind of file, known by its name. */
public interface Format {
  /** The ends of such files' names, in lower case and with their dots. */
  List<String> extensions();

  default boolean isNamedBy(String name) {
    for (String extension : extensions()) {
      if (name.regionMatches(
          true, name.length() - extension.length(), extension, 0, extension.length())) {
        return true;
      }
    }
    return false;
  }
}
