package io.github.asdf4j;

import io.github.asdf4j.internal.tree.Scalar;
import org.jspecify.annotations.Nullable;

/** A scalar, resolved by the rules of YAML 1.1. */
public sealed interface ScalarNode extends Node permits Scalar {
  /** The text as the file spells it, without quotes or escapes: {@code 0x10}, {@code yes}. */
  String text();

  /**
   * The value: null, or a {@code String}, {@code Boolean}, {@code Long}, {@code BigInteger} (beyond
   * 64 bits), {@code Double}, {@link Complex}, {@code LocalDate}, {@code LocalDateTime}, {@code
   * OffsetDateTime} or {@code byte[]}. A scalar with a tag that is not known is a string.
   */
  @Nullable Object value();
}
