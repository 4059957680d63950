package io.github.asdf4j.cli.shell;

import io.github.asdf4j.cli.shell.Syntax.Argument;
import io.github.asdf4j.convert.internal.values.ArrayView;

/** The options that choose what to take of an array. */
public final class ViewOptions {
  private final Argument<String> slice;
  private final Argument<String> fill;
  private final Argument<Boolean> unmasked;

  public ViewOptions(Syntax syntax) {
    slice =
        syntax.option(
            "--slice",
            "SLICE",
            String.class,
            "Take part of an array, or rows of a table, in NumPy's notation, such as 10:20,::2.");
    fill =
        syntax.option(
            "--fill",
            "VALUE",
            String.class,
            "Put VALUE, such as 0 or nan, in place of masked values.");
    unmasked = syntax.flag("--unmasked", "Ignore masks, and take the values stored under them.");
  }

  public ArrayView view() {
    if (fill.orNull() != null && unmasked.get()) {
      throw new IllegalArgumentException("give --fill or --unmasked, not both");
    }
    return new ArrayView(slice.orNull(), fill.orNull(), unmasked.get());
  }
}
