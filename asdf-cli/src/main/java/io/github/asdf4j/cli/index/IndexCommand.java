package io.github.asdf4j.cli.index;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfException;
import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.cli.index.FileSearch.Found;
import io.github.asdf4j.cli.shell.Command;
import io.github.asdf4j.cli.shell.Console;
import io.github.asdf4j.cli.shell.LossOptions;
import io.github.asdf4j.cli.shell.Syntax.Argument;
import io.github.asdf4j.convert.Export;
import io.github.asdf4j.convert.Import;
import io.github.asdf4j.convert.TableWriter;
import io.github.asdf4j.convert.internal.format.Input;
import io.github.asdf4j.convert.internal.registry.Formats;
import io.github.asdf4j.internal.concurrent.Workers;
import io.github.asdf4j.spi.Location;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes a table of values from the trees of many files. */
public final class IndexCommand extends Command {
  private static final String FILE = "file";

  private final Argument<List<String>> names =
      syntax.parameters(
          "PATH",
          true,
          "Files, or folders to search for ASDF files. OUT is the table to write, or - for standard output.");
  private final Argument<List<String>> additions =
      syntax.repeatedOption(
          "--add", "NAME=/POINTER", "Add a column of each file's value at a pointer. Repeatable.");
  private final Argument<Boolean> footprint =
      syntax.flag(
          "--footprint",
          "Add each image's outline on the sky as s_region, and its centre as ra and dec.");
  private final Argument<String> format =
      syntax.option("--to", "FORMAT", String.class, "The format for standard output, such as csv.");
  private final Argument<Boolean> acceptLoss =
      syntax.flag(
          LossOptions.ACCEPT_LOSS,
          "Write the output even if a value or its meaning changes, and say which.");
  private final Argument<Boolean> noGuard = syntax.flag("--no-guard", LossOptions.NO_GUARD_HELP);
  private final Argument<Boolean> force = syntax.flag("--force", "Replace OUT if it exists.");

  /** What came of one file: its values, a fault, or neither if it is FITS without ASDF. */
  private record Row(
      String file, @Nullable List<TreeValue> values, @Nullable AsdfException fault) {}

  public IndexCommand() {
    super("index", "Lists many files in a table, with chosen metadata from each.");
    syntax.endWith("OUT");
    syntax.describe(
        "A file that cannot be read is reported and left out, and the exit status is 1.");
    syntax.examples(
        "index archive/ files.parquet --add z=/header/Redshift --add box=/header/BoxSize",
        "index archive/ - --to csv --add filter=/roman/meta/instrument/optical_element");
  }

