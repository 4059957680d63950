package io.github.asdf4j.cli;

import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.cli.Syntax.Argument;
import io.github.asdf4j.convert.internal.format.Conversion;
import io.github.asdf4j.convert.internal.format.OutputFormat;
import io.github.asdf4j.convert.internal.format.OutputFormats;
import io.github.asdf4j.convert.internal.values.ArrayView;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Converts a file to the format that the output's name asks for. */
final class ConvertCommand extends Command {
  private final Argument<String> input = syntax.parameter("IN", "An ASDF file.");
  private final Argument<String> output =
      syntax.parameter(
          "OUT",
          "The file to write. Its extension gives the format: " + OutputFormats.extensions() + ".");
  private final Argument<String> select =
      syntax.option(
          "--select",
          "POINTER",
          String.class,
          "What to convert. Needed if the file has several arrays.");
  private final ViewOptions viewOptions = new ViewOptions(syntax);
  private final Argument<Boolean> force = syntax.flag("--force", "Replace OUT if it exists.");

  ConvertCommand() {
    super("convert", "Writes an array in another format.");
    syntax.describe("The output appears whole or not at all.");
    syntax.examples(
        "convert halos.asdf counts.npy --select /data/N",
        "convert image.asdf cutout.npy --select /roman/data --slice :64,:64 --force");
  }

  @Override
  void run(Console console) {
    ArrayView view = viewOptions.view();
    Path target = path(output.get());
    OutputFormat format = OutputFormats.of(target).orElse(null);
    if (format == null) {
      throw new IllegalArgumentException(
          target + ": the name of the output must end in " + OutputFormats.extensions());
    }
    if (!force.get() && Files.isRegularFile(target)) {
      throw new AsdfIoException(
          output.get(), new IOException("it already exists; --force replaces it"));
    }
    try (AsdfFile file = open(input.get())) {
      format.write(
          new Conversion(locate(input.get(), file, select.orNull()), view, target, force.get()));
    }
  }
}
