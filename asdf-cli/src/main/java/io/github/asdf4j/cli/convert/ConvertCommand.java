package io.github.asdf4j.cli.convert;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.CancelledException;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.cli.shell.ColumnsOption;
import io.github.asdf4j.cli.shell.Command;
import io.github.asdf4j.cli.shell.Console;
import io.github.asdf4j.cli.shell.LossOptions;
import io.github.asdf4j.cli.shell.PictureOptions;
import io.github.asdf4j.cli.shell.ProgressBar;
import io.github.asdf4j.cli.shell.ScanOptions;
import io.github.asdf4j.cli.shell.Syntax.Argument;
import io.github.asdf4j.cli.shell.ViewOptions;
import io.github.asdf4j.convert.internal.asdf.AsdfFormat;
import io.github.asdf4j.convert.internal.format.AsdfChoices;
import io.github.asdf4j.convert.internal.format.Conversion;
import io.github.asdf4j.convert.internal.format.HoldsTable;
import io.github.asdf4j.convert.internal.format.Input;
import io.github.asdf4j.convert.internal.format.InputFormat;
import io.github.asdf4j.convert.internal.format.OutputFormat;
import io.github.asdf4j.convert.internal.format.TableRequest;
import io.github.asdf4j.convert.internal.loss.Losses;
import io.github.asdf4j.convert.internal.registry.Converter;
import io.github.asdf4j.convert.internal.registry.Formats;
import io.github.asdf4j.convert.internal.registry.SourceBlocks;
import io.github.asdf4j.convert.internal.registry.TableSource;
import io.github.asdf4j.convert.internal.tree.InputFiles;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.internal.io.ChangeLock;
import io.github.asdf4j.spi.Location;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/** Converts a file to the format that the output's name asks for. */
public final class ConvertCommand extends Command {
  private static final String IF_SMALLER = "--if-smaller";
  private static final Set<String> FOR_EVERY_FORMAT =
      Set.of(
          "--select",
          "--slice",
          "--fill",
          "--unmasked",
          "--force",
          "--to",
          "--skip-existing",
          IF_SMALLER,
          LossOptions.ACCEPT_LOSS);
  private static final Set<String> FOR_TABLES = Set.of("--columns", "--where", "--add");
  private static final Set<String> ONLY_ENCODE =
      Set.of(
          "--codec",
          "--dialect",
          "--tile",
          "--no-checksums",
          IF_SMALLER,
          "--force",
          "--to",
          "--skip-existing",
          LossOptions.ACCEPT_LOSS);
  private static final Set<String> TEXT = Set.of(".csv", ".ecsv", ".json", ".yaml");

  private final Argument<List<String>> files =
      syntax.parameters(
          "FILE",
          true,
          "The inputs, followed by OUT. Several inputs, or a folder of them, become one table. With --to, OUT is a folder that gets a file for each input, and subfolders are mirrored. A - is standard input or output.");
  private final Argument<List<String>> select =
      syntax.repeatedOption(
          "--select",
          "POINTER",
          "Convert only this node, which keeps its place in the tree. Repeatable.");
  private final ColumnsOption columns = new ColumnsOption(syntax);
  private final ScanOptions scanOptions = ScanOptions.whereAndAdd(syntax);
  private final Argument<String> layout =
      syntax.option(
          "--layout",
          "NAME",
          String.class,
          "How an .asdf output holds a table: astropy, or plain (arrays in /data, beside /header).");
  private final Argument<String> kind =
      syntax.option(
          "--to",
          "FORMAT",
          String.class,
          "The format for a folder or for standard output, such as parquet.");
  private final Argument<Boolean> skipExisting =
      syntax.flag(
          "--skip-existing",
          "Skip an input whose output was already made from it with these options.");
  private final Argument<Boolean> ifSmaller =
      syntax.flag(
          IF_SMALLER,
          "When a folder is mirrored to ASDF, copy a file unchanged unless the codec shrinks it.");
  private final PictureOptions picture = new PictureOptions(syntax);
  private final ViewOptions viewOptions = new ViewOptions(syntax);
  private final EncodingOptions encodingOptions = new EncodingOptions(syntax);
  private final LossOptions loss = new LossOptions(syntax);
  private final Argument<Boolean> noGuard = syntax.flag("--no-guard", LossOptions.NO_GUARD_HELP);
  private final Argument<Boolean> force =
      syntax.flag(
          "--force",
          "Replace OUT if it exists. OUT may be the input only to rewrite a whole ASDF file without loss.");

