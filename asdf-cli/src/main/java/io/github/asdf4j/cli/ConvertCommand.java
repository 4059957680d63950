package io.github.asdf4j.cli;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.cli.Syntax.Argument;
import io.github.asdf4j.convert.internal.format.AsdfChoices;
import io.github.asdf4j.convert.internal.format.Conversion;
import io.github.asdf4j.convert.internal.format.Formats;
import io.github.asdf4j.convert.internal.format.Input;
import io.github.asdf4j.convert.internal.format.LossReport;
import io.github.asdf4j.convert.internal.format.OutputFormat;
import io.github.asdf4j.convert.internal.image.Stretch;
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
      Set.of("--select", "--slice", "--fill", "--unmasked", "--force", "--to", "--skip-existing");

  private final Argument<List<String>> files =
      syntax.parameters(
          "FILE",
          true,
          "IN OUT, or with --to, any number of inputs and then a folder. Reads "
              + Formats.inputExtensions()
              + ", and any other name as ASDF. Writes "
              + Formats.outputExtensions()
              + ".");
  private final Argument<List<String>> select =
      syntax.repeatedOption(
          "--select", "POINTER", "Convert only this node, which keeps its pointer. Repeatable.");
  private final Argument<String> columns =
      syntax.option("--columns", "A,B,...", String.class, "Write a table of only these columns.");
  private final Argument<String> kind =
      syntax.option(
          "--to",
          "FORMAT",
          String.class,
          "Convert each input into the folder, as in --to parquet.");
  private final Argument<Boolean> skipExisting =
      syntax.flag("--skip-existing", "Pass over an input whose output is there and is no older.");
  private final Argument<String> stretch =
      syntax.option(
          "--stretch",
          "NAME",
          String.class,
          "For a picture: linear (default), sqrt, log or asinh.");
  private final ViewOptions viewOptions = new ViewOptions(syntax);
  private final EncodingOptions encodingOptions = new EncodingOptions(syntax);
  private final Argument<Boolean> force =
      syntax.flag("--force", "Replace OUT, which may be IN, and its external files if they exist.");

  ConvertCommand() {
    super("convert", "Recompresses or cuts a file, or changes its format.");
    syntax.describe("The output appears whole or not at all.");
    syntax.examples(
        "convert halos.asdf halos.parquet --columns id,N,x_com",
        "convert halo_info/*.asdf tables --to parquet --skip-existing",
        "convert halos.asdf small.asdf --codec blosc:cname=zstd,shuffle=bit --dialect abacus",
        "convert image.asdf tiled.asdf --codec /roman/data=blosc --tile 256,256",
        "convert image.asdf image.png --stretch asinh",
        "convert cube.npy cube.asdf --codec zfp:accuracy=0.01",
        "convert image.asdf parts.asdf --storage external",
        "convert halos.asdf header.yaml --select /header",
        "convert counts.npy counts.asdf --codec zlib:level=9",
        "convert image.asdf cutout.npy --select /roman/data --slice :64,:64 --force");
  }

  @Override
  void run(Console console) {
    if (files.get().size() < 2) {
      throw new IllegalArgumentException("name an input and an output: convert IN OUT");
    }
    List<String> inputs = files.get().subList(0, files.get().size() - 1);
    String output = files.get().get(inputs.size());
    List<Path> targets = Targets.of(inputs, output, kind.orNull());
    OutputFormat format = Formats.output(targets.get(0));
    for (String option : syntax.givenOptions()) {
      if (!FOR_EVERY_FORMAT.contains(option) && !format.options().contains(option)) {
        throw new IllegalArgumentException(
            option + " means nothing for " + format.extensions().get(0) + " output");
      }
    }
    if (kind.orNull() != null) {
      Targets.makeFolder(output);
    }
    int skipped = 0;
    for (int i = 0; i < inputs.size(); i++) {
      try {
        if (skipExisting.get() && Targets.isFinished(path(inputs.get(i)), targets.get(i))) {
          skipped++;
        } else {
          convert(inputs.get(i), targets.get(i), format, console);
        }
      } catch (AsdfException e) {
        console.fault(e);
      }
    }
    if (skipped > 0) {
      console.note("skipped " + skipped + " of " + inputs.size() + ", which are converted already");
    }
  }

  private void convert(String input, Path target, OutputFormat format, Console console) {
    ArrayView view = viewOptions.view();
    Stretch shading = stretch.orNull() == null ? Stretch.LINEAR : Stretch.named(stretch.get());
    ReadOptions options = readOptions();
    AsdfChoices choices = encodingOptions.choices(options);
    if (!force.get() && Files.isRegularFile(target)) {
      throw exists(target.toString());
    }
    List<String> remarks = new ArrayList<>();
    try (Input source = Formats.open(path(input), options);
        ProgressBar bar =
            console.progress(
                kind.orNull() == null ? "converting" : String.valueOf(target.getFileName()))) {
      List<Located> selected = locate(source.root(), select.get());
      if (view.slice() != null && selected.stream().allMatch(at -> at.dataArrays().isEmpty())) {
        throw selected.get(0).mismatch("there is no array to slice");
      }
      Conversion conversion =
          new Conversion(
              source,
              selected,
              columnNames(),
              view,
              choices,
              shading,
              options,
              target,
              force.get(),
              bar);
      format.write(conversion).ifPresent(remarks::add);
      remarks.addAll(source.remarks());
      remarks.addAll(LossReport.of(conversion));
    } catch (AsdfIoException e) {
      throw e.getCause() instanceof FileAlreadyExistsException taken ? exists(taken.getFile()) : e;
    }
    remarks.forEach(console::note);
  }

  private List<String> columnNames() {
    return columns.orNull() == null ? List.of() : List.of(columns.get().split(",", -1));
  }

  static AsdfIoException exists(String file) {
    return new AsdfIoException(file, new IOException("it already exists; --force replaces it"));
  }
}
