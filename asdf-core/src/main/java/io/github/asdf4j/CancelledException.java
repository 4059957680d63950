package io.github.asdf4j;

/**
 * The calling thread was interrupted. It says nothing of the file, which other threads can go on
 * reading. The thread's interrupt flag stays set.
 */
public final class CancelledException extends AsdfException {
  private static final long serialVersionUID = 1L;

  /** Reports an interrupt. */
  public CancelledException() {
    this("the thread was interrupted");
  }

  private CancelledException(String message) {
    super(message, null);
  }

  /** Throws if the current thread has been interrupted. */
  public static void check() {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancelledException();
    }
  }

  @Override
  AsdfException withMessage(String message) {
    return new CancelledException(message);
  }
}