  public ConvertCommand() {
    super("convert", "Recompresses or cuts a file, or changes its format.");
    syntax.endWith("OUT");
    syntax.describe(
        "The extensions of the names choose the formats. A file appears whole or not at all.%nIt reads "
            + Formats.extensions(InputFormat.class)
            + ", and any other name as ASDF.%n"
            + "It writes "
            + Formats.extensions(OutputFormat.class)
            + ".");
    syntax.examples(
        "convert halos.asdf halos.parquet --columns id,N,x_com",
        "convert halo_info heavy.parquet --where 'N >= 100' --add z=/header/Redshift",
        "convert halos.asdf.gz - --to csv --columns id,N",
        "convert halo_info/*.asdf tables --to parquet --skip-existing",
        "convert simulation smaller --to asdf --codec blosc:cname=zstd,clevel=7",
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
    // A mistake in these is reported before any input is opened, and once.
    encodingOptions.choices(readOptions(), false);
    viewOptions.view();
    picture.picture();
    int last = files.get().size() - 1;
    List<String> inputs = expand(files.get().subList(0, last));
    String output = files.get().get(last);
    boolean isMirror =
        !output.equals(STANDARD)
            && kind.orNull() != null
            && locations(inputs).stream().anyMatch(TableSource::isFolderOfFiles);
    if (ifSmaller.get()
        && !(isMirror
            && Targets.extension(kind.get()).equals(".asdf")
            && ONLY_ENCODE.containsAll(syntax.givenOptions()))) {
      throw new IllegalArgumentException(
          IF_SMALLER + " is for recompressing whole files, as in convert FOLDER OUT --to asdf");
    } else if (output.equals(STANDARD)) {
      print(inputs, console);
    } else if (isMirror) {
      mirror(inputs, output, console);
    } else if (kind.orNull() != null) {
      convertEach(inputs, output, console);
    } else {
      Path target = Targets.one(inputs.size(), output);
      OutputFormat format = format(target);
      if (!convertIfNeeded(inputs, target, format, console)) {
        noteSkipped(1, 1, console);
      }
    }
  }

  /** The format of an output, which must have a use for each option. */
  private OutputFormat format(Path target) {
    OutputFormat format = Formats.of(OutputFormat.class, target);
    for (String option : syntax.givenOptions()) {
      boolean isOfTable = FOR_TABLES.contains(option);
      if (isOfTable
          ? !(format instanceof HoldsTable)
          : !FOR_EVERY_FORMAT.contains(option) && !format.options().contains(option)) {
        throw new IllegalArgumentException(
            option
                + " means nothing for "
                + format.extensions().get(0)
                + " output"
                + (isOfTable ? "; a table goes to " + Formats.tableExtensions() : ""));
      }
    }
    return format;
  }

  private void print(List<String> inputs, Console console) {
    if (kind.orNull() == null) {
      throw new IllegalArgumentException("name the format for standard output, as in --to csv");
    }
    OutputFormat format = format(Path.of(Targets.extension(kind.get())));
    String extension = format.extensions().get(0);
    if (extension.equals(".zarr") || encodingOptions.isExternal()) {
      throw new IllegalArgumentException("standard output is one file, and this output has many");
    } else if (skipExisting.get()) {
      throw new IllegalArgumentException("--skip-existing means nothing for standard output");
    } else if (console.isTerminal() && !TEXT.contains(extension)) {
      throw new IllegalArgumentException(extension + " is binary; send it to a file or a pipe");
    }
    try (StandardOutput out = new StandardOutput(console.out(), extension)) {
      convert(inputs, out.file(), console.out(), format, console);
      out.send();
    }
  }

  private void mirror(List<String> inputs, String folder, Console console) {
    String extension = Targets.extension(kind.get());
    OutputFormat format = format(Path.of(extension));
    ReadOptions options = readOptions();
    if (inputs.size() > 1) {
      throw new IllegalArgumentException(
          "a folder is mirrored alone; name one folder, or the folder that holds them all");
    } else if (place(inputs.get(0)).path().isEmpty()) {
      throw new IllegalArgumentException(
          "only a local folder is mirrored; name the files, as in '" + inputs.get(0) + "/*.asdf'");
    } else if (encodingOptions.isExternal()) {
      throw new IllegalArgumentException(
          "a mirror has one file for each file, and --storage external makes many");
    } else if (format instanceof AsdfFormat && !options.verify()) {
      throw new IllegalArgumentException(
          "a mirror gets new checksums, which with --no-verify could vouch for damaged values");
    } else if (format instanceof AsdfFormat) {
      encodingOptions.requireKnownCodecs();
    }
    Mirror.FileConverter converter =
        (source, target, threads, progress) ->
            convertInMirror(source, target, format, options.withThreads(threads), progress);
    Mirror.run(
        path(inputs.get(0)),
        path(folder),
        extension,
        new Mirror.Settings(converter, choices(), options.threads(), options.verify(), force.get()),
        console);
  }

  private List<String> convertInMirror(
      Path source, Path target, OutputFormat format, ReadOptions options, DoubleConsumer progress) {
    try (Input input = Formats.open(Location.of(source), options)) {
      List<String> remarks = new ArrayList<>();
      if (format instanceof AsdfFormat
          && ONLY_ENCODE.containsAll(syntax.givenOptions())
          && InputFiles.refersToOthers(input.root().node())) {
        // Rewritten elsewhere, it would take in the files that are mirrored beside it.
        Mirror.copyFile(source, target);
        remarks.add("a file that refers to other files is copied as it is");
      } else {
        AsdfChoices choices =
            choicesFor(
                input,
                format,
                options,
                pointer -> remarks.add("there is no " + pointer + " for its --codec"));
        remarks.addAll(convert(input, List.of(), choices, options, target, null, format, progress));
        if (ifSmaller.get() && Mirror.copyUnlessSmaller(source, target)) {
          remarks.clear();
          remarks.add("a file that would not shrink is copied as it is");
        }
      }
      if (options.verify()) {
        SourceBlocks.verify(input);
      }
      return remarks;
    }
  }

  private AsdfChoices choicesFor(
      Input input, OutputFormat format, ReadOptions options, @Nullable Consumer<String> mayLack) {
    boolean isTable = syntax.givenOptions().stream().anyMatch(FOR_TABLES::contains);
    return format instanceof AsdfFormat && !isTable && layout.orNull() == null
        ? encodingOptions.choicesFor(input, options, verifiesUnread(), mayLack)
        : encodingOptions.choices(options, verifiesUnread());
  }

  private void convertEach(List<String> inputs, String folder, Console console) {
    List<Path> targets = Targets.each(locations(inputs), folder, kind.get());
    OutputFormat format = format(targets.get(0));
    Targets.makeFolder(folder);
    int skipped = 0;
    for (int i = 0; i < inputs.size(); i++) {
      try {
        if (!convertIfNeeded(List.of(inputs.get(i)), targets.get(i), format, console)) {
          skipped++;
        }
      } catch (CancelledException e) {
        throw e;
      } catch (AsdfException e) {
        console.fault(e);
      }
    }
    if (skipped > 0) {
      noteSkipped(skipped, inputs.size(), console);
    }
  }

  private static void noteSkipped(int skipped, int all, Console console) {
    console.note("skipped " + skipped + " of " + all + ", which are converted already");
  }

  private List<Location> locations(List<String> inputs) {
    return inputs.stream().map(this::location).toList();
  }

  /** Returns false if the output is passed over. */
  private boolean convertIfNeeded(
      List<String> inputs, Path target, OutputFormat format, Console console) {
    // The turn starts before the input is opened, since the output may be the input.
    return ChangeLock.call(
        target,
        () -> {
          OutputStamp stamp = new OutputStamp(inputs, this::place, choices(), target);
          if (skipExisting.get() && Files.exists(target)) {
            if (stamp.isOnOutput()) {
              return false;
            } else if (!force.get()) {
              throw new MismatchException(
                  target
                      + ": it already exists, but is not known to come from "
                      + (inputs.size() == 1
                          ? location(inputs.get(0)) + " as it is"
                          : "the inputs as they are")
                      + ", with these options; --force replaces it");
            }
          }
          convert(inputs, target, null, format, console);
          stamp.attach(skipExisting.get() || kind.orNull() != null);
          return true;
        });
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

  private void convert(
      List<String> inputs,
      Path target,
      @Nullable OutputStream stream,
      OutputFormat format,
      Console console) {
    ReadOptions options = readOptions();
    boolean isOneOfMany = kind.orNull() != null && stream == null;
    List<Location> places = locations(inputs);
    boolean joins =
        !isOneOfMany && (places.size() > 1 || TableSource.isFolderOfFiles(places.get(0)));
    if (joins && !(format instanceof HoldsTable)) {
      throw new IllegalArgumentException(
          "several files become one table, which goes to "
              + Formats.tableExtensions()
              + "; to convert each into a folder, name the format, as in --to "
              + format.extensions().get(0).substring(1));
    }
    List<Location> sources = joins ? TableSource.files(places) : places;
    List<String> remarks;
    try (Input first = Formats.open(sources.get(0), options);
        ProgressBar bar =
            console.progress(isOneOfMany ? String.valueOf(target.getFileName()) : "converting")) {
      AsdfChoices choices =
          joins
              ? encodingOptions.choices(options, verifiesUnread())
              : choicesFor(first, format, options, null);
      remarks =
          convert(
              first, joins ? sources : List.of(), choices, options, target, stream, format, bar);
    }
    for (String remark : remarks) {
      console.note(stream == null ? remark : remark.replace(target.toString(), "standard output"));
    }
  }

  private List<String> convert(
      Input first,
      List<Location> joined,
      AsdfChoices choices,
      ReadOptions options,
      Path target,
      @Nullable OutputStream stream,
      OutputFormat format,
      DoubleConsumer progress) {
    Losses losses = loss.losses();
    List<Located> selected = locate(first.root(), select.get());
    List<String> pointers = selected.stream().map(Located::pointer).toList();
    TableRequest request =
        new TableRequest(
            columns.names(),
            scanOptions.isGiven() ? scan -> scanOptions.apply(scan, columns.names()) : null,
            layout.orNull(),
            joined.isEmpty()
                ? List.of()
                : Converter.joined(joined, pointers, options, target, losses));
    return Converter.run(
        new Conversion(
            first,
            selected,
            request,
            viewOptions.view(),
            choices,
            picture.picture(),
            options,
            target,
            stream,
            force.get(),
            !noGuard.get(),
            progress,
            losses),
        format);
  }
}
