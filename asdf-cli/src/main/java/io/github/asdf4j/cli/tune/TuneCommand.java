package io.github.asdf4j.cli.tune;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.cli.convert.EncodingOptions;
import io.github.asdf4j.cli.inspect.Describe;
import io.github.asdf4j.cli.shell.Command;
import io.github.asdf4j.cli.shell.Console;
import io.github.asdf4j.cli.shell.ProgressBar;
import io.github.asdf4j.cli.shell.Syntax.Argument;
import io.github.asdf4j.cli.tune.Tuner.Source;
import io.github.asdf4j.convert.internal.registry.TableSource;
import io.github.asdf4j.convert.internal.text.Json;
import io.github.asdf4j.internal.io.FileTree;
import io.github.asdf4j.internal.remote.Urls;
import io.github.asdf4j.spi.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Recommends codecs. */
public final class TuneCommand extends Command {
  private final Argument<String> name =
      syntax.parameter("FILE", ANY_INPUT + " A folder stands for every .asdf file below it.");
  private final Argument<List<String>> pointers =
      syntax.parameters(
          "POINTER", false, "An array, or a node with arrays below it. Default: every array.");
  private final Argument<String> dialect =
      syntax.option(
          "--dialect",
          "NAME",
          String.class,
          EncodingOptions.DIALECT_HELP + " Default: abacus if the input has it.");
  private final Argument<Boolean> json =
      syntax.flag("--json", "Print one line of JSON, with every codec that was tried.");

  public TuneCommand() {
    super("tune", "Finds the codec that makes a file or a folder smaller, if one does.");
    syntax.describe(
        "It writes no file. It shows the present size and the size with the best lossless codec. The last line holds the options for convert, or says to leave the input as it is. Speeds are of uncompressed bytes, on one thread.");
    syntax.examples(
        "tune halos.asdf",
        "tune AbacusSummit_small_c000_ph3000 --dialect abacus",
        "tune image.asdf /roman/data --json");
  }

  @Override
  protected void run(Console console) {
    Location place = location(name.get());
    boolean isFolder = TableSource.isFolderOfFiles(place);
    List<Source> sources =
        isFolder ? filesIn(place, console) : List.of(new Source(place, sizeOf(place, console)));
    Optional<Advice> advice;
    try (Tuner tuner =
            new Tuner(
                sources,
                file -> new TunedFile(file.location(), file.size(), pointers.get(), readOptions()),
                console::fault);
        ProgressBar bar = console.progress("tuning")) {
      advice = tuner.tune(dialect.orNull(), isFolder, bar);
    }
    String shown = Urls.shown(name.get());
    if (json.get()) {
      long size = sources.stream().mapToLong(Source::size).sum();
      Json.line(
          console.out(),
          advice.map(found -> Report.json(shown, found)).orElseGet(() -> Report.json(shown, size)));
    } else if (advice.isPresent()) {
      Report.print(console.out(), advice.get(), isFolder ? sources.size() : 0);
    } else if (console.status() == 0) {
      console.note(
          shown
              + ": there is no array of "
              + Describe.bytes(Tuner.MIN_ARRAY_BYTES)
              + " or more to tune, so leave it as it is");
    }
  }

  private List<Source> filesIn(Location folder, Console console) {
    if (!pointers.get().isEmpty()) {
      throw new IllegalArgumentException(
          "a folder gets one codec for all its arrays; to tune a pointer, name one file");
    }
    List<Source> files = new ArrayList<>();
    for (FileTree.Entry entry : FileTree.asdfFiles(folder, console::fault)) {
      try {
        files.add(new Source(entry.location(), entry.location().size()));
      } catch (AsdfException e) {
        console.fault(e);
      }
    }
    if (files.isEmpty()) {
      throw new MismatchException(folder + ": there is no .asdf file in or below this folder");
    }
    return files;
  }

  /** The bytes of a Zarr store, or of a file as it lies: one that is gzipped counts packed. */
  private long sizeOf(Location place, Console console) {
    if (!place.isFolder()) {
      return (name.get().equals(STANDARD) ? place : place(name.get())).size();
    }
    return FileTree.exact(place, console::fault).stream()
        .filter(entry -> !entry.location().isFolder())
        .mapToLong(entry -> entry.location().size())
        .sum();
  }
}
