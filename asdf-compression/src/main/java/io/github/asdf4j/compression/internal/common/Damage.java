package io.github.asdf4j.compression.internal.common;

import io.github.asdf4j.DamagedFileException;
import org.jspecify.annotations.Nullable;

/** The wording of damage that any codec can meet. */
public final class Damage {
  private static final int LONGEST_QUOTE = 200;

  private Damage() {}

  /** Reports data that breaks a rule of its format. */
  public static DamagedFileException in(String format, String reason) {
    return in(format, reason, null);
  }

  /** Reports damage that a library found. */
  public static DamagedFileException in(
      String format, @Nullable String reason, @Nullable Throwable cause) {
    return new DamagedFileException("the " + format + " data is damaged: " + reason, cause);
  }

  /** Text from a file, made fit for a message of one short line. */
  public static String printable(String text) {
    String plain = text.replaceAll("[^ -~]", "?");
    return plain.length() <= LONGEST_QUOTE ? plain : plain.substring(0, LONGEST_QUOTE) + "...";
  }

  /** Refuses data that decodes to another size than its container says. */
  public static void checkSize(String format, long found, long expected) {
    if (found != expected) {
      throw in(format, "it decodes to " + found + " bytes, but " + expected + " are expected");
    }
  }
}
