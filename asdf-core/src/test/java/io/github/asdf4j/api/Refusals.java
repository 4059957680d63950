package io.github.asdf4j.api;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.UnsupportedFeatureException;
import java.util.Locale;
import org.junit.jupiter.api.function.Executable;

/** What every refusal owes its reader: the right kind, one line, and the words that matter. */
final class Refusals {
  private Refusals() {}

  static void assertRefused(
      Class<? extends AsdfException> kind, Executable action, String... words) {
    String message = assertThrows(kind, action).getMessage();
    assertEquals(1, message.lines().count(), message);
    assertFalse(message.contains("Exception"), message);
    for (String word : words) {
      assertTrue(
          message.toLowerCase(Locale.ROOT).contains(word.toLowerCase(Locale.ROOT)),
          () -> "'" + word + "' is missing from: " + message);
    }
  }

  static void assertDamaged(Executable action, String... words) {
    assertRefused(DamagedFileException.class, action, words);
  }

  static void assertMismatch(Executable action, String... words) {
    assertRefused(MismatchException.class, action, words);
  }

  static void assertUnsupported(Executable action, String... words) {
    assertRefused(UnsupportedFeatureException.class, action, words);
  }

  static void assertOverLimit(Executable action, String... words) {
    assertRefused(LimitExceededException.class, action, words);
  }
}
