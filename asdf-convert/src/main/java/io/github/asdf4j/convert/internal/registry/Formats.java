package io.github.asdf4j.convert.internal.registry;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.astro.internal.fits.Hdu;
import io.github.asdf4j.convert.internal.asdf.AsdfFormat;
import io.github.asdf4j.convert.internal.asdf.YamlFormat;
import io.github.asdf4j.convert.internal.b2nd.B2ndFormat;
import io.github.asdf4j.convert.internal.csv.CsvFormat;
import io.github.asdf4j.convert.internal.csv.CsvTable;
import io.github.asdf4j.convert.internal.csv.EcsvTable;
import io.github.asdf4j.convert.internal.fits.FitsImport;
import io.github.asdf4j.convert.internal.fits.FitsOutput;
import io.github.asdf4j.convert.internal.format.Format;
import io.github.asdf4j.convert.internal.format.HoldsTable;
import io.github.asdf4j.convert.internal.format.Input;
import io.github.asdf4j.convert.internal.format.InputFormat;
import io.github.asdf4j.convert.internal.format.StreamedFile;
import io.github.asdf4j.convert.internal.format.TableOutput;
import io.github.asdf4j.convert.internal.json.JsonFormat;
import io.github.asdf4j.convert.internal.npy.NpyFormat;
import io.github.asdf4j.convert.internal.npy.NpzImport;
import io.github.asdf4j.convert.internal.npy.NpzTable;
import io.github.asdf4j.convert.internal.parquet.ParquetFormat;
import io.github.asdf4j.convert.internal.parquet.ParquetInput;
import io.github.asdf4j.convert.internal.png.PngFormat;
import io.github.asdf4j.convert.internal.table.TableFormat;
import io.github.asdf4j.convert.internal.zarr.ZarrFormat;
import io.github.asdf4j.convert.internal.zfp.ZfpFormat;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Location;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Every format that can be read or written. The interfaces that each has tell what it can do. */
public final class Formats {
  private Formats() {}

  /** The list is made on demand, to keep start-up short. */
  private static List<Format> all() {
    return List.of(
        new AsdfFormat(),
        new YamlFormat(),
        new JsonFormat(),
        new PngFormat(),
        new ParquetInput(),
        new TableOutput(new ParquetFormat(), "--codec"),
        new CsvFormat(),
        new TableOutput(new CsvTable(), "--no-guard"),
        new TableOutput(new EcsvTable()),
        new FitsImport(),
        new FitsOutput(),
        new NpzImport(),
        new TableOutput(new NpzTable()),
        new NpyFormat(),
        new B2ndFormat(),
        new ZarrFormat(),
        new ZfpFormat());
  }

  /** Opens a file in the format that its name tells, or else as ASDF. A packed one is unpacked. */
  public static Input open(Location given, ReadOptions options) {
    Location file = StreamedFile.unpacked(given);
    InputFormat format = input(file.fileName());
    if (!(file instanceof StreamedFile)) {
      return format.open(file, options);
    }
    // A format may open its file twice, and one copy serves both.
    ByteSource copy = file.open();
    try (copy) {
      return format.open(file, options);
    }
  }

  /** Whether {@link #open} takes an unpacked file for ASDF. */
  public static boolean isAsdf(Location file) {
    return input(file.fileName()) instanceof AsdfFormat;
  }

  /** Whether a file of any name is FITS that holds no ASDF. False if it cannot be read. */
  public static boolean isFitsWithoutAsdf(Location file, ReadOptions options) {
    try (ByteSource source = file.open()) {
      return Hdu.isFits(source) && Hdu.allOf(source, options).stream().noneMatch(Hdu::holdsAsdf);
    } catch (AsdfException unreadable) {
      return false;
    }
  }

  private static InputFormat input(String name) {
    InputFormat asdf = new AsdfFormat();
    return asdf.isNamedBy(name) ? asdf : named(InputFormat.class, name).orElse(asdf);
  }

  /** The format of some kind that an output's name asks for. */
  public static <F extends Format> F of(Class<F> kind, Path target) {
    return named(kind, target.toString())
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    target + ": the name of the output must end in " + extensions(kind)));
  }

  /** The writer of tables that an output's name asks for. */
  public static TableFormat table(Path target) {
    return of(HoldsTable.class, target).table();
  }

  /** The extensions of the formats of some kind, for a message. */
  public static String extensions(Class<? extends Format> kind) {
    return all().stream()
        .filter(kind::isInstance)
        .flatMap(format -> format.extensions().stream())
        .collect(Collectors.joining(", "));
  }

  public static String tableExtensions() {
    return extensions(HoldsTable.class);
  }

  private static <F extends Format> Optional<F> named(Class<F> kind, String name) {
    for (Format format : all()) {
      if (kind.isInstance(format) && format.isNamedBy(name)) {
        return Optional.of(kind.cast(format));
      }
    }
    return Optional.empty();
  }
}
