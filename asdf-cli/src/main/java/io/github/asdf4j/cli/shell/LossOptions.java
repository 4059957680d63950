package io.github.asdf4j.cli.shell;

import io.github.asdf4j.cli.shell.Syntax.Argument;
import io.github.asdf4j.convert.internal.loss.Losses;

/** What a command that writes a file may lose. */
public final class LossOptions {
  public static final String ACCEPT_LOSS = "--accept-loss";
  public static final String NO_GUARD_HELP =
      "In CSV, put no ' before text that a spreadsheet would run as a formula.";

  private final Argument<Boolean> accept;

  public LossOptions(Syntax syntax) {
    accept =
        syntax.flag(
            ACCEPT_LOSS, "Write the output even if a value or its meaning changes, and say which.");
  }

  public boolean isAccepted() {
    return accept.get();
  }

  /** A new account, for one output. */
  public Losses losses() {
    return new Losses(accept.get());
  }
}
