package io.github.asdf4j.cli;

import io.github.asdf4j.cli.Syntax.Argument;
import io.github.asdf4j.convert.internal.loss.Losses;

/** What a command that writes a file may lose. */
final class LossOptions {
  static final String ACCEPT_LOSS = "--accept-loss";
  static final String NO_GUARD_HELP =
      "Write CSV text as it is, even if a spreadsheet would run it.";

  private final Argument<Boolean> accept;

  LossOptions(Syntax syntax) {
    accept =
        syntax.flag(
            ACCEPT_LOSS, "Write the output even if a value or its meaning changes, and say which.");
  }

  /** A new account, for one output. */
  Losses losses() {
    return new Losses(accept.get());
  }
}
