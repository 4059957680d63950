package io.github.asdf4j.cli.values;

import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.cli.shell.Command;
import io.github.asdf4j.cli.shell.Console;
import io.github.asdf4j.cli.shell.Syntax.Argument;
import io.github.asdf4j.convert.internal.format.Input;
import io.github.asdf4j.convert.internal.registry.TableSource;
import io.github.asdf4j.spi.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Feeds columns to a C or Fortran program, as {@code pipe_asdf} does. */
public final class PipeCommand extends Command {
  private final Argument<List<String>> names =
      syntax.parameters(
          "FILE",
          true,
          "Files or folders with a table at /data, in any format that convert reads.");
  private final Argument<List<String>> fieldNames =
      syntax.repeatedOption("--field", "FIELD", "A column to send. Give one or more.", "-f");
  private final Argument<Integer> threads =
      syntax.option("--nthread", "N", Integer.class, "The same as --threads.");

  public PipeCommand() {
    super("pipe", "Sends columns to another program as bytes, as abacusutils' pipe_asdf does.");
    syntax.describe(
        "For each column it writes an int64 count of values, an int32 size of one value, and the stored values of each file in turn, all little-endian.");
    syntax.examples("pipe halo_info_*.asdf -f N -f x_com | ./client");
  }

  @Override
  protected void run(Console console) {
    if (fieldNames.get().isEmpty()) {
      throw new IllegalArgumentException("name at least one column with -f FIELD");
    } else if (console.isTerminal()) {
      throw new IllegalArgumentException("pipe writes binary data; send it to a file or a pipe");
    }
    ReadOptions options =
        threads.orNull() == null ? readOptions() : readOptions().withThreads(threads.get());
    long start = System.nanoTime();
    List<PipeField> fields = fieldNames.get().stream().map(PipeField::new).toList();
    List<Input> files = new ArrayList<>();
    try {
      for (Location place :
          TableSource.files(expand(names.get()).stream().map(this::location).toList())) {
        Input file = PipeField.open(place, options);
        files.add(file);
        fields.forEach(field -> field.add(file.root()));
      }
      long bytes = 0;
      for (PipeField field : fields) {
        bytes += field.send(console.out()::write);
      }
      console.note(
          String.format(
              Locale.ROOT,
              "sent %,d bytes of values in %.2f s",
              bytes,
              (System.nanoTime() - start) / 1e9));
    } finally {
      files.forEach(Input::close);
    }
  }
}
