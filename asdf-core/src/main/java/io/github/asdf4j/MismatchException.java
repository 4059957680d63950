package io.github.asdf4j;

/**
 * The file is sound but does not hold what was asked for: there is no such node, field or index,
 * the type differs or would lose values, or an array has a mask.
 */
public final class MismatchException extends AsdfException {
  private static final long serialVersionUID = 1L;

  /** Reports what was found and what was expected. */
  public MismatchException(String message) {
    super(message, null);
  }

  @Override
  AsdfException withMessage(String message) {
    return new MismatchException(message);
  }
}
