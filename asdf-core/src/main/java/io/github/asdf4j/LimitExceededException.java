package io.github.asdf4j;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The input passes a {@link Limit}, or does not fit in a Java array or in memory. */
public final class LimitExceededException extends AsdfException {
  private static final long serialVersionUID = 1L;

  private final @Nullable Limit limit;

  /** Reports a limit of the platform. */
  public LimitExceededException(String message) {
    this(message, null);
  }

  /** Reports what passed an adjustable limit, and the limit's value. */
  public LimitExceededException(String what, Limit limit, long value) {
    this(what + " (limit " + limit + " is " + value + ")", limit);
  }

  private LimitExceededException(String message, @Nullable Limit limit) {
    super(message, null);
    this.limit = limit;
  }

  /** The limit that was passed, unless it is one of the platform. */
  public Optional<Limit> limit() {
    return Optional.ofNullable(limit);
  }

  @Override
  AsdfException withMessage(String message) {
    return new LimitExceededException(message, limit);
  }
}
