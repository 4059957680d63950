package io.github.asdf4j;

/** The input may be sound, but needs something that is not installed, known or allowed. */
public final class UnsupportedFeatureException extends AsdfException {
  private static final long serialVersionUID = 1L;

  /** Reports a feature by name. */
  public UnsupportedFeatureException(String message) {
    super(message, null);
  }

  @Override
  AsdfException withMessage(String message) {
    return new UnsupportedFeatureException(message);
  }
}
