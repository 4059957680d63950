package io.github.asdf4j.convert.internal.format;

import java.util.List;

/** A kind of file, known by its name. */
public interface Format {
  /** The ends of such files' names, in lower case and with their dots. */
  List<String> extensions();
}
