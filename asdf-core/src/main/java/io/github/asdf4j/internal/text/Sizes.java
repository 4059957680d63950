package io.github.asdf4j.internal.text;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sizes as people type them. */
public final class Sizes {
  private Sizes() {}

  /** Reads {@code 512}, {@code 64k}, {@code 1GB} or {@code 1.5 MiB}. Prefixes count in 1024s. */
  public static OptionalLong parse(String text) {
    Matcher parts =
        Pattern.compile("([-+]?[0-9]{1,19}(?:\\.[0-9]{1,9})?) ?(?:([kmgt])i?)?b?")
            .matcher(text.strip().toLowerCase(Locale.ROOT));
    if (!parts.matches()) {
      return OptionalLong.empty();
    }
    int power = parts.group(2) == null ? 0 : 1 + "kmgt".indexOf(parts.group(2));
    try {
      return OptionalLong.of(
          new BigDecimal(parts.group(1))
              .multiply(BigDecimal.valueOf(1024).pow(power))
              .longValueExact());
    } catch (ArithmeticException notWhole) {
      return OptionalLong.empty();
    }
  }
}
