package io.github.asdf4j.cli.shell;

import io.github.asdf4j.cli.shell.Syntax.Argument;
import io.github.asdf4j.convert.internal.image.Stretch;

/** The option that chooses how a picture is shaded. */
public final class StretchOption {
  private final Argument<String> name;

  public StretchOption(Syntax syntax) {
    name =
        syntax.option(
            "--stretch", "NAME", String.class, "For PNG: linear (default), sqrt, log or asinh.");
  }

  public Stretch stretch() {
    return name.orNull() == null ? Stretch.LINEAR : Stretch.named(name.get());
  }
}
