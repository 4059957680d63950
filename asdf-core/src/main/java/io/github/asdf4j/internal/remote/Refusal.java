package io.github.asdf4j.internal.remote;

import java.io.IOException;

/** A failure in our own words, which hold no URL. */
final class Refusal extends IOException {
  private static final long serialVersionUID = 1L;

  /** Whether another attempt may succeed. */
  final boolean passing;

  /** How long the server asked us to wait. */
  final long waitMillis;

  Refusal(String reason) {
    this(reason, false, 0);
  }

  Refusal(String reason, boolean passing, long waitMillis) {
    super(reason);
    this.passing = passing;
    this.waitMillis = waitMillis;
  }

  static Refusal changed() {
    return new Refusal("the file has changed on the server since it was opened");
  }
}
