package io.github.asdf4j.cli.convert;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.CancelledException;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.cli.shell.ColumnsOption;
import io.github.asdf4j.cli.shell.Command;
import io.github.asdf4j.cli.shell.Console;
import io.github.asdf4j.cli.shell.LossOptions;
import io.github.asdf4j.cli.shell.ProgressBar;
import io.github.asdf4j.cli.shell.StretchOption;
import io.github.asdf4j.cli.shell.Syntax.Argument;
import io.github.asdf4j.cli.shell.ViewOptions;
import io.github.asdf4j.convert.internal.format.AsdfChoices;
import io.github.asdf4j.convert.internal.format.Conversion;
import io.github.asdf4j.convert.internal.format.HoldsTable;
import io.github.asdf4j.convert.internal.format.Input;
import io.github.asdf4j.convert.internal.format.InputFormat;
import io.github.asdf4j.convert.internal.format.OutputFormat;
import io.github.asdf4j.convert.internal.image.Stretch;
import io.github.asdf4j.convert.internal.registry.Converter;
import io.github.asdf4j.convert.internal.registry.Formats;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.convert.internal.values.ArrayView;
import io.github.asdf4j.internal.io.ChangeLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** Converts a file to the format that the output's name asks for. */
public final class ConvertCommand extends Command {
  private static final Set<String> FOR_EVERY_FORMAT =
      Set.of(
          "--select",
          "--slice",
          "--fill",
          "--unmasked",
          "--force",
          "--to",
          "--skip-existing",
          LossOptions.ACCEPT_LOSS);

  private final Argument<List<String>> files =
      syntax.parameters(
          "FILE", true, "IN OUT, or with --to, any number of inputs and then a folder.");
  private final Argument<List<String>> select =
      syntax.repeatedOption(
          "--select", "POINTER", "Convert only this node, which keeps its pointer. Repeatable.");
  private final ColumnsOption columns = new ColumnsOption(syntax);
  private final Argument<String> kind =
      syntax.option(
          "--to",
          "FORMAT",
          String.class,
          "Convert each input into the folder, as in --to parquet.");
  private final Argument<Boolean> skipExisting =
      syntax.flag(
          "--skip-existing",
          "Pass over an input whose output was made from it with these options.");
  private final StretchOption stretch = new StretchOption(syntax);
  private final ViewOptions viewOptions = new ViewOptions(syntax);
  private final EncodingOptions encodingOptions = new EncodingOptions(syntax);
  private final LossOptions loss = new LossOptions(syntax);
  private final Argument<Boolean> noGuard = syntax.flag("--no-guard", LossOptions.NO_GUARD_HELP);
  private final Argument<Boolean> force =
      syntax.flag(
          "--force",
          "Replace OUT and its external files if they exist. OUT may be IN only to rewrite a whole ASDF file without loss.");

  public ConvertCommand() {
    super("convert", "Recompresses or cuts a file, or changes its format.");
    syntax.describe(
        "The names tell the formats. The output appears whole or not at all.%n"
            + "Reads "
            + Formats.extensions(InputFormat.class)
            + ", and any other name as ASDF.%n"
            + "Writes "
            + Formats.extensions(OutputFormat.class)
            + ".");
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
  protected void run(Console console) {
    if (files.get().size() < 2) {
      throw new IllegalArgumentException("name an input and an output: convert IN OUT");
    }
    List<String> inputs = files.get().subList(0, files.get().size() - 1);
    String output = files.get().get(inputs.size());
    List<Path> targets =
        Targets.of(inputs.stream().map(this::location).toList(), output, kind.orNull());
    OutputFormat format = Formats.of(OutputFormat.class, targets.get(0));
    for (String option : syntax.givenOptions()) {
      if (!FOR_EVERY_FORMAT.contains(option)
          && !format.options().contains(option)
          && !(option.equals("--columns") && format instanceof HoldsTable)) {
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
        String input = inputs.get(i);
        Path target = targets.get(i);
        // The turn starts before the input is opened, since the output may be the input.
        if (!ChangeLock.call(target, () -> convertIfNeeded(input, target, format, console))) {
          skipped++;
        }
      } catch (CancelledException e) {
        throw e;
      } catch (AsdfException e) {
        console.fault(e);
      }
    }
    if (skipped > 0) {
      console.note("skipped " + skipped + " of " + inputs.size() + ", which are converted already");
    }
  }

  /** Returns false if the input is passed over. */
  private boolean convertIfNeeded(String input, Path target, OutputFormat format, Console console) {
    Receipt receipt = new Receipt(input, choices(), target);
    if (skipExisting.get() && Files.exists(target)) {
      if (receipt.isOnOutput()) {
        return false;
      } else if (!force.get()) {
        throw new MismatchException(
            target
                + ": it already exists, but is not known to come from "
                + location(input)
                + " as it is, with these options; --force replaces it");
      }
    }
    convert(input, target, format, console);
    receipt.attach(skipExisting.get() || kind.orNull() != null);
    return true;
  }

  /** The options that shape an output, in one order. */
  private List<String> choices() {
    return syntax.givenOptions().stream()
        .filter(option -> !Set.of("--force", "--to", "--skip-existing").contains(option))
        .distinct()
        .sorted()
        .map(
            option ->
                option + "\0" + String.join("\0", syntax.spec().findOption(option).stringValues()))
        .toList();
  }

  private void convert(String input, Path target, OutputFormat format, Console console) {
    ArrayView view = viewOptions.view();
    Stretch shading = stretch.stretch();
    ReadOptions options = readOptions();
    AsdfChoices choices = encodingOptions.choices(options, verifiesUnread());
    List<String> remarks;
    try (Input source = Formats.open(location(input), options);
        ProgressBar bar =
            console.progress(
                kind.orNull() == null ? "converting" : String.valueOf(target.getFileName()))) {
      List<Located> selected = locate(source.root(), select.get());
      remarks =
          Converter.run(
              new Conversion(
                  source,
                  selected,
                  columns.names(),
                  view,
                  choices,
                  shading,
                  options,
                  target,
                  force.get(),
                  !noGuard.get(),
                  bar,
                  loss.losses()),
              format);
    }
    remarks.forEach(console::note);
  }
}