  @Override
  protected void run(Console console) {
    int inputs = names.get().size() - 1;
    if (inputs < 1) {
      throw new IllegalArgumentException("give files or folders, and then the table to write");
    }
    Map<String, String> pointers = pointers();
    String output = names.get().get(inputs);
    if (output.equals("-") != (format.orNull() != null)) {
      throw new IllegalArgumentException(
          "- for standard output and --to FORMAT go together, as in - --to csv");
    } else if (output.equals("-")
        && console.isTerminal()
        && !format.get().equalsIgnoreCase("csv")) {
      throw new IllegalArgumentException(
          "--to " + format.get() + " writes binary data; send it to a file or a pipe");
    }
    List<Location> paths =
        expand(names.get().subList(0, inputs)).stream().map(this::place).toList();
    List<Found> files = new ArrayList<>(FileSearch.below(paths, console::fault));
    Export export =
        Export.defaults()
            .withThreads(readOptions().threads())
            .withReplace(force.get())
            .withGuard(!noGuard.get())
            .withAcceptLoss(acceptLoss.get());
    if (output.equals("-")) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      List<String> lost = export.write(table(files, pointers, console), bytes, format.get());
      console.out().write(ByteBuffer.wrap(bytes.toByteArray()));
      lost.forEach(console::note);
      return;
    }
    files.removeIf(file -> isEarlierIndex(file, path(output)));
    try (TableWriter writer = export.open(path(output))) {
      writer.write(table(files, pointers, console));
      writer.finish().forEach(console::note);
    }
  }

  private Map<String, String> pointers() {
    Map<String, String> pointers = new LinkedHashMap<>();
    for (String addition : additions.get()) {
      String[] parts = addition.split("=", 2);
      String name = parts[0].strip();
      if (parts.length < 2 || name.isEmpty() || parts[1].isBlank()) {
        throw new IllegalArgumentException("--add " + addition + " is not NAME=/POINTER");
      } else if (name.equals(FILE)
          || (footprint.get() && Footprint.COLUMNS.contains(name))
          || pointers.put(name, pointer(parts[1].strip())) != null) {
        throw new IllegalArgumentException("there is a column '" + name + "' already");
      }
    }
    return pointers;
  }

  /** The output may lie among the inputs, but must not replace one that holds other data. */
  private boolean isEarlierIndex(Found file, Path target) {
    Path path = file.location().path().orElse(null);
    try {
      if (path == null
          || !Files.exists(target)
          || !Files.exists(path)
          || !Files.isSameFile(path, target)) {
        return false;
      }
    } catch (IOException e) {
      throw new AsdfIoException(target.toString(), e);
    }
    try (Import old = Import.open(target, readOptions())) {
      List<Table> tables = List.copyOf(old.tables().values());
      if (tables.size() == 1
          && tables.get(0).columns().stream()
              .limit(1)
              .anyMatch(first -> first.name().equals(FILE))) {
        return true;
      }
    }
    throw new IllegalArgumentException(target + " is one of the inputs; choose another name");
  }

  private Table table(List<Found> files, Map<String, String> pointers, Console console) {
    ReadOptions options = readOptions();
    Row[] read = new Row[files.size()];
    try {
      Workers.forEach(
          options.threads(),
          read.length,
          i -> read[(int) i] = row(files.get((int) i), pointers.values(), options.withThreads(1)));
    } catch (TreeValue.NoSingleValue e) {
      throw e.asFault();
    }
    List<String> sound = new ArrayList<>();
    List<List<TreeValue>> rows = new ArrayList<>();
    int plain = 0;
    for (Row row : read) {
      if (row.values != null) {
        sound.add(row.file);
        rows.add(row.values);
      } else if (row.fault != null) {
        console.fault(row.fault);
      } else {
        plain++;
      }
    }
    if (plain > 0) {
      console.note(
          "passed over " + plain + (plain == 1 ? " FITS file" : " FITS files") + " without ASDF");
    }
    if (rows.isEmpty()) {
      throw new MismatchException("there is no ASDF file to index");
    }
    List<Column> columns =
        new ArrayList<>(List.of(Column.of(FILE, NdArray.of(sound.toArray(String[]::new)))));
    pointers.forEach(
        (name, pointer) -> {
          int place = columns.size() - 1;
          List<TreeValue> cells = cells(rows, place);
          Column column = IndexColumn.of(name, cells, false);
          columns.add(column);
          if (column.timeScale().isEmpty()
              && cells.stream().anyMatch(cell -> cell.instant() != null)) {
            cells.stream()
                .filter(cell -> !cell.isMissing() && cell.instant() == null)
                .limit(1)
                .forEach(
                    cell ->
                        console.note(
                            name
                                + " stays as it is stored, as no timestamp holds "
                                + cell.described()));
          }
          if (cells.stream().allMatch(TreeValue::isMissing)) {
            console.note("no file has a value at " + pointer);
          }
        });
    if (footprint.get()) {
      for (String name : Footprint.COLUMNS) {
        columns.add(IndexColumn.of(name, cells(rows, columns.size() - 1), name.equals("s_region")));
      }
      long without = cells(rows, pointers.size()).stream().filter(TreeValue::isMissing).count();
      if (without > 0) {
        console.note("found no footprint for " + without + (without == 1 ? " file" : " files"));
      }
    }
    return Table.of(columns, Node.of(Map.of()));
  }

  private static List<TreeValue> cells(List<List<TreeValue>> rows, int place) {
    return rows.stream().map(row -> row.get(place)).toList();
  }

  private Row row(Found file, Collection<String> pointers, ReadOptions options) {
    String name = file.location().name();
    try (Input open =
        file.isNamed()
            ? Formats.open(file.location(), options)
            : Input.of(file.location(), Asdf.open(file.location(), options), false)) {
      List<TreeValue> values = new ArrayList<>();
      pointers.forEach(one -> values.add(TreeValue.at(name, open.root().node(), one)));
      if (footprint.get()) {
        values.addAll(Footprint.cells(name, open.root()));
      }
      return new Row(name, values, null);
    } catch (AsdfException e) {
      boolean isPlainFits =
          !file.isNamed()
              && e instanceof UnsupportedFeatureException
              && Formats.isFitsWithoutAsdf(file.location(), options);
      return new Row(name, null, isPlainFits ? null : e);
    }
  }
}
