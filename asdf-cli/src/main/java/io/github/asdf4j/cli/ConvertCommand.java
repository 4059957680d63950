package io.github.asdf4j.cli;

import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.cli.Syntax.Argument;
import io.github.asdf4j.convert.internal.format.AsdfChoices;
import io.github.asdf4j.convert.internal.format.Conversion;
import io.github.asdf4j.convert.internal.format.Formats;
import io.github.asdf4j.convert.internal.format.Input;
import io.github.asdf4j.convert.internal.format.LossReport;
import io.github.asdf4j.convert.internal.format.OutputFormat;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.convert.internal.values.ArrayView;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Converts a file to the format that the output's name asks for. */
final class ConvertCommand extends Command {
  private static final Set<String> FOR_EVERY_FORMAT =
      Set.of("--select", "--slice", "--fill", "--unmasked", "--force");

  private final Argument<String> input =
      syntax.parameter(
          "IN",
          "The file to read (" + Formats.inputExtensions() + "). Any other is taken for ASDF.");
  private final Argument<String> output =
      syntax.parameter("OUT", "The file to write (" + Formats.outputExtensions() + ").");
  private final Argument<List<String>> select =
      syntax.repeatedOption(
          "--select",
          "POINTER",
          "Convert only this node, which keeps its pointer. Repeatable. A .npy takes one array.");
  private final ViewOptions viewOptions = new ViewOptions(syntax);
  private final EncodingOptions encodingOptions = new EncodingOptions(syntax);
  private final Argument<Boolean> force =
      syntax.flag("--force", "Replace OUT, which may be IN, and its external files if they exist.");

  ConvertCommand() {
    super("convert", "Recompresses or cuts a file, or changes its format.");
    syntax.describe("The output appears whole or not at all.");
    syntax.examples(
        "convert halos.asdf small.asdf --codec blosc:cname=zstd,shuffle=bit --dialect abacus",
        "convert image.asdf tiled.asdf --codec /roman/data=blosc --tile 256,256",
        "convert cube.npy cube.asdf --codec zfp:accuracy=0.01",
        "convert image.asdf parts.asdf --storage external",
        "convert halos.asdf header.yaml --select /header",
        "convert counts.npy counts.asdf --codec zlib:level=9",
        "convert image.asdf cutout.npy --select /roman/data --slice :64,:64 --force");
  }

  @Override
  void run(Console console) {
    Path target = path(output.get());
    OutputFormat format = Formats.output(target);
    for (String option : syntax.givenOptions()) {
      if (!FOR_EVERY_FORMAT.contains(option) && !format.options().contains(option)) {
        throw new IllegalArgumentException(
            option + " means nothing for " + format.extensions().get(0) + " output");
      }
    }
    ArrayView view = viewOptions.view();
    ReadOptions options = readOptions();
    AsdfChoices choices = encodingOptions.choices(options);
    if (!force.get() && Files.isRegularFile(target)) {
      throw exists(output.get());
    }
    List<String> remarks = new ArrayList<>();
    try (Input source = Formats.open(path(input.get()), options);
        ProgressBar bar = console.progress("converting")) {
      List<Located> selected = locate(source.root(), select.get());
      if (view.slice() != null && selected.stream().allMatch(at -> at.dataArrays().isEmpty())) {
        throw selected.get(0).mismatch("there is no array to slice");
      }
      Conversion conversion =
          new Conversion(source, selected, view, choices, options, target, force.get(), bar);
      format.write(conversion).ifPresent(remarks::add);
      remarks.addAll(LossReport.of(conversion));
    } catch (AsdfIoException e) {
      throw e.getCause() instanceof FileAlreadyExistsException taken ? exists(taken.getFile()) : e;
    }
    remarks.forEach(console::note);
  }

  static AsdfIoException exists(String file) {
    return new AsdfIoException(file, new IOException("it already exists; --force replaces it"));
  }
}
