package io.github.asdf4j.convert.internal.format;

import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.convert.internal.asdf.AsdfFormat;
import io.github.asdf4j.convert.internal.asdf.AsdfTable;
import io.github.asdf4j.convert.internal.asdf.YamlFormat;
import io.github.asdf4j.convert.internal.b2nd.B2ndFormat;
import io.github.asdf4j.convert.internal.csv.CsvTable;
import io.github.asdf4j.convert.internal.fits.FitsImport;
import io.github.asdf4j.convert.internal.fits.FitsOutput;
import io.github.asdf4j.convert.internal.fits.FitsTable;
import io.github.asdf4j.convert.internal.json.JsonFormat;
import io.github.asdf4j.convert.internal.npy.NpyFormat;
import io.github.asdf4j.convert.internal.npy.NpyTable;
import io.github.asdf4j.convert.internal.npy.NpzTable;
import io.github.asdf4j.convert.internal.parquet.ParquetFormat;
import io.github.asdf4j.convert.internal.png.PngFormat;
import io.github.asdf4j.convert.internal.table.TableFormat;
import io.github.asdf4j.convert.internal.zarr.ZarrFormat;
import io.github.asdf4j.convert.internal.zfp.ZfpFormat;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/**
 * Every format that can be read or written. The lists are made on demand, to keep start-up short.
 */
public final class Formats {
  private Formats() {}

  private static List<InputFormat> inputs() {
    return List.of(
        new AsdfFormat(),
        new YamlFormat(),
        new FitsImport(),
        new NpyFormat(),
        new B2ndFormat(),
        new ZarrFormat(),
        new ZfpFormat());
  }

  private static List<OutputFormat> outputs() {
    return List.of(
        new AsdfFormat(),
        new YamlFormat(),
        new JsonFormat(),
        new PngFormat(),
        new TableOutput(new ParquetFormat(), "--columns", "--codec"),
        new TableOutput(new CsvTable(), "--columns", "--no-guard"),
        new FitsOutput(),
        new TableOutput(new NpzTable(), "--columns"),
        new NpyFormat(),
        new B2ndFormat(),
        new ZarrFormat(),
        new ZfpFormat());
  }

  private static List<TableFormat> tables() {
    return List.of(
        new ParquetFormat(),
        new CsvTable(),
        new FitsTable(),
        new NpyTable(),
        new NpzTable(),
        new AsdfTable());
  }

  /** Opens a file in the format that its name tells, or else as ASDF. */
  public static Input open(Path path, ReadOptions options) {
    InputFormat asdf = new AsdfFormat();
    return (endsIn(path, ".asdf") ? asdf : named(inputs(), Format::extensions, path).orElse(asdf))
        .open(path, options);
  }

  /** The format that an output's name asks for. */
  public static OutputFormat output(Path target) {
    return required(outputs(), Format::extensions, target);
  }

  /** The same, of the formats that hold a table. */
  public static TableFormat table(Path target) {
    return required(tables(), format -> List.of(format.extension()), target);
  }

  public static String inputExtensions() {
    return listed(inputs(), Format::extensions);
  }

  public static String outputExtensions() {
    return listed(outputs(), Format::extensions);
  }

  public static String tableExtensions() {
    return listed(tables(), format -> List.of(format.extension()));
  }

  static <F> F required(List<F> formats, Function<F, List<String>> extensions, Path target) {
    return named(formats, extensions, target)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    target
                        + ": the name of the output must end in "
                        + listed(formats, extensions)));
  }

  private static <F> Optional<F> named(
      List<F> formats, Function<F, List<String>> extensions, Path path) {
    for (F format : formats) {
      for (String extension : extensions.apply(format)) {
        if (endsIn(path, extension)) {
          return Optional.of(format);
        }
      }
    }
    return Optional.empty();
  }

  private static boolean endsIn(Path path, String extension) {
    return path.toString().toLowerCase(Locale.ROOT).endsWith(extension);
  }

  private static <F> String listed(List<F> formats, Function<F, List<String>> extensions) {
    List<String> all = new ArrayList<>();
    formats.forEach(format -> all.addAll(extensions.apply(format)));
    return String.join(", ", all);
  }
}
