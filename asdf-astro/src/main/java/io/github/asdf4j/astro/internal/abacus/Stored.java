package io.github.asdf4j.astro.internal.abacus;

import io.github.asdf4j.Datatype;
import io.github.asdf4j.Datatype.Kind;

/** A column as a {@link Part} supplies it, with {@code width} values in each row. */
record Stored(String name, Kind kind, int width) {
  int rowBytes() {
    return Datatype.of(kind).size() * width;
  }

  /** Counts, words and raw bytes are declared with either sign. */
  boolean accepts(Kind found) {
    int size = Datatype.of(kind).size();
    return found == kind
        || (found.isInteger()
            && kind.isInteger()
            && Datatype.of(found).size() == size
            && (size == 1 || size == 8));
  }
}
