package io.github.asdf4j.cli.shell;

import io.github.asdf4j.cli.shell.Syntax.Argument;
import io.github.asdf4j.convert.internal.image.Limits;
import io.github.asdf4j.convert.internal.image.Picture;
import io.github.asdf4j.convert.internal.image.Stretch;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;

/** The options that choose how a picture is drawn. */
public final class PictureOptions {
  private final Argument<String> stretch;
  private final Argument<String> limits;
  private final Argument<Integer> side;

  public PictureOptions(Syntax syntax) {
    stretch =
        syntax.option(
            "--stretch",
            "NAME",
            String.class,
            "For PNG: how values map to grey: linear (default), sqrt, log or asinh.");
    limits =
        syntax.option(
            "--limits",
            "LOW,HIGH",
            String.class,
            "For PNG: the values shown as black and white. Default: chosen by the zscale method.");
    side =
        syntax.option(
            "--png-size", "N", Integer.class, "For PNG: the length of the longer side, in pixels.");
  }

  public Picture picture() {
    return new Picture(
        Stretch.named(Objects.requireNonNullElse(stretch.orNull(), "linear")),
        limits.orNull() == null ? null : limits(),
        side.orNull());
  }

  private Limits limits() {
    List<String> ends = Commas.items(List.of(limits.get()));
    String problem = "--limits takes LOW,HIGH, two numbers and a comma, not '" + limits.get() + "'";
    if (ends.size() != 2) {
      throw new IllegalArgumentException(problem);
    }
    try {
      return new Limits(
          new BigDecimal(ends.get(0)).doubleValue(), new BigDecimal(ends.get(1)).doubleValue());
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(problem, e);
    }
  }
}
