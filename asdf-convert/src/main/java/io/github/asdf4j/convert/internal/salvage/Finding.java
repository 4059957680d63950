package io.github.asdf4j.convert.internal.salvage;

import java.util.Locale;

/** What a user must know about one array, block or tag of a salvaged file. */
public record Finding(String place, State state, String detail) {
  /** What became of it. */
  public enum State {
    /** Nothing of it is in the output. */
    LOST,
    /** Its lost values are masked. */
    PARTIAL,
    /** It is whole, but has no checksum to prove it right. */
    UNVERIFIED,
    /** It was damaged, and a checksum proves what was written. */
    REPAIRED,
    /** It lost its tag, whose schema needs an array that is lost. */
    UNTAGGED;

    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  @Override
  public String toString() {
    return place + ": " + state.word() + ": " + detail;
  }
}
