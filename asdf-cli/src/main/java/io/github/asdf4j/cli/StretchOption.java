package io.github.asdf4j.cli;

import io.github.asdf4j.cli.Syntax.Argument;
import io.github.asdf4j.convert.internal.image.Stretch;

/** The option that chooses how a picture is shaded. */
final class StretchOption {
  private final Argument<String> name;

  StretchOption(Syntax syntax) {
    name =
        syntax.option(
            "--stretch", "NAME", String.class, "For PNG: linear (default), sqrt, log or asinh.");
  }

  Stretch stretch() {
    return name.orNull() == null ? Stretch.LINEAR : Stretch.named(name.get());
  }
}
