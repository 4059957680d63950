package io.github.asdf4j;

/** The input passes a {@link Limit}, or does not fit in a Java array or in memory. */
public final class LimitExceededException extends AsdfException {
  private static final long serialVersionUID = 1L;

  /** Reports a limit of the platform. */
  public LimitExceededException(String message) {
    super(message, null);
  }

  /** Reports what passed an adjustable limit, and the limit's value. */
  public LimitExceededException(String what, Limit limit, long value) {
    this(what + " (limit " + limit + " is " + value + ")");
  }

  @Override
  AsdfException withMessage(String message) {
    return new LimitExceededException(message);
  }
}
